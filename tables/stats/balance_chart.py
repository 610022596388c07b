"""A player's chips, round after round, laid out for an SVG. Positions are percentages."""

from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from tables.chips.models import CHIPS_APART, LedgerEntry
from tables.engine.chips import CHIP, Account
from tables.live.models.timestamps import to_datetime
from tables.stats.models import Career, Milestone

MOST_TICKS = 4  # on each axis, besides the first
MOST_MARKS = 32  # of each kind: closer than this, they would run together on a phone


class Adjustment(StrEnum):
    """Chips that came or went without being won or lost."""

    REFILL = "refill"
    GRANT = "grant"
    TAKEN = "taken"  # back, by an admin


class BalancePoint(NamedTuple):
    rounds: int
    chips: int
    at: datetime


class Row(NamedTuple):
    """A point, and the adjustments since the point before it."""

    point: BalancePoint
    refilled: int
    granted: int
    taken: int  # negative

    @property
    def adjustments(self) -> list[Adjustment]:
        amounts = (self.refilled, self.granted, self.taken)
        return [kind for kind, amount in zip(Adjustment, amounts, strict=True) if amount]


class AdjustmentMark(NamedTuple):
    x: float
    y: float
    kind: Adjustment


class AxisTick(NamedTuple):
    place: float
    value: int
    at: datetime | None = None


class BalanceChart:
    def __init__(self, stats: Career) -> None:
        (joined, start, _), *adjustments = _adjustments(stats.player_id)
        points = [BalancePoint(0, start, joined), *_milestones(stats)]
        if since := [(at, amount) for at, amount, _ in adjustments if at > points[-1].at]:
            chips = stats.chips + sum(amount for _, amount in since)
            points.append(BalancePoint(stats.rounds_in_all, chips, since[-1][0]))

        times = [point.at for point in points]
        amounts: dict[int, Counter[Adjustment]] = defaultdict(Counter)
        self.counts: Counter[Adjustment] = Counter()
        for at, amount, kind in adjustments:
            amounts[bisect_left(times, at, lo=1)][kind] += amount
            self.counts[kind] += 1
        self.rows = [
            Row(point, *(amounts[index][kind] for kind in Adjustment))
            for index, point in enumerate(points)
        ]
        self.refilled = sum(row.refilled for row in self.rows)
        self.granted = sum(row.granted for row in self.rows)
        self.taken = sum(row.taken for row in self.rows)
        self.first, self.last = points[0], points[-1]

        low, high = min(p.chips for p in points), max(p.chips for p in points)
        self._step = CHIP * round_step((high - low) / CHIP)
        self._bottom = low // self._step * self._step
        self._top = max(-(-high // self._step) * self._step, self._bottom + self._step)

    def _x(self, rounds: int) -> float:
        return round(100 * rounds / self.last.rounds, 2)

    def _y(self, chips: int) -> float:
        return round(100 * (self._top - chips) / (self._top - self._bottom), 2)

    def _coordinates(self, point: BalancePoint) -> str:
        return f"{self._x(point.rounds)},{self._y(point.chips)}"

    @property
    def area(self) -> str:
        return f"M0,100 {' '.join(self._coordinates(row.point) for row in self.rows)} 100,100Z"

    @property
    def played_line(self) -> str:
        return self._path(adjusted=False)

    @property
    def adjusted_line(self) -> str:
        """The stretches with an adjustment, which must not look like winnings or losses."""
        return self._path(adjusted=True)

    def _path(self, *, adjusted: bool) -> str:
        moves = [
            f"{'L' if bool(row.adjustments) == adjusted else 'M'}{self._coordinates(row.point)}"
            for row in self.rows[1:]
        ]
        return "".join([f"M{self._coordinates(self.first)}", *moves])

    @property
    def marks(self) -> list[AdjustmentMark]:
        marks: dict[tuple[Adjustment, int], AdjustmentMark] = {}
        for row in self.rows:
            x, y = self._x(row.point.rounds), self._y(row.point.chips)
            for kind in row.adjustments:
                marks.setdefault((kind, int(x * MOST_MARKS / 100)), AdjustmentMark(x, y, kind))
        return list(marks.values())

    @property
    def end(self) -> float:
        return self._y(self.last.chips)

    @property
    def chip_ticks(self) -> list[AxisTick]:
        levels = range(self._bottom, self._top + 1, self._step)
        return [AxisTick(self._y(chips), chips) for chips in levels]

    @property
    def round_ticks(self) -> list[AxisTick]:
        """Rounds are evenly spaced, so that days away take no room. Each new date is shown once."""
        points = [row.point for row in self.rows]
        ticks, day = [], None
        for rounds in range(0, self.last.rounds + 1, round_step(self.last.rounds)):
            at = next(point.at for point in points if point.rounds >= max(rounds, 1))
            ticks.append(AxisTick(self._x(rounds), rounds, None if at.date() == day else at))
            day = at.date()
        return ticks


def _adjustments(player: int) -> list[tuple[datetime, int, Adjustment]]:
    """In order of time, from the starting chips on. Chips that were taken back are negative."""
    ledger = LedgerEntry.objects.filter(player=player).exclude(CHIPS_APART).order_by("at")
    issued = ledger.filter(source=Account.ISSUER.value).values_list("at", "amount", "reason")
    returned = ledger.filter(target=Account.ISSUER.value).values_list("at", "amount")
    given = [
        (at, amount, Adjustment.REFILL if reason == Adjustment.REFILL else Adjustment.GRANT)
        for at, amount, reason in issued
    ]
    taken = [(at, -amount, Adjustment.TAKEN) for at, amount in returned]
    return sorted(given + taken, key=lambda adjustment: adjustment[0])


def _milestones(stats: Career) -> list[BalancePoint]:
    spacing = Milestone.spacing(stats.rounds_in_all)
    kept = Milestone.objects.filter(
        player=stats.player_id, rounds__in=range(spacing, stats.rounds_in_all, spacing)
    )
    rows = [*kept.order_by("rounds").values_list("rounds", "chips", "dealt_at")]
    rows.append((stats.rounds_in_all, stats.chips, stats.dealt_at))
    return [BalancePoint(rounds, chips, to_datetime(dealt_at)) for rounds, chips, dealt_at in rows]


def round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20, 50… that covers the span in a few ticks."""
    steps: list[int] = [digit * 10**power for power in range(18) for digit in (1, 2, 5)]
    return next(step for step in steps if span <= step * MOST_TICKS)
