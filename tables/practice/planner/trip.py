"""The range of a trip's results, which over many rounds are close to normal, and its chart."""

from math import ceil, erfc, exp, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

from tables.stats.balance_chart import round_step

# In the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 54, 354, 8, 172
POINTS = 20
HALVINGS = 14
NEGLIGIBLE = 1e-4  # a chance of ruin that moves no result
_LARGEST_EXPONENT = 700  # that a float can take


class Span(NamedTuple):
    low: float
    high: float


# Shares of all trips.
MIDDLE, LIKELY, WIDE = 0.5, Span(1 / 6, 5 / 6), Span(0.025, 0.975)


class TripChart(NamedTuple):
    grid: list[tuple[float, int]]  # each line's height and amount
    wide: str  # an SVG path
    likely: str
    typical: str
    ruin: float | None  # the height of the bankroll's loss, if the chart reaches it


class Trip(NamedTuple):
    hourly_win: float
    hourly_swing: float
    hours: float
    bankroll: int

    def result(self, share: float) -> float:
        """The amount that this share of trips end at or below."""
        high = self.hourly_win * self.hours + NormalDist().inv_cdf(share) * self._deviation
        low = float(-self.bankroll)
        if self.chance_of_ruin >= share:
            return low
        if self.chance_of_ruin < NEGLIGIBLE:
            return high
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if self._chance_at_most(middle) < share else (low, middle)
        return high

    @property
    def typical(self) -> float:
        return self.result(MIDDLE)

    @property
    def likely(self) -> Span:
        return Span(*map(self.result, LIKELY))

    @property
    def wide(self) -> Span:
        return Span(*map(self.result, WIDE))

    @property
    def chance_of_ruin(self) -> float:
        """At any moment of the trip."""
        return self._chance_at_most(-self.bankroll)

    @property
    def chance_of_loss(self) -> float:
        return self._chance_at_most(0)

    @property
    def _deviation(self) -> float:
        return self.hourly_swing * sqrt(self.hours)

    def _chance_at_most(self, amount: float) -> float:
        """Whoever is ruined stops, even if playing on would have ended above this amount.

        The chance of that comes from the reflection principle, for a random walk with a drift.
        """
        win, scale = self.hourly_win * self.hours, self._deviation * sqrt(2)
        drift = min(-2 * self.hourly_win * self.bankroll / self.hourly_swing**2, _LARGEST_EXPONENT)
        stopped = exp(drift) * erfc((amount + 2 * self.bankroll - win) / scale)
        return (erfc((win - amount) / scale) + stopped) / 2

    @property
    def chart(self) -> TripChart:
        # The range opens fastest at the start, so the points are closest there.
        parts = [(number / POINTS) ** 2 for number in range(1, POINTS + 1)]
        so_far = [self._replace(hours=self.hours * part) for part in parts]
        results = {
            share: [0, *(trip.result(share) for trip in so_far)]
            for share in (*WIDE, *LIKELY, MIDDLE)
        }
        least, most = min(results[WIDE.low]), max(results[WIDE.high])
        step = round_step(most - least)
        low, high = floor(least / step) * step, ceil(most / step) * step

        def y(amount: float) -> float:
            return round(TOP + (high - amount) / (high - low) * (BOTTOM - TOP), 1)

        def line(share: float) -> list[str]:
            points = zip([0, *parts], results[share], strict=True)
            return [f"{LEFT + part * (RIGHT - LEFT):.1f} {y(amount)}" for part, amount in points]

        def band(shares: Span) -> str:
            return "M" + "L".join([*line(shares.high), *reversed(line(shares.low))]) + "z"

        return TripChart(
            grid=[(y(amount), amount) for amount in range(low, high + 1, step)],
            wide=band(WIDE),
            likely=band(LIKELY),
            typical="M" + "L".join(line(MIDDLE)),
            ruin=y(-self.bankroll) if low <= -self.bankroll else None,
        )
