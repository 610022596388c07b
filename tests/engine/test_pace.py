"""How long the dealer and the bots take."""

import pytest

from tables.engine.table import bots, commands
from tables.engine.table.state import Options, Pace
from tests.support.engine import Felt


def pauses_of_a_round(pace, players=1):
    felt = Felt(players, options=Options(pace=pace), cards="KS 9C QS 9D 9H 9S")
    felt.bet(*range(1, players + 1))
    felt.stand_out_the_round()
    pauses = [event.after for step in felt.steps for event in step.events if event.after]
    assert felt.state.busy_until == felt.now + sum(pauses)  # the clocks keep the same time
    return pauses


@pytest.mark.parametrize(
    ("pace", "pauses"),
    [
        (Pace.NORMAL, [140, 140, 140, 140, 250, 500, 700, 2500]),
        (Pace.FAST, [46, 46, 46, 46, 82, 165, 231, 1200]),
        (Pace.INSTANT, [400]),
    ],
)
def test_each_pace_has_its_pauses(pace, pauses):
    assert pauses_of_a_round(pace) == pauses


def test_instant_is_fast_while_a_second_person_is_seated():
    assert pauses_of_a_round(Pace.INSTANT, 2) == pauses_of_a_round(Pace.FAST, 2)
    felt = Felt(options=Options(pace=Pace.INSTANT))
    felt.sit(2, bot=True)
    assert felt.view.pace == "instant"
    felt.sit(3)
    assert felt.view.pace == "fast"
    felt.do(commands.Leave(3))
    assert felt.view.pace == "instant"


@pytest.mark.parametrize(
    ("pace", "least", "most"), [(Pace.NORMAL, 300, 900), (Pace.FAST, 99, 297), (Pace.INSTANT, 0, 0)]
)
def test_bots_keep_to_the_pace(pace, least, most):
    felt = Felt(options=Options(pace=pace, bots=1))
    felt.sit(2, bot=True)
    felt.bet(1)
    assert least <= bots.due_at(felt.state) - felt.now <= most
