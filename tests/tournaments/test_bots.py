"""Bots play only while a person in their tournament is there, and never flat out."""

import pytest

from tables.engine import Refusal
from tables.engine.table import commands
from tables.engine.table.scoresheet import Exit
from tables.engine.table.state import Pace
from tables.engine.tournament import checks, entries
from tables.engine.tournament.state import Ending
from tests.support.simulated_tournament import SimulatedTournament


def one_among_bots(**plan):
    """Gives the tournament, the number of the person's table, and those of the other two."""
    cup = SimulatedTournament(1, bots=14, pace=Pace.INSTANT, **plan)
    cup.start()
    (own,) = (table.number for table in cup.drawn_tables if 1 in table.players)
    return cup, own, sorted(cup.tables.keys() - {own})


def played(cup, numbers):
    return [cup.tables[number].scoresheet.played for number in numbers]


def test_bots_alone_cannot_be_started():
    with pytest.raises(Refusal, match="Bots do not play by themselves"):
        SimulatedTournament(0, bots=5).start()


def test_tables_of_bots_deal_nothing_for_someone_who_never_comes():
    cup, own, others = one_among_bots(rounds=3)
    cup.asleep.add(1)
    cup.play_out()
    assert (played(cup, [own, *others]), cup.state.ending) == ([3, 0, 0], Ending.ONLY_BOTS)


def test_tables_of_bots_wait_while_nobody_is_there_and_play_on_when_someone_is_back():
    cup, own, others = one_among_bots(rounds=40, final_rounds=0, chips=10**8)
    cup.play_until(lambda: min(played(cup, others)) >= 2)
    cup.asleep.add(1)
    cup.play_until(lambda: cup.state.bots_wait and not any(cup.tables[n].round for n in others))
    before, (own_before,) = played(cup, others), played(cup, [own])
    cup.play_until(lambda: played(cup, [own]) == [own_before + 5])
    assert played(cup, others) == before

    cup.asleep.clear()
    cup.play_out()
    assert (played(cup, others), cup.state.ending) == ([40, 40], Ending.PLAYED)


def test_someone_who_finishes_first_gets_the_other_tables_results():
    cup, own, others = one_among_bots(rounds=3, final_rounds=0)
    cup.think_ms = 0
    cup.play_until(lambda: not cup.tables[own].options.open)
    cup.do(own, commands.Attend("server", frozenset(), 0))
    assert max(played(cup, others)) < 3
    assert (played(cup.play_out(), others), cup.state.ending) == ([3, 3], Ending.PLAYED)


def test_it_ends_when_the_last_person_leaves():
    cup, _, others = one_among_bots()
    cup.play_until(lambda: min(played(cup, others)) >= 1)
    cup.become(entries.withdraw(cup.state, 1, Exit.LEFT))
    left_at = cup.now
    cup.play_until(lambda: cup.state.is_finished)
    assert cup.state.ending is Ending.ONLY_BOTS
    assert cup.now <= left_at + checks.EVERY_MS


def test_there_is_no_final_for_bots_alone():
    cups = [SimulatedTournament(1, seed, bots=9, rounds=2, final_seats=5) for seed in range(12)]
    finals = {cup.start().play_out().state.final for cup in cups}
    assert None in finals
    assert len(finals) > 1
    assert all(1 in final.players for final in finals if final)


def test_the_instant_pace_is_only_for_a_person():
    cup, own, others = one_among_bots()
    assert [cup.tables[n].pace for n in (own, *others)] == [Pace.INSTANT, Pace.FAST, Pace.FAST]
