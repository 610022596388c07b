"""Where everything goes on a shoe's chart: the edges as lines, and the bets as bars below them."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple

from tables.practice.counting.review import Point

# In the units of the template's viewBox.
LEFT, RIGHT = 36, 356
EDGE_TOP, EDGE_BOTTOM = 8, 128
BET_TOP, BET_BOTTOM = 146, 190
WIDEST_BAR = 14
MOST_GRID_LINES = 6


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    favourable: bool


class ReviewChart(NamedTuple):
    grid: list[tuple[float, int]]  # each line's height and edge
    zero: float
    exact: str  # an SVG path
    estimate: str
    bars: list[Bar]
    planned: str  # a mark across each bar, at the ramp's bet
    largest_bet: int


def chart_of(points: Sequence[Point]) -> ReviewChart:
    edges = [edge for p in points for edge in (p.exact, p.estimate) if edge is not None]
    least, most = min([-1, *edges]), max([1, *edges])
    step = ceil((most - least) / (MOST_GRID_LINES - 1))
    low, high = floor(least / step) * step, ceil(most / step) * step
    planned = {place: point.judged.planned for place, point in enumerate(points) if point.judged}
    slot = (RIGHT - LEFT) / len(points)
    largest = max([*(point.bet for point in points), *planned.values()])

    def x(place: int) -> float:
        return round(LEFT + (place + 0.5) * slot, 1)

    def y(edge: float) -> float:
        return round(EDGE_TOP + (high - edge) / (high - low) * (EDGE_BOTTOM - EDGE_TOP), 1)

    def line(edge_of: Callable[[Point], float | None]) -> str:
        """It breaks where a figure is missing. One on its own is a dot."""
        path, joined = [], False
        for place, edge in enumerate(map(edge_of, points)):
            if edge is not None:
                path.append(f"L{x(place)} {y(edge)}" if joined else f"M{x(place)} {y(edge)}h0")
            joined = edge is not None
        return "".join(path)

    def height_of(bet: int) -> float:
        return max(bet / largest * (BET_BOTTOM - BET_TOP), 1)

    def mark(place: int, bet: int) -> str:
        width = min(slot, 1.5 * WIDEST_BAR)
        return f"M{x(place) - width / 2:.1f} {BET_BOTTOM - height_of(bet):.1f}h{width:.1f}"

    def bar(place: int, point: Point) -> Bar:
        width = min(slot * 0.75, WIDEST_BAR)
        height = height_of(point.bet)
        return Bar(x(place) - width / 2, BET_BOTTOM - height, width, height, point.edge > 0)

    return ReviewChart(
        grid=[(y(edge), edge) for edge in range(low, high + 1, step)],
        zero=y(0),
        exact=line(lambda point: point.exact),
        estimate=line(lambda point: point.estimate),
        bars=[bar(place, point) for place, point in enumerate(points)],
        planned="".join(mark(*each) for each in planned.items()),
        largest_bet=largest,
    )
