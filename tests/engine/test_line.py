"""Joining a table, and waiting in line at a full one."""

import pytest

from tables.engine.table import commands
from tables.engine.table.line import LONGEST_LINE
from tables.engine.table.state import Options
from tests.support.engine import Felt

LOST = "You have lost your place in line. "


def with_line(*players, **table):
    felt = Felt(seat_count=1, **table)
    for player in players:
        felt.sit(player, wait=True)
    return felt


def line_of(felt):
    return [waiter.player for waiter in felt.view.line]


def connect(felt, *players):
    felt.do(commands.Attend("a", frozenset(players), 0))
    felt.seat_the_line()


def test_joining_fills_a_table_from_the_middle_and_sitting_from_the_first_seat():
    felt = Felt(players=0)
    for player in range(1, 5):
        felt.sit(player, wait=True)
    felt.sit(5)
    assert [felt.seat(player).seat for player in range(1, 6)] == [4, 3, 5, 2, 1]


def test_the_line_is_served_in_order_and_holds_no_chips():
    felt = with_line(2, 3, 2)
    assert line_of(felt) == [2, 3]
    assert {transfer.player for step in felt.steps for transfer in step.transfers} == {1}
    felt.do(commands.Leave(1))
    for pushing_in in (commands.Sit(4), commands.Sit(4, seat=1), commands.Sit(3)):
        assert felt.refusal(pushing_in) == "seat_taken"
    felt.seat_the_line()
    assert (felt.seat(2).seat, line_of(felt)) == (1, [3])
    assert felt.told(2, "line") == ["Your turn in line has come, and you have a seat."]
    felt.do(commands.Leave(3))
    assert (line_of(felt), felt.told(3, "line")) == ([], [])


def test_a_bot_in_a_round_gives_way_to_the_first_in_line_when_it_ends():
    felt = Felt(seat_count=2, cards="KS KH 9C QS QH 9D")
    felt.sit(9, bot=True)
    felt.bet(1, 9)
    assert felt.refusal(commands.Sit(3)) == "wait_for_seat"
    felt.sit(2, wait=True)
    assert felt.refusal(commands.Sit(3)) == "seat_taken"
    felt.seat_the_line()
    assert line_of(felt) == [2]
    felt.stand_out_the_round()
    felt.seat_the_line()
    assert [seat.player for seat in felt.view.seats] == [1, 2]


def test_someone_away_is_passed_over_and_keeps_their_place():
    felt = with_line(2, 3, 4)
    felt.do(commands.Attend("a", frozenset({1, 3, 4}), 0))
    felt.do(commands.Leave(1))
    felt.seat_the_line()
    assert felt.seat(3)
    assert [(waiter.player, waiter.away) for waiter in felt.view.line] == [(2, True), (4, False)]
    connect(felt, 2, 3, 4)
    felt.do(commands.Leave(3))
    felt.seat_the_line()
    assert felt.seat(2)


def test_a_place_is_lost_after_five_minutes_away_which_an_outage_starts_again():
    felt = with_line(2)
    connect(felt, 1)
    felt.now += 290_000
    felt.do(commands.Resume())
    resumed_at = felt.now
    while line_of(felt):
        felt.wait()
    assert felt.now == resumed_at + 300_000
    assert felt.told(2, "line") == [LOST + "You were away for five minutes."]


@pytest.mark.parametrize(
    ("happen", "why"),
    [
        (lambda felt: felt.do(commands.Remove(2, by=1)), "You were removed from this table."),
        (lambda felt: felt.do(commands.Remove(2)), "You were removed from this table."),
        (lambda felt: felt.configure(Options(open=False)), "The line ended when the table closed."),
    ],
)
def test_whoever_loses_their_place_is_told_why(happen, why):
    felt = with_line(2, options=Options(host=1))
    connect(felt, 1, 2)
    happen(felt)
    assert (line_of(felt), felt.told(2, "line")) == ([], [LOST + why])


def test_the_line_has_an_end():
    felt = with_line(*range(2, 2 + LONGEST_LINE))
    assert felt.refusal(commands.Sit(99, wait=True)) == "seat_taken"
