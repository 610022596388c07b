"""What is different about a practice table, in the engine."""

import pytest
from msgspec.structs import replace

from tables.engine.table import bots, commands
from tables.engine.table.clocks import due_at
from tables.engine.table.state import Options, Pace, TableKind
from tests.support.engine import Felt

PRACTICE = Options(kind=TableKind.PRACTICE, host=1, clocks=False, pace=Pace.INSTANT)
A_YEAR = 365 * 86_400


def go_away(felt):
    felt.do(commands.Attend("server", frozenset({1}), 0))
    felt.do(commands.Attend("server", frozenset(), 0))


@pytest.mark.parametrize("played", [[], ["stand"]], ids=["mid-hand", "between rounds"])
def test_it_needs_no_clock_while_empty_and_is_as_it_was_a_year_later(played):
    felt = Felt(cards="KS 9H 6S 9D", options=PRACTICE)
    felt.bet(1)
    for action in played:
        felt.act(1, action)
    go_away(felt)
    left = felt.view
    assert (due_at(felt.state), bots.due_at(felt.state)) == (None, None)
    felt.wait(A_YEAR)
    assert felt.view == left


def test_bots_take_their_turns_and_then_the_hand_waits():
    felt = Felt(cards="KS 9H AD 6S 9D 5C", options=replace(PRACTICE, bots=1))
    felt.sit(2, bot=True)
    felt.bet(1, 2)
    go_away(felt)
    assert bots.due_at(felt.state) is not None
    felt.act(2, "decline")
    assert (due_at(felt.state), bots.due_at(felt.state)) == (None, None)


def test_closing_it_finishes_a_hand_that_was_left():
    felt = Felt(cards="KS 9H 6S 9D", options=PRACTICE)
    felt.bet(1)
    go_away(felt)
    felt.configure(replace(PRACTICE, open=False))
    felt.wait()
    assert (felt.state.round, felt.state.seats) == (None, {})


def test_nobody_else_can_sit():
    assert Felt(options=PRACTICE).refusal(commands.Sit(2)) == "not_allowed"


@pytest.mark.parametrize("cards", ["KS 9H QS 9D", "KS 9H 6S 9D"], ids=["won", "lost"])
def test_its_chips_can_be_reset_between_rounds(cards):
    felt = Felt(cards=cards, options=PRACTICE)
    felt.bet(1)
    assert felt.refusal(commands.ResetChips(1)) == "illegal_action"
    felt.act(1, "stand")
    assert felt.seat(1).stack != 1000_00
    for _ in range(2):
        felt.do(commands.ResetChips(1))
        assert (felt.seat(1).stack, felt.seat(1).net) == (1000_00, 0)


def test_a_refill_does_not_reset_its_chips_and_no_other_table_resets_them():
    assert Felt(options=PRACTICE).refusal(commands.Refill(1)) == "illegal_action"
    assert Felt().refusal(commands.ResetChips(1)) == "not_allowed"
