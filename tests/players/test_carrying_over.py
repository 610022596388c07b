"""A guest who signs in keeps their seats, entries and results, and makes no chips by it."""

import pytest

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.engine import Action
from tables.engine.table import commands
from tables.engine.table.shoe_record import first_mismatch
from tables.live.store import voiding
from tables.models import DrillProgress, LiveState, Shoe, Table
from tables.practice.own_table import open_practice_table
from tables.tournaments import boards, changes
from tests.support.in_process import LocalTable
from tests.support.local_tournament import LocalTournament
from tests.support.people import guest, member
from tests.support.remote.shoes import stack_shoe

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def the_chips_add_up():
    yield
    assert not audit_chips().differences


@pytest.fixture
def browser():
    return guest("Annie")


@pytest.fixture
def annie(browser):
    return browser.player.pk


@pytest.fixture
def ann():
    return member("ann").player.pk


def entered(runtime, player, others=2, **fields):
    cup = LocalTournament(runtime.writer, others, **fields)
    changes.join(cup.row, player)
    return cup


def results(cup):
    return [(s.player, s.place, s.chips, s.rounds, s.status) for s in cup.board.standings]


def as_if(before, guest, player):
    return [(player if who == guest else who, *rest) for who, *rest in before]


def test_before_the_start_they_keep_their_entry_and_their_tournament(runtime, browser, annie, ann):
    cup = entered(runtime, annie)
    changes.hand_over(cup.row, annie, cup.host.pk)
    browser.sign_in()
    assert [each.player for each in cup.board.standings] == [*cup.players, ann]
    assert cup.board.host == ann


@pytest.mark.parametrize("moment", ["betting", "holding cards", "table finished", "finished"])
def test_signing_in_never_changes_an_entrants_seat_chips_or_place(
    runtime, browser, annie, ann, moment
):
    cup = entered(runtime, annie, others=5, rounds=2, final_rounds=0).start()
    own = Table.objects.get(seats_apart__player=annie)
    cup.play_round(own.pk)
    if moment == "betting":
        cup.do(own.pk, commands.PlaceBet(annie, 2, 70_00))
    elif moment == "holding cards":
        stack_shoe(own.slug, "10S 10H 10D 9C 9S 9H 9D 8C")
        cup.bet(own.pk)
    else:
        cup.play_round(own.pk)
        cup.tick()
    if moment == "finished":
        cup.play_stage()
    before = results(cup)
    seats = [(s.player, s.seat, s.stack, s.bet, s.hands) for s in cup.view(own.pk).seats]

    browser.sign_in()
    assert results(cup) == as_if(before, annie, ann)  # though the table has yet to hear
    cup.tick()
    assert results(cup) == as_if(before, annie, ann)
    now = [(s.player, s.seat, s.stack, s.bet, s.hands) for s in cup.view(own.pk).seats]
    assert now == as_if(seats, annie, ann)
    assert not audit_chips().differences

    cup.play_stage()
    played = boards.seats_of(cup.row, ann)
    assert (cup.standing(ann).rounds, cup.standing(ann).status, len(played)) == (2, "done", 2)
    assert cup.standing(ann).chips == 1000_00 + sum(seat.net for seat in played)
    assert bankroll_of(ann).total == 1000_00


def test_a_finalist_plays_the_final_under_their_account(runtime, browser, annie, ann):
    cup = entered(runtime, annie, rounds=1, final_rounds=1, final_seats=2).start()
    changes.leave(cup.row, cup.players[0])
    cup.play_stage()
    browser.sign_in()  # before the final's table has opened
    cup.play_stage()
    assert (cup.standing(ann).finalist, cup.standing(ann).rounds) == (True, 2)


@pytest.mark.parametrize("has_heard", [True, False])
def test_a_damaged_table_is_rebuilt_with_all_their_rounds(runtime, browser, annie, ann, has_heard):
    cup = entered(runtime, annie, rounds=3).start()
    (table,) = cup.tables
    cup.play_round(table)
    browser.sign_in()
    if has_heard:
        cup.tick()
        cup.play_round(table)
    before = results(cup)
    LiveState.objects.filter(pk=table).update(state="{", damaged=True)
    voiding.mend(runtime.writer, table, "Damaged")
    assert results(cup) == before
    assert ann in [seat.player for seat in cup.view(table).seats]


def test_an_account_that_has_entered_too_keeps_its_own_entry(runtime, browser, annie, ann):
    cup = entered(runtime, annie)
    changes.join(cup.row, ann)
    cup.start()
    browser.sign_in()
    assert [cup.standing(player).status for player in (annie, ann)] == ["left", "playing"]


def test_a_removed_entrant_stays_removed(runtime, browser, annie, ann):
    cup = entered(runtime, annie).start()
    changes.remove(cup.writer, cup.row, annie, cup.host.pk)
    browser.sign_in()
    assert cup.board.removed == [ann]


def test_signing_out_after_their_last_round_leaves_their_result(runtime, browser, annie):
    cup = entered(runtime, annie, others=5, rounds=1, final_rounds=0).start()
    cup.play_round(Table.objects.get(seats_apart__player=annie).pk)
    cup.tick()
    before = results(cup)
    browser.post("/account/sign-out/")
    assert results(cup) == before


def test_a_seat_and_its_hand_are_kept_but_the_guests_chips_stay_behind(
    runtime, browser, annie, ann
):
    table = LocalTable(runtime.writer)
    table.do(commands.Sit(annie, seat=4))
    table.do(commands.Grant(annie, 500_00, "A present"))
    table.deal(annie, "10S 9C 9D 8H")
    browser.sign_in()
    (seat,) = table.view.seats
    assert (seat.player, seat.name, seat.seat, seat.hands[0].total) == (ann, "ann", 4, 19)
    assert not audit_chips().differences

    table.do(commands.Act(ann, table.view.decision, Action.STAND))
    assert table.view.seats[0].stack == 1000_00
    assert [bankroll_of(player).total for player in (annie, ann)] == [1510_00, 1000_00]
    assert "/tables/local/rounds/1/" in browser.get("/history/").text


def test_a_bet_that_is_not_yet_dealt_goes_back_to_the_guest(runtime, browser, annie, ann):
    table = LocalTable(runtime.writer)
    table.seat("Bo")
    table.do(commands.Sit(annie))
    table.do(commands.PlaceBet(annie, 1, 300_00))
    browser.sign_in()
    seat = table.view.seats[1]
    assert (seat.player, seat.stack, seat.bet) == (ann, 1000_00, None)


def test_an_account_that_is_seated_elsewhere_keeps_that_seat(runtime, browser, annie, ann):
    here, there = LocalTable(runtime.writer, "here"), LocalTable(runtime.writer, "there")
    here.do(commands.Sit(annie))
    there.do(commands.Sit(ann))
    browser.sign_in()
    assert [[seat.player for seat in each.view.seats] for each in (here, there)] == [[], [ann]]


def test_they_keep_their_place_in_line(runtime, browser, annie, ann):
    table = LocalTable(runtime.writer, seat_count=1)
    bo, cy = table.seat("Bo"), Player.objects.create_user("cy").pk
    for player in (annie, cy):
        table.do(commands.Sit(player, wait=True))
    browser.sign_in()
    table.do(commands.Leave(bo))
    assert [each.player for each in (*table.view.seats, *table.view.line)] == [ann, cy]


def test_they_keep_their_practice_table_and_what_they_have_learned(runtime, browser, annie, ann):
    table = open_practice_table(annie)
    runtime.writer.submit(table.pk, commands.Sit(annie)).result()
    runtime.writer.submit(table.pk, commands.PlaceBet(annie, 1, 10_00)).result()
    for player, fact, level in [(annie, "new", 1), (annie, "both", 1), (ann, "both", 3)]:
        DrillProgress.objects.create(
            player_id=player, fact=fact, level=level, answered_at=0, serial=0
        )
    before = LiveState.objects.get(pk=table.pk).view().seats[0]
    browser.sign_in()

    assert open_practice_table(ann) == table
    after = LiveState.objects.get(pk=table.pk).view().seats[0]
    assert (after.player, after.stack, after.hands) == (ann, before.stack, before.hands)
    learned = DrillProgress.objects.filter(player=ann).values_list("fact", "level")
    assert dict(learned) == {"new": 1, "both": 3}


def test_a_shoe_that_they_played_under_both_names_still_verifies(runtime, browser, annie, ann):
    cup = entered(runtime, annie, rounds=3).start()
    cup.play_round(cup.tables[0])
    browser.sign_in()
    cup.play_stage()
    assert first_mismatch(Shoe.objects.get(number=1).reveal()) is None
