import numpy as np
import pytest

from tables.practice.planner.trip import BOTTOM, TOP, Trip


@pytest.mark.parametrize("trip", [Trip(20, 300, 20, 1500), Trip(-40, 200, 10, 900)])
def test_a_trips_chances_are_those_of_trips_that_are_played_out(trip):
    steps = 1000
    hours = trip.hours / steps
    moves = np.random.default_rng(1).normal(
        trip.hourly_win * hours, trip.hourly_swing * hours**0.5, (4000, steps)
    )
    paths = moves.cumsum(axis=1)
    ruined = paths.min(axis=1) <= -trip.bankroll
    ends = np.where(ruined, -trip.bankroll, paths[:, -1])
    assert trip.chance_of_ruin == pytest.approx(ruined.mean(), abs=0.025)
    assert trip.chance_of_loss == pytest.approx((ends < 0).mean(), abs=0.025)
    for span, share in ((trip.likely, 2 / 3), (trip.wide, 0.95)):
        assert ((span.low <= ends) & (ends <= span.high)).mean() >= share - 0.04
        assert (ends > span.high).mean() == pytest.approx((1 - share) / 2, abs=0.025)


@pytest.mark.parametrize(
    "trip", [Trip(-5e4, 1e5, 10_000, 10**7), Trip(-0.004, 1.1, 1, 1), Trip(9e6, 2e7, 10_000, 5)]
)
def test_the_wildest_trips_have_a_chart_and_chances(trip):
    assert 0 <= trip.chance_of_ruin <= trip.chance_of_loss <= 1 + 1e-9
    assert all(TOP <= height <= BOTTOM for height, _ in trip.chart.grid)
    assert 2 <= len(trip.chart.grid) <= 9
