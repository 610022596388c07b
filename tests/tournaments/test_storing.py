"""A tournament in the database, with its tables played through the writer."""

import itertools
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from django.db.models import F

from tables.chips.audit import audit_chips
from tables.engine import Refusal
from tables.engine.blackjack.actions import Action
from tables.engine.chips import STARTING_CHIPS
from tables.engine.table import commands
from tables.engine.tournament.stages import ABANDONED_AFTER_MS
from tables.live.models.timestamps import now_ms
from tables.live.store.restoring import retire_every_shoe
from tables.live.store.voiding import void_round
from tables.models import (
    Balance,
    Entrant,
    LiveState,
    Notice,
    SeatApart,
    Table,
    Tournament,
    TournamentTable,
)
from tables.tournaments import boards, changes, deadlines, hosting, storing
from tests.support.in_process import LocalTable
from tests.support.local_tournament import LocalTournament, make_guest
from tests.support.remote.shoes import stack_shoe
from tests.support.remote.states import expire_countdown

pytestmark = pytest.mark.django_db(transaction=True)
NO_NATURALS = " ".join(["9C"] * 16)


@pytest.fixture
def make_cup(runtime):
    return lambda entrants, **fields: LocalTournament(runtime.writer, entrants, **fields)


def deal(cup, table):
    stack_shoe(Table.objects.get(pk=table).slug, NO_NATURALS)
    cup.bet(table)


def later(monkeypatch, milliseconds):
    monkeypatch.setattr(storing, "now_ms", lambda: now_ms() + milliseconds)
    for tournament in deadlines.due_tournaments(now_ms() + milliseconds):
        changes.advance(tournament)


def damage(table):
    LiveState.objects.filter(pk=table).update(state="{", revision=F("revision") + 1, damaged=True)


def test_it_runs_from_the_start_through_the_cut_to_the_finish(make_cup):
    cup = make_cup(6, rounds=2, final_rounds=1, final_seats=3).start()
    assert [len(cup.view(table).seats) for table in cup.tables] == [3, 3]
    assert {each.table for each in cup.board.standings} == {each.slug for each in cup.board.tables}

    cup.play_stage()
    board = cup.board
    assert board.state == "final"
    assert [each.table for each in board.standings] == [board.final_table] * 3 + [None] * 3
    assert [each.chips for each in board.standings[:3]] == [1000_00] * 3

    cup.play_stage()
    assert cup.board.state == "finished"
    assert [each.rounds for each in cup.board.standings] == [3, 3, 3, 2, 2, 2]
    assert boards.seats_of(cup.row, cup.board.standings[0].player).count() == 3
    assert not Table.objects.filter(pk__in=cup.tables, is_open=True).exists()
    assert not SeatApart.objects.exists()
    assert not LiveState.objects.filter(pk__in=cup.tables, due_at__isnull=False).exists()
    assert set(Balance.objects.values_list("amount", flat=True)) == {STARTING_CHIPS}
    assert audit_chips().differences == []


def test_joining_and_starting_twice_do_nothing_more(make_cup):
    cup = make_cup(2).start()
    stamp = boards.stamp(cup.row.pk)
    changes.join(cup.row, cup.players[0])
    cup.start()
    assert (len(cup.tables), len(cup.board.standings)) == (1, 2)
    assert boards.stamp(cup.row.pk) == stamp


def test_it_finishes_even_if_everyone_leaves_before_their_table_has_opened(make_cup):
    cup = make_cup(2)
    changes.start(cup.row, cup.host.pk)
    for player in cup.players:
        changes.leave(cup.row, player)
    cup.tick()
    assert (cup.board.state, [each.place for each in cup.board.standings]) == ("finished", [1, 1])


def test_only_the_host_runs_it_until_they_hand_it_over(make_cup):
    cup = make_cup(2, bots=1)
    ann, bo = cup.players
    for action in (changes.start, changes.pause, changes.resume, changes.end):
        with pytest.raises(Refusal, match="Only the tournament’s host"):
            action(cup.row, ann)
    for action in (partial(changes.remove, cup.writer), changes.let_back, changes.hand_over):
        with pytest.raises(Refusal, match="Only the tournament’s host"):
            action(cup.row, bo, ann)
    for unfit in (cup.board.standings[0].player, make_guest().pk):
        with pytest.raises(Refusal, match="Only a person in the tournament"):
            changes.hand_over(cup.row, unfit, cup.host.pk)
    for _ in range(2):
        changes.hand_over(cup.row, ann, cup.host.pk)
    changes.start(cup.row, ann)
    assert (cup.board.host, cup.board.state) == (ann, "qualifying")


def test_an_entrant_who_has_a_seat_elsewhere_plays_and_a_stranger_cannot(make_cup, runtime):
    cup, ordinary = make_cup(1), LocalTable(runtime.writer)
    ann = ordinary.seat()
    changes.join(cup.row, ann)
    (table,) = cup.start().tables
    cup.do(table, commands.Sit(ann, move=True))
    with pytest.raises(Refusal, match="gives out this table’s seats"):
        cup.do(table, commands.Sit(make_guest().pk, wait=True))
    assert (len(cup.view(table).seats), len(ordinary.view.seats)) == (2, 1)


def test_namesakes_are_told_apart_at_the_table_even_when_one_comes_late(make_cup):
    cup = make_cup(2).start()
    first, late = cup.players[0], cup.join("p0")
    cup.tick()
    names = {seat.name for seat in cup.view(cup.tables[0]).seats}
    assert names == {f"P0 #{first}", "P1", f"p0 #{late}"} == {s.name for s in cup.board.standings}


def test_a_table_hears_of_a_pause_before_its_next_command(make_cup):
    cup = make_cup(2).start()
    (table,) = cup.tables
    changes.pause(cup.row, cup.host.pk)
    cup.bet(table)
    assert (cup.view(table).round, cup.view(table).dealer, cup.board.state) == (1, None, "paused")
    stack_shoe(cup.board.tables[0].slug, NO_NATURALS)
    changes.resume(cup.row, cup.host.pk)
    cup.tick()
    assert cup.view(table).phase == "playing"


def test_ending_it_ranks_at_once_and_voids_the_round_in_hand(make_cup):
    cup = make_cup(2).start()
    (table,) = cup.tables
    cup.play_round(table)
    before = [(each.player, each.chips) for each in cup.board.standings]
    deal(cup, table)
    changes.end(cup.row, cup.host.pk)
    assert (cup.board.state, cup.board.ending) == ("finished", "host")
    assert [(each.player, each.chips) for each in cup.board.standings] == before
    cup.tick()
    assert cup.view(table).last.void == "The tournament was ended."
    cup.tick()
    assert cup.view(table).phase == "closed"
    assert not Notice.objects.exists()
    assert audit_chips().differences == []


def test_when_time_is_up_the_round_in_hand_is_the_last(make_cup, monkeypatch):
    cup = make_cup(2, minutes=1).start()
    deal(cup, cup.tables[0])
    cup.let_pass(monkeypatch, seconds=61)
    cup.play_stage()
    assert (cup.board.state, cup.board.tables[0].played) == ("finished", 1)


def test_one_that_is_never_started_or_is_left_paused_closes_after_a_day(make_cup, monkeypatch):
    waiting, paused, running = make_cup(2), make_cup(2).start(), make_cup(2).start()
    changes.pause(paused.row, paused.host.pk)
    later(monkeypatch, ABANDONED_AFTER_MS - 60_000)
    assert [cup.board.ending for cup in (waiting, paused)] == [None, None]
    later(monkeypatch, ABANDONED_AFTER_MS)
    assert [cup.board.ending for cup in (waiting, paused, running)] == ["expired", "expired", None]


def test_a_damaged_table_keeps_its_scores_and_plays_on_once_it_is_mended(make_cup, runtime):
    cup = make_cup(3, rounds=7).start()
    (table,) = cup.tables
    cup.play_round(table)
    cup.do(table, commands.Leave(cup.players[0]))
    late = cup.join("Late")
    cup.tick()
    cup.play_round(table)
    before, progress = cup.board.standings, cup.view(table).tournament
    deal(cup, table)
    damage(table)
    assert cup.board.standings == before

    changes.remove(cup.writer, cup.row, cup.players[1], cup.host.pk)
    void_round(runtime.writer, table, "A test")
    assert cup.view(table).tournament.played == progress.played
    assert {seat.player for seat in cup.view(table).seats} == {cup.players[2], late}
    cup.play_stage()
    rounds = [cup.standing(player).rounds for player in (*cup.players[::2], late)]
    assert (cup.board.state, rounds) == ("finished", [1, 7, 6])
    assert cup.board.removed == [cup.players[1]]
    assert audit_chips().differences == []


def test_a_damaged_table_makes_no_no_show_of_someone_who_had_nothing_to_decide(make_cup, runtime):
    cup = make_cup(2, rounds=7).start()
    (table,) = cup.tables
    stack_shoe(Table.objects.get(pk=table).slug, "AS AH 9C KS KH 9D")
    cup.bet(table)
    damage(table)
    void_round(runtime.writer, table, "A test")
    assert [(each.rounds, each.status) for each in cup.board.standings] == [(1, "playing")] * 2


def test_a_damaged_table_still_knows_its_no_shows(make_cup):
    cup = make_cup(3, rounds=7).start()
    (table,) = cup.tables
    decider, bettor, _ = cup.players
    slug = Table.objects.get(pk=table).slug
    cup.tick()
    stack_shoe(slug, NO_NATURALS)
    cup.do(table, commands.PlaceBet(bettor, 1, 50_00))
    while (view := cup.view(table)).round == 1:
        if any(seat.actions and seat.player == decider for seat in view.seats):
            cup.do(table, commands.Act(decider, view.decision, Action.STAND))
        else:
            expire_countdown(slug)
            cup.tick()
    damage(table)
    assert [cup.standing(player).status for player in cup.players] == ["playing"] * 2 + ["no_show"]


def test_after_a_restore_the_round_in_hand_is_played_again(make_cup, runtime):
    cup = make_cup(2, rounds=1).start()
    deal(cup, cup.tables[0])
    retire_every_shoe(runtime.writer, restore_id=1)
    cup.play_stage()
    voids = [seat.round.record.result.void for seat in boards.seats_of(cup.row, cup.players[0])]
    assert [bool(void) for void in voids] == [True, False]
    assert cup.board.state == "finished"


def test_playing_again_makes_one_successor_with_the_same_settings(make_cup):
    cup = make_cup(1, bots=2, rounds=3, rules={"decks": 2})
    with pytest.raises(Refusal, match="not finished"):
        hosting.play_again(cup.row, cup.host)
    changes.end(cup.row, cup.host.pk)
    with pytest.raises(Refusal, match="Only the host"):
        hosting.play_again(cup.row, make_guest())
    again = hosting.play_again(cup.row, cup.host)
    assert hosting.play_again(cup.row, cup.host) == again
    assert (again.format, again.rules) == (cup.row.format, cup.row.rules)
    assert cup.board.next == again.slug
    assert [each.bot for each in boards.board(again).standings] == [True, True]


class Killed(Exception):
    pass


def kill_at_each_statement(transition):
    """Stop it at its first statement, then at its second, and so on until it gets through."""

    def stored():
        models = (Tournament, TournamentTable, Table, LiveState, Entrant)
        return [list(model.objects.order_by("pk").values()) for model in models]

    def run(execute, *statement):
        if next(countdown) == 0:
            raise Killed
        return execute(*statement)

    before = stored()
    for allowed in itertools.count():
        countdown = itertools.count(allowed, -1)
        with suppress(Killed), connection.execute_wrapper(run):
            transition()
            break
        assert stored() == before
    assert allowed > 5
    after = stored()
    transition()
    assert before != after == stored()


def test_the_start_the_cut_and_the_finish_happen_wholly_or_not_at_all_and_only_once(
    make_cup, monkeypatch
):
    cup = make_cup(6, rounds=1, final_rounds=1, final_seats=2)
    monkeypatch.setattr(deadlines, "due_tournaments", lambda now: [])
    kill_at_each_statement(lambda: changes.start(cup.row, cup.host.pk))
    for stage in ("final", "finished"):
        cup.play_stage()
        kill_at_each_statement(lambda: changes.advance(cup.row.pk))
        assert cup.board.state == stage
