"""What a simulation found, for a bet of one unit: plain data, made to be stored.

A bet changes no play, so one run gives the figures for every ramp.
"""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from math import inf, sqrt
from operator import add
from statistics import NormalDist, stdev
from typing import NamedTuple

from msgspec import Struct

CONFIDENCE = 0.95
DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
SAMPLES = 32  # a power of two
_STUDENTS_T = 2.04  # for that confidence and that many samples
TENTHS = 10  # every round's net is a whole number of tenths of its bet


class Estimate(NamedTuple):
    """A measured figure, and its confidence interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, mean: float, variance: float, rounds: int) -> "Estimate":
        margin = DEVIATIONS * sqrt(variance / max(rounds - 1, 1))
        return cls(mean, mean - margin, mean + margin)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, *sorted((self.low * factor, self.high * factor)))


class NetTally(NamedTuple):
    """Sums over rounds, in tenths of a bet. They are integers, so they add up in any order."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def plus(self, other: "NetTally") -> "NetTally":
        return NetTally(*map(add, self, other))

    @property
    def mean(self) -> float:
        return self.net / self.rounds / TENTHS

    @property
    def variance(self) -> float:
        return (self.net_squared * self.rounds - self.net**2) / (self.rounds * TENTHS) ** 2

    @property
    def edge(self) -> Estimate:
        """The player's, as a share of the bet."""
        return Estimate.of_mean(self.mean, self.variance, self.rounds)


class Run(Struct, frozen=True):
    # By the count at which the bet was made, rounded down. It is a true count or, in an unbalanced
    # system, a running count. With no system, every round is at 0.
    by_count: dict[int, NetTally] = {}
    # The same rounds again, split into runs that have no shoe in common.
    samples: tuple["Run", ...] = ()

    @property
    def rounds(self) -> int:
        return sum(tally.rounds for tally in self.by_count.values())

    def plus(self, other: "Run") -> "Run":
        pairs = zip_longest(self.samples, other.samples, fillvalue=Run())
        return Run(
            _added([*self.by_count.items(), *other.by_count.items()]),
            tuple(mine.plus(theirs) for mine, theirs in pairs),
        )

    def measure(self, figure: Callable[["Run"], float], most: float = inf) -> Estimate:
        """A figure from 0 to `most`, with an interval from how much the samples disagree.

        A shoe's count drifts slowly, so its rounds have similar counts and bets. Taking them as
        independent would make the interval of a share or an average bet several times too narrow.
        """
        value, found = figure(self), [figure(each) for each in self.samples if each.by_count]
        margin = _STUDENTS_T * stdev(found) / sqrt(SAMPLES) if len(found) == SAMPLES else inf
        return Estimate(value, max(value - margin, 0), min(value + margin, most))

    def share(self, low: float, high: float) -> Estimate:
        """Of all rounds, those at these counts or between them."""

        def share_in(run: Run) -> float:
            within = (tally for count, tally in run.by_count.items() if low <= count <= high)
            return sum(tally.rounds for tally in within) / run.rounds

        return self.measure(share_in, most=1)

    def regrouped(self, group_of: Callable[[int], int]) -> "Run":
        """With each count's rounds moved to the count that `group_of` gives, and no samples."""
        return Run(_added((group_of(count), tally) for count, tally in self.by_count.items()))

    def folded(self, least_share: float = 0.005) -> "Run":
        """For showing. The rare counts at each end are joined, to make this share of the rounds."""
        counts = sorted(self.by_count)
        low, high = (self._reached(way, least_share) for way in (counts, counts[::-1]))
        return self.regrouped(lambda count: min(max(count, low), high))

    def _reached(self, counts: list[int], share: float) -> int:
        wanted = share * self.rounds
        for count in counts:
            if (wanted := wanted - self.by_count[count].rounds) <= 0:
                break
        return count


def _added(tallies: Iterable[tuple[int, NetTally]]) -> dict[int, NetTally]:
    by_count: dict[int, NetTally] = {}
    for count, tally in sorted(tallies):
        by_count[count] = by_count[count].plus(tally) if count in by_count else tally
    return by_count
