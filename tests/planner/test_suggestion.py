"""The suggested ramp, for runs that are made up so that the right answer is known."""

from itertools import combinations_with_replacement
from math import exp

import pytest

from tables.engine.blackjack.counting.outlook import Outlook
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import NetTally, Run
from tables.engine.blackjack.counting.suggestion import (
    MOST_STEPS,
    Prospect,
    ramp_of,
    step_counts,
    suggest,
)


def run_with(edge_pct, spread=2.2, per_count=0.5):
    """The count is normal, and each point adds the same to the edge."""
    by_count = {}
    for count in range(-30, 31):
        if rounds := round(1e8 * exp(-(((count + 0.5) / spread) ** 2) / 2)):
            net = round(rounds * (edge_pct + per_count * count) / 10)
            by_count[count] = NetTally(rounds, net, rounds * 130 + net**2 // rounds)
    return Run(by_count)


FAIR = run_with(-0.3)


@pytest.mark.parametrize("bankroll", [3000, 3500, 5000])
def test_no_ramp_wins_much_more_within_the_same_risk_and_limits(bankroll):
    prospect, ramp = suggest(FAIR, 8, bankroll, 0.05)
    found, counts = Outlook.of(FAIR, ramp), step_counts(FAIR)
    assert prospect is Prospect.BEATABLE
    assert found.risk_of_ruin(bankroll).value <= 0.05
    every_ramp = combinations_with_replacement(range(1, 9), len(counts))
    others = (Outlook.of(FAIR, ramp_of(zip(counts, bets, strict=True))) for bets in every_ramp)
    best = max(each.win.value for each in others if each.risk_of_ruin(bankroll).value <= 0.05)
    assert found.win.value > 0.93 * best


@pytest.mark.parametrize(("largest", "bankroll"), [(7.5, 1e6), (1000, 1e4), (40, 12), (15, 300)])
def test_bets_rise_with_the_edge_and_keep_within_the_limits_and_the_bankroll(largest, bankroll):
    ramp = suggest(FAIR, largest, bankroll, 0.05).ramp
    bets = [ramp.units_at(count) for count in range(-5, 12)]
    assert bets == sorted(bets)
    assert 1 == ramp.units_at(0) < bets[-1] <= min(largest, bankroll)


def test_a_bankroll_too_small_for_the_risk_gets_the_safest_ramp():
    safest = Outlook.of(FAIR, suggest(FAIR, 12, 100, 0.05).ramp).risk_of_ruin(100).value
    for steps in ("1:12", "2:2,3:3", "2:12", "4:12"):
        assert 0.05 < safest < Outlook.of(FAIR, Ramp.parse(steps)).risk_of_ruin(100).value


@pytest.mark.parametrize(
    ("run", "largest", "bankroll", "prospect"),
    [
        (run_with(-1.8), 15, 1e6, Prospect.UNBEATABLE),
        (FAIR, 1, 1e6, Prospect.UNBEATABLE),
        (Run({0: NetTally(10**8, -4 * 10**6, 130 * 10**8)}), 1000, 1e6, Prospect.UNBEATABLE),
        (FAIR, 15, 2, Prospect.BANKROLL_TOO_SMALL),
    ],
)
def test_a_game_that_cannot_be_beaten_gets_the_smallest_bet(run, largest, bankroll, prospect):
    assert suggest(run, largest, bankroll, 0.05) == (prospect, Ramp())


def test_a_game_that_always_favours_the_player_is_beaten_without_counting():
    run = Run({0: NetTally(10**8, 4 * 10**6, 130 * 10**8)})
    assert suggest(run, 10, 1e6, 0.05) == (Prospect.BEATABLE, Ramp.parse("0:10"))


def test_a_count_that_ranges_widely_still_has_few_steps_to_remember():
    assert 3 < len(step_counts(run_with(-0.3, spread=9, per_count=0.2))) <= MOST_STEPS
