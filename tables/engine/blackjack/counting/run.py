"""What a simulation found, for a bet of one unit: plain data, made to be stored.

A bet changes no play, so one run gives the figures for every ramp.
"""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

CONFIDENCE = 0.95
DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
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


class Tally(NamedTuple):
    """Sums over rounds, in tenths of a bet. They are integers, so they add up in any order."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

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
    by_count: dict[int, Tally] = {}

    @property
    def rounds(self) -> int:
        return sum(tally.rounds for tally in self.by_count.values())

    def plus(self, other: "Run") -> "Run":
        return _gathered([*self.by_count.items(), *other.by_count.items()])

    def folded(self, least_share: float = 0.005) -> "Run":
        """For showing. The rare counts at each end are joined, to make this share of the rounds."""
        counts = sorted(self.by_count)
        low, high = (self._reached(way, least_share) for way in (counts, counts[::-1]))
        return _gathered([(min(max(at, low), high), self.by_count[at]) for at in counts])

    def _reached(self, counts: list[int], share: float) -> int:
        wanted = share * self.rounds
        for count in counts:
            if (wanted := wanted - self.by_count[count].rounds) <= 0:
                break
        return count


def _gathered(tallies: list[tuple[int, Tally]]) -> Run:
    by_count: dict[int, Tally] = {}
    for count, tally in sorted(tallies):
        by_count[count] = by_count.get(count, Tally()).plus(tally)
    return Run(by_count)
