"""Entering, the stages, and the board, in the pure engine."""

import pytest

from tables.engine import Refusal
from tables.engine.table import commands
from tables.engine.table.clocks import WAIT_FOR_ABSENT_MS
from tables.engine.table.modes.tournament import TournamentMode
from tables.engine.table.scoresheet import Exit
from tables.engine.tournament import entries, stages
from tables.engine.tournament.state import Status
from tests.support.simulated_tournament import SimulatedTournament


def sizes(cup):
    return [len(table.seats) for table in cup.tables.values()]


def test_it_takes_from_two_to_two_hundred():
    with pytest.raises(Refusal, match="at least two"):
        SimulatedTournament(1).start()
    with pytest.raises(Refusal, match="full"):
        SimulatedTournament(200).join(201)


def test_before_the_start_a_leaver_may_come_back_but_someone_removed_must_be_let():
    cup = SimulatedTournament(2)
    cup.become(entries.withdraw(entries.withdraw(cup.state, 1, Exit.LEFT), 2, Exit.REMOVED))
    assert cup.board().standings == []
    cup.join(1)
    with pytest.raises(Refusal, match="removed"):
        cup.join(2)
    cup.become(entries.let_back(cup.state, 2))
    cup.join(2)
    assert len(cup.board().standings) == 2


def test_after_the_start_a_leaver_cannot_come_back_for_fresh_chips():
    cup = SimulatedTournament(3).start()
    cup.become(entries.withdraw(cup.state, 1, Exit.LEFT))
    cup.join(1)
    last = cup.board().standings[-1]
    assert (last.player, last.status, last.chips, last.table, sizes(cup)) == (
        1,
        "left",
        0,
        None,
        [2],
    )


def test_latecomers_join_the_smallest_table_up_to_seven():
    cup = SimulatedTournament(9).start()
    cup.join(10)
    assert sizes(cup) == [5, 5]
    for player in range(11, 15):
        cup.join(player)
    with pytest.raises(Refusal, match="too late"):
        cup.join(15)
    cup.do(2, commands.Leave(10))
    cup.join(15)
    assert sizes(cup) == [7, 7]


def test_latecomers_are_taken_until_a_third_of_the_rounds_are_played_and_play_the_rest():
    cup = SimulatedTournament(2, final_rounds=0).start()
    cup.play_until(lambda: cup.reports[1].played == 3)
    cup.join(3)
    cup.play_until(lambda: cup.reports[1].played == 4)
    assert not cup.board().can_join
    with pytest.raises(Refusal, match="too late"):
        cup.join(4)
    assert {s.player: s.rounds for s in cup.play_out().board().standings} == {1: 12, 2: 12, 3: 9}


@pytest.mark.parametrize(
    ("entrants", "final_rounds", "finalists"), [(7, 2, 0), (8, 2, 7), (8, 0, 0)]
)
def test_there_is_a_final_only_if_the_field_is_larger_than_it(entrants, final_rounds, finalists):
    cup = SimulatedTournament(entrants, rounds=2, final_rounds=final_rounds).start()
    assert cup.board().line == (finalists or None)
    assert sum(each.finalist for each in cup.play_out().board().standings) == finalists


def test_a_finalist_who_walked_away_in_qualifying_is_waited_for_briefly_until_they_are_back():
    cup = SimulatedTournament(8, rounds=3).start()
    cup.play_until(lambda: all(report.played for report in cup.reports.values()))
    cup.asleep = {1, 2, 3}
    cup.play_until(lambda: cup.state.final)
    final = cup.state.final.number
    gone = {each.id for each in cup.tables[final].players.values() if each.absent}
    assert gone == cup.asleep & set(cup.state.final.players)

    def next_to_bet():
        return TournamentMode().yet_to_bet(cup.tables[final])[0].player

    def ms_allowed():
        return cup.tables[final].countdown.ends - cup.tables[final].countdown.starts

    cup.play_until(lambda: next_to_bet() in gone)
    assert ms_allowed() == WAIT_FOR_ABSENT_MS
    cup.do(final, commands.Here(next_to_bet()))
    assert ms_allowed() == cup.rules.bet_seconds * 1000


def test_a_pause_puts_off_the_time_limit_and_the_cut():
    cup = SimulatedTournament(3, rounds=1, final_seats=2, minutes=5).start()
    ends_at = cup.board().ends_at
    cup.play_until(lambda: cup.tables[1].round)
    cup.become(stages.pause(cup.state, paused_at := cup.now))
    cup.play_until(lambda: cup.reports[1].closed)
    cup.now += 3_600_000
    cup.advance()
    assert (cup.board().state, cup.board().time_left) == ("paused", ends_at - paused_at)
    cup.become(stages.resume(cup.state, cup.now))
    assert cup.board().ends_at == ends_at + cup.now - paused_at
    cup.advance()
    assert cup.state.status is Status.FINAL


def test_when_time_is_up_qualifying_stops_and_the_final_is_played_in_full():
    cup = SimulatedTournament(10, minutes=1, final_rounds=3).start().play_out()
    *qualifying, final = (table.played for table in cup.drawn_tables)
    assert 0 < min(qualifying) <= max(qualifying) < 12
    assert final == 3


def test_bots_make_their_own_moves_in_both_stages():
    cup = SimulatedTournament(2, bots=6, rounds=3, final_rounds=3).start().play_out()
    decisions = [d for n in cup.tables for record in cup.records(n) for d in record.decisions]
    assert {decision.by for decision in decisions} == {"player"}
    assert [table.played for table in cup.drawn_tables] == [3, 3, 3]
    assert sum(each.bot for each in cup.board().standings) == 6


def test_the_board_gives_no_result_away_before_it_has_landed():
    cup = SimulatedTournament(3).start()
    before = cup.board().standings
    cup.play_until(lambda: cup.reports[1].played == 1)
    held = cup.board(cup.now)
    assert held.standings == before == cup.board(held.changes_at - 1).standings
    assert cup.board(held.changes_at) == cup.board() != held


def test_everyone_is_told_their_gap_to_the_final_and_to_the_leader():
    cup = SimulatedTournament(4, final_seats=2).start()
    cup.play_until(lambda: cup.reports[1].played == 3)
    standings = cup.board().standings
    a, b, c, d = (each.chips for each in standings)
    assert a > b > c > d
    assert [each.to_final for each in standings] == [a - c, b - c, c - b, d - b]
    assert [each.to_leader for each in standings] == [a - b, b - a, c - a, d - a]
