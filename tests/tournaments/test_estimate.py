"""The form's estimate, against tournaments on a simulated clock at three seconds a move."""

from statistics import mean

import pytest

from tables.engine.table.state import Pace
from tables.engine.tournament import estimate
from tests.support.simulated_tournament import SimulatedTournament


def length_of(cup):
    began = cup.now
    return (cup.start().play_out().now - began) / 1000


@pytest.mark.parametrize(
    ("people", "shape"),
    [
        (25, {}),
        (2, {}),
        (6, {}),
        (8, {"pace": Pace.NORMAL}),
        (12, {"pace": Pace.INSTANT, "final_seats": 3}),
        (60, {"rounds": 4, "final_rounds": 0}),
        (10, {"minutes": 2, "final_rounds": 2}),
        (4, {"rounds": 100}),
        (1, {"bots": 4}),
        (1, {"bots": 3, "pace": Pace.NORMAL}),
        (4, {"bots": 12}),
    ],
)
def test_the_estimate_is_true_to_within_a_quarter(people, shape):
    cups = [SimulatedTournament(people, seed, **shape) for seed in range(2)]
    plan, rules, pace, bots = cups[0].state.plan, cups[0].rules, cups[0].pace, shape.get("bots", 0)
    expected = estimate.seconds(people + bots, plan, rules, pace, bots)
    assert expected == pytest.approx(mean(map(length_of, cups)), rel=0.25)


def test_with_the_defaults_twenty_five_players_have_a_winner_within_a_quarter_of_an_hour():
    assert length_of(SimulatedTournament(25, seed=2)) < 15 * 60
