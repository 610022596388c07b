"""What a bet ramp wins and risks, from a simulated run. Amounts are in units.

The intervals of the risk, the bankroll and N0 follow from that of the win: a run's other errors are
slight beside it.
"""

from collections.abc import Callable
from math import exp, fsum, inf, log, sqrt
from typing import NamedTuple

from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import Estimate, Run


class Outlook(NamedTuple):
    """The figures of one round."""

    win: Estimate
    variance: float
    average_bet: float  # before any double, split or insurance

    @classmethod
    def of(cls, run: Run, ramp: Ramp) -> "Outlook":
        rounds = run.rounds
        bets = [
            (each.rounds / rounds, ramp.units_at(at), each) for at, each in run.by_count.items()
        ]
        win = fsum(share * bet * each.mean for share, bet, each in bets)
        variance = fsum(
            share * (bet**2 * each.variance + (bet * each.mean - win) ** 2)
            for share, bet, each in bets
        )
        average_bet = fsum(share * bet for share, bet, _ in bets)
        return cls(Estimate.of_mean(win, variance, rounds), variance, average_bet)

    @property
    def edge(self) -> Estimate:
        """The player's, as a share of all that is bet."""
        return self.win.times(1 / self.average_bet)

    def win_in(self, rounds: float) -> Estimate:
        return self.win.times(rounds)

    def deviation_in(self, rounds: float) -> float:
        """The standard deviation of the result of this many rounds."""
        return sqrt(self.variance * rounds)

    def risk_of_ruin(self, bankroll: float) -> Estimate:
        """The chance of ever losing it all, for a player who never stops or resizes the unit."""
        return self._if_winning(
            lambda win: exp(-2 * win * bankroll / self.variance) if self.variance else 0, 1
        )

    def bankroll_for(self, risk: float) -> Estimate:
        """The inverse of `risk_of_ruin`. It is infinite in a losing game."""
        return self._if_winning(lambda win: -log(risk) * self.variance / (2 * win), inf)

    def rounds_to_be_ahead(self) -> Estimate:
        """When the win reaches one standard deviation, known as N0. Infinite in a losing game."""
        return self._if_winning(lambda win: self.variance / win**2, inf)

    def _if_winning(self, figure: Callable[[float], float], otherwise: float) -> Estimate:
        """For a figure that falls as the win rises."""
        value, high, low = (figure(win) if win > 0 else otherwise for win in self.win)
        return Estimate(value, low, high)


def measure_deviation(run: Run, ramp: Ramp, rounds: float) -> Estimate:
    """`Outlook.deviation_in`, with its interval."""
    return run.measure(lambda each: Outlook.of(each, ramp).deviation_in(rounds))


def measure_average_bet(run: Run, ramp: Ramp) -> Estimate:
    return run.measure(lambda each: Outlook.of(each, ramp).average_bet)
