"""Fans, rebuys and the waiting room's chat, through the writer and the database."""

import pytest
from django.db.models import F

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.engine import Refusal
from tables.engine.table import commands
from tables.engine.table.stored import STATES
from tables.live.store.voiding import void_round
from tables.models import ChatMessage, LiveState, Table
from tables.players.erasing import erase
from tables.tournaments import boards, changes
from tests.support.local_tournament import LocalTournament, make_guest
from tests.support.remote.shoes import stack_shoe

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def make_cup(runtime):
    return lambda entrants, **fields: LocalTournament(runtime.writer, entrants, **fields)


def state_of(table):
    return STATES.decode(LiveState.objects.get(pk=table).state)


def play(cup, table, dealer="9C", losing=None):
    """Everyone stands on 18, against two of the dealer's card.

    But those who are `losing` have 16, and bet the chips that it gives for them.
    """
    state, losing = state_of(table), losing or {}
    seats = sorted(state.seats.values(), key=lambda s: (s.number - state.scoresheet.button) % 7)
    cards = [*("8C" if seat.player in losing else "9C" for seat in seats), dealer]
    stack_shoe(Table.objects.get(pk=table).slug, " ".join(cards * 2))
    for seat in seats:
        chips = losing.get(seat.player, state.rules.min_bet)
        cup.do(table, commands.PlaceBet(seat.player, state.round_number, chips * 100))
    cup.play_round(table)


def back(cup, table, fan, chips):
    view = cup.view(table)
    bet = {"round": view.round, "seat": view.seats[0].seat, "amount": chips * 100}
    cup.do(table, commands.BetBehind(player=fan, **bet))
    return state_of(table).backers[fan]


def with_a_fan(make_cup, **fields):
    """Six players at two tables, one of whom has lost their 100 chips."""
    cup = make_cup(6, chips=100, rounds=4, final_rounds=1, final_seats=2, **fields).start()
    fan = cup.view(cup.tables[0]).seats[0].player
    play(cup, cup.tables[0], losing={fan: 100})
    return cup, fan


def test_fan_chips_follow_a_fan_into_the_final_and_never_touch_the_ranking(make_cup):
    cup, fan = with_a_fan(make_cup)
    own, other = cup.tables
    back(cup, own, fan, 100)
    play(cup, own, dealer="KC")
    cup.do(own, commands.Refill(fan))
    assert back(cup, other, fan, 30).stack == 70_00
    assert fan not in state_of(own).backers
    stack_shoe(Table.objects.get(pk=other).slug, "KC KC KC 9C " * 2)
    cup.play_round(other)
    assert audit_chips().differences == []

    cup.play_stage()
    cup.tick()
    in_the_final = back(cup, cup.tables[-1], fan, 10)
    assert (in_the_final.stack, in_the_final.net) == (120_00, -70_00)
    play(cup, cup.tables[-1])
    cup.tick()
    assert [(each.player, each.net) for each in cup.board.best_fans] == [(fan, -70_00)]
    assert (cup.standing(fan).place, cup.standing(fan).chips) == (6, 0)
    assert boards.seats_of(cup.row, fan).count() == 1
    assert audit_chips().differences == []

    changes.remove(cup.writer, cup.row, fan, cup.host.pk)
    assert cup.board.best_fans == []


def test_only_an_entrant_who_is_out_gets_fan_chips(make_cup):
    cup, _ = with_a_fan(make_cup)
    for player in (cup.view(cup.tables[0]).seats[0].player, make_guest().pk):
        with pytest.raises(Refusal, match="Fan chips are for"):
            back(cup, cup.tables[1], player, 10)


def test_a_fan_who_is_removed_loses_their_place_at_any_table(make_cup):
    cup, fan = with_a_fan(make_cup, rebuys=1)
    back(cup, cup.tables[1], fan, 10)
    changes.remove(cup.writer, cup.row, fan, cup.host.pk)
    with pytest.raises(Refusal, match="removed you"):
        back(cup, cup.tables[1], fan, 10)
    with pytest.raises(Refusal, match="cannot rebuy"):
        cup.do(cup.tables[0], commands.Rebuy(fan))
    assert state_of(cup.tables[1]).backers == {}


def test_a_guests_fan_chips_go_to_the_account_that_they_sign_in_to(make_cup):
    cup, fan = with_a_fan(make_cup)
    back(cup, cup.tables[1], fan, 40)
    play(cup, cup.tables[1], dealer="KC")
    account = make_guest("Account").pk
    changes.carry_over(fan, account)
    assert back(cup, cup.tables[1], account, 10).stack == 50_00
    assert list(state_of(cup.tables[1]).backers) == [account]


def mend(cup, table):
    LiveState.objects.filter(pk=table).update(state="{", revision=F("revision") + 1, damaged=True)
    void_round(cup.writer, table, "A test")


def test_a_mended_table_remembers_a_rebuy_and_its_minimum(make_cup):
    cup, fan = with_a_fan(make_cup, rebuys=1, min_doubles_every=2)
    table = cup.tables[0]
    assert cup.standing(fan).rebuy_at == cup.board.tables[0].number
    cup.do(table, commands.Rebuy(fan))
    play(cup, table)
    before = cup.standing(fan)
    assert (before.chips, before.rebuys, before.rounds, before.status) == (50_00, 1, 2, "playing")

    mend(cup, table)
    assert cup.standing(fan).chips == 50_00
    assert cup.standing(fan).rebuys == 1
    assert cup.view(table).rules.min_bet == 20


def test_a_mended_final_remembers_its_knock_out_and_its_fans_and_makes_the_next(make_cup):
    cup = make_cup(6, rounds=1, final_rounds=5, final_seats=5, knock_outs=True).start()
    cup.play_stage()
    cup.tick()
    final = cup.tables[-1]
    first, second, *_ = state_of(final).players
    play(cup, final, losing={first: 30, second: 20})
    play(cup, final)
    back(cup, final, first, 10)
    play(cup, final, dealer="KC")
    before = cup.board.standings
    assert (cup.standing(first).forced_out, cup.standing(first).chips) == ("knock_out", 970_00)

    mend(cup, final)
    assert cup.board.standings == before
    assert cup.view(final).tournament.knock_out
    fan = back(cup, final, first, 10)
    assert (fan.stack, fan.net) == (980_00, -10_00)
    play(cup, final)
    assert [cup.standing(player).place for player in (second, first)] == [4, 5]
    assert cup.standing(second).forced_out == "knock_out"
    assert audit_chips().differences == []


def test_the_waiting_room_has_chat_which_a_removal_empties_and_closes(make_cup):
    cup = make_cup(2)
    room, (kind, rude) = cup.row.tables.get().pk, cup.players
    cup.do(room, commands.Say(kind, "Good luck"))
    cup.do(room, commands.Say(rude, "Boo"))
    changes.remove(cup.writer, cup.row, rude, cup.host.pk)
    with pytest.raises(Refusal, match="removed you"):
        cup.do(room, commands.Say(rude, "Boo"))
    assert list(ChatMessage.objects.values_list("text", flat=True)) == ["Good luck"]
    with pytest.raises(Refusal):
        cup.do(room, commands.Sit(kind))
    assert not make_cup(0, chat=False).row.tables.exists()


def test_the_host_can_remove_an_onlooker_who_chats_but_not_a_stranger(make_cup):
    cup, rude, stranger = make_cup(2), make_guest().pk, make_guest().pk
    cup.do(cup.row.tables.get().pk, commands.Say(rude, "Boo"))
    for player in (rude, stranger):
        changes.remove(cup.writer, cup.row, player, cup.host.pk)
    assert (cup.board.barred, ChatMessage.objects.count()) == ([rude], 0)
    with pytest.raises(Refusal, match="removed you"):
        cup.do(cup.start().tables[0], commands.Say(rude, "Boo"))


def test_a_waiting_room_is_not_play_that_pages_must_give_way_to(make_cup, runtime):
    slugs = make_cup(2).start().row.tables.values_list("table__slug", flat=True)
    assert [runtime.snapshots.find_table(slug, None).only_chat for slug in slugs] == [True, False]


def test_erasing_a_fan_takes_their_name_from_the_table_and_their_words_from_the_waiting_room(
    make_cup,
):
    cup, fan = with_a_fan(make_cup)
    cup.do(cup.row.tables.get(number=0).pk, commands.Say(fan, "Good luck"))
    back(cup, cup.tables[1], fan, 10)
    erase(cup.writer, Player.objects.get(pk=fan))
    assert state_of(cup.tables[1]).backers == {}
    assert not ChatMessage.objects.exists()
    assert audit_chips().differences == []
