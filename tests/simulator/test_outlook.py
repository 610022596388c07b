from math import inf
from statistics import fmean, pvariance, stdev

import msgspec
import pytest

from tables.engine.blackjack.counting.outlook import Outlook
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import Estimate, NetTally, Run


def run_of(nets_by_count):
    return Run(
        {
            count: NetTally(len(nets), sum(nets), sum(net**2 for net in nets))
            for count, nets in nets_by_count.items()
        }
    )


def test_the_figures_are_those_of_the_rounds_at_their_bets():
    outlook = Outlook.of(run_of({0: [-10, -10, 15], 3: [20, -5]}), Ramp.parse("2:4"))
    won = [-1, -1, 1.5, 8, -2]
    assert outlook.win_in(100).value == pytest.approx(100 * fmean(won))
    assert outlook.win.margin == pytest.approx(1.96 * stdev(won) / 5**0.5, rel=1e-4)
    assert outlook.deviation_in(100) == pytest.approx(10 * pvariance(won) ** 0.5)
    assert outlook.average_bet == pytest.approx(11 / 5)
    assert outlook.edge.value == pytest.approx(sum(won) / 11)


def test_the_risk_of_ruin_is_the_gamblers_ruin_of_a_coin_toss():
    outlook = Outlook.of(run_of({0: [10] * 51_000 + [-10] * 49_000}), Ramp())
    risk = outlook.risk_of_ruin(50)
    assert risk.value == pytest.approx((49 / 51) ** 50, rel=1e-3)
    assert risk.low < risk.value < risk.high
    assert outlook.bankroll_for(risk.value).value == pytest.approx(50)
    rounds = outlook.rounds_to_be_ahead().value
    assert outlook.win_in(rounds).value == pytest.approx(outlook.deviation_in(rounds))


def test_no_bankroll_is_enough_for_a_losing_game():
    losing = Outlook(Estimate(-0.01, -0.03, 0.01), variance=1, average_bet=1)
    assert losing.risk_of_ruin(1000).value == 1
    assert losing.bankroll_for(0.05).value == inf
    assert losing.rounds_to_be_ahead() == (inf, pytest.approx(10_000), inf)


def test_rare_counts_are_folded_into_the_ends():
    run = run_of({-9: [10], -1: [10] * 9, 0: [0] * 80, 1: [10] * 8, 5: [-10], 7: [20]})
    assert run.folded(0.05) == run_of({-1: [10] * 10, 0: [0] * 80, 1: [10] * 8 + [-10, 20]})


def test_a_run_is_stored_whole():
    samples = run_of({-2: [10, -20]}), run_of({3: [15]})
    run = Run(samples[0].plus(samples[1]).by_count, samples)
    assert msgspec.json.decode(msgspec.json.encode(run), type=Run) == run
