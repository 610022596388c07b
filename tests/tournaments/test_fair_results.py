"""A tournament is fair to those who came, in the pure engine."""

import pytest

from tables.engine.table import commands
from tables.engine.table.scoresheet import Exit
from tables.engine.table.view import view
from tables.engine.tournament import entries, stages
from tables.engine.tournament.state import Ending
from tests.support.simulated_tournament import SimulatedTournament


def places(cup):
    return {each.player: each.place for each in cup.board().standings}


def remove(cup, player):
    cup.become(entries.withdraw(cup.state, player, Exit.REMOVED))


def end_now(cup):
    cup.become(stages.end(cup.state, cup.reports, cup.now, Ending.HOST))


@pytest.mark.parametrize("seed", range(5))
def test_no_shows_take_no_seat_in_the_final_and_rank_below_even_someone_who_left(seed):
    cup = SimulatedTournament(6, seed=seed, rounds=2, final_rounds=1, final_seats=5)
    cup.asleep = {1, 2}
    cup.start().play_until(lambda: all(report.played for report in cup.reports.values()))
    cup.become(entries.withdraw(cup.state, 3, Exit.LEFT))
    standings = cup.play_out().board().standings
    assert {each.player for each in standings if each.finalist} == {4, 5, 6}
    assert [each.status for each in standings[3:]] == ["left", "no_show", "no_show"]
    assert standings[3].place < standings[4].place


def test_one_decision_of_their_own_ranks_a_player_by_their_chips():
    cup = SimulatedTournament(2, rounds=6)
    cup.asleep = {1}
    cup.start().play_until(lambda: cup.reports[1].played)
    assert (cup.board().standings[1].player, cup.board().standings[1].status) == (1, "no_show")
    cup.play_until(lambda: [seat.player for seat in cup.tables[1].awaited] == [1])
    table = view(cup.tables[1])
    cup.do(1, commands.Act(1, table.decision, next(s.actions for s in table.seats if s.actions)[0]))
    assert {each.status for each in cup.board().standings} == {"playing"}


def test_a_removed_players_name_leaves_the_felt_at_once_and_their_round_keeps_its_seat():
    cup = SimulatedTournament(3).start()
    cup.play_until(lambda: cup.tables[1].round)
    remove(cup, 2)
    assert "P2" not in {seat.name for seat in view(cup.tables[1]).seats}
    assert (set(places(cup)), cup.board().removed) == ({1, 3}, [2])
    assert "P2" in {seat.name for seat in cup.play_out().records(1)[0].result.seats}


def test_anyone_can_be_removed_whether_out_beaten_or_the_winner_and_the_places_close_up():
    cup = SimulatedTournament(5, rounds=3, final_rounds=3, final_seats=3).start()
    cup.become(entries.withdraw(cup.state, 1, Exit.LEFT))
    remove(cup, 1)
    cup.play_until(lambda: cup.state.final)
    (beaten,) = set(range(2, 6)) - set(cup.state.final.players)
    remove(cup, beaten)
    winner, second, third = places(cup.play_out())
    remove(cup, winner)
    assert places(cup) == {second: 1, third: 2}
    assert cup.board().removed == sorted([1, beaten, winner])


def test_ended_before_the_final_has_a_result_it_is_ranked_by_qualifying():
    cup = SimulatedTournament(4, rounds=3, final_seats=3).start()
    cup.play_until(lambda: cup.reports[1].closed)
    qualifying = places(cup)
    cup.play_until(lambda: cup.state.final and cup.tables[2].round)
    end_now(cup)
    assert places(cup) == qualifying
    assert sorted(qualifying.values()) == [1, 2, 3, 4]
    assert (cup.board().ending, any(each.finalist for each in cup.board().standings)) == (
        "host",
        False,
    )


def test_ended_after_a_round_of_the_final_it_is_ranked_by_the_final():
    cup = SimulatedTournament(4, rounds=3, final_seats=3).start()
    cup.play_until(lambda: cup.state.final and cup.reports[2].played)
    in_the_final = places(cup)
    end_now(cup)
    assert places(cup) == in_the_final
    assert sum(each.finalist for each in cup.board().standings) == 3


@pytest.mark.parametrize("paused", [False, True])
def test_time_that_the_room_was_down_is_given_back_once(paused):
    cup = SimulatedTournament(3, rounds=100, minutes=1).start()
    cup.play_until(lambda: cup.reports[1].played == 1)
    time_left = cup.board().ends_at - cup.now
    if paused:
        cup.become(stages.pause(cup.state, cup.now))
    cup.now += 90_000
    if paused:
        cup.become(stages.resume(cup.state, cup.now))
    for _ in range(2):
        cup.advance()
    assert cup.board().ends_at - cup.now == pytest.approx(time_left, abs=2000)
    assert cup.play_out().board().time_up


def test_a_tie_at_the_cut_says_who_was_in_it_and_on_how_many_chips():
    def level_field(seed):
        cup = SimulatedTournament(5, seed=seed, rounds=1, final_rounds=1, final_seats=2)
        cup.choose_bet = lambda *_: 10_00
        cup.start().play_until(lambda: cup.state.final)
        return cup

    cups = [level_field(seed) for seed in range(10)]
    assert {cup.board().tie is None for cup in cups} == {True, False}
    for cup in cups:
        chips = {p: each.chips for p, each in cup.state.stages[0].scorecards.items()}
        through = cup.state.final.players
        cut = min(chips[player] for player in through)
        losers = [player for player in chips if chips[player] == cut and player not in through]
        tie = cup.board().tie
        assert ((tie.chips, tie.losers) if tie else None) == ((cut, losers) if losers else None)
