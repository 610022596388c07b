"""Suggests a bet ramp from a simulated run. Amounts are in units, the smallest bet being one."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import takewhile
from math import ceil, inf
from statistics import fmean
from typing import NamedTuple

from tables.engine.blackjack.counting.outlook import Outlook
from tables.engine.blackjack.counting.ramp import Ramp, RampStep
from tables.engine.blackjack.counting.run import Run

MOST_STEPS = 8  # that a person is asked to remember
TRIES = 48  # ramps, from flat to the steepest


class Prospect(Enum):
    BEATABLE = auto()
    BANKROLL_TOO_SMALL = auto()  # to cover bets that are large enough to win
    UNBEATABLE = auto()


class Suggestion(NamedTuple):
    prospect: Prospect
    ramp: Ramp  # flat, unless the game can be beaten


def step_counts(run: Run) -> list[int]:
    """Where a ramp may rise: from the first count with the edge, to the last that is common."""
    common = run.folded().by_count
    counts = sorted(common, reverse=True)
    favourable = list(takewhile(lambda count: common[count].mean > 0, counts))
    if not favourable:
        return counts[:1] if len(counts) > 1 else []
    low, high = favourable[-1], favourable[0]
    return list(range(low, high + 1, ceil((high - low + 1) / MOST_STEPS)))


def in_bands(run: Run, starts: Sequence[int]) -> Run:
    """Joins the counts from each start to the next. Lower ones go just below the first."""
    bottom = starts[0] - 1 if starts else 0
    return run.regrouped(lambda count: max((at for at in starts if at <= count), default=bottom))


def ramp_of(bets: Iterable[tuple[int, float]]) -> Ramp:
    """From the units at each of some rising counts. A bet that repeats the last makes no step."""
    steps: list[RampStep] = []
    for count, units in bets:
        if units != (steps[-1].units if steps else 1):
            steps.append(RampStep(count, units))
    return Ramp(tuple(steps))


def suggest(run: Run, largest: float, bankroll: float, risk: float) -> Suggestion:
    """The ramp that wins most within the risk of ruin or, if none is within it, the safest."""
    starts = step_counts(run)
    bands, shape = in_bands(run, starts), _ideal_shape(run, starts)
    winners = _winning_ramps(bands, shape, min(largest, bankroll))
    if not winners:
        with_more_money = largest > bankroll and _winning_ramps(bands, shape, largest)
        prospect = Prospect.BANKROLL_TOO_SMALL if with_more_money else Prospect.UNBEATABLE
        return Suggestion(prospect, Ramp())
    needs = {ramp: outlook.bankroll_for(risk).value for ramp, outlook in winners.items()}
    if safe := [ramp for ramp in winners if needs[ramp] <= bankroll]:
        return Suggestion(Prospect.BEATABLE, max(safe, key=lambda ramp: winners[ramp].win.value))
    return Suggestion(Prospect.BEATABLE, min(needs, key=needs.__getitem__))


def _ideal_shape(run: Run, starts: list[int]) -> dict[int, float]:
    """By each step's count, its edge.

    For any given swing, the bets that win most are in that proportion (Kelly's rule). A line is
    fitted through the counts, or the luck of the run at a rare count would put a kink in the ramp.
    """
    tallies = {
        count: tally for count, tally in run.by_count.items() if starts and count >= starts[0]
    }
    if not tallies:
        return {}
    counts, weights = list(tallies), [tally.rounds for tally in tallies.values()]
    edges = [tally.mean for tally in tallies.values()]
    mean_count, mean_edge = fmean(counts, weights), fmean(edges, weights)
    spread = fmean([(count - mean_count) ** 2 for count in counts], weights)
    rise = fmean([(count - mean_count) * tallies[count].mean for count in counts], weights)
    slope = max(rise / spread, 0) if spread else 0

    def ideal(start: int, end: float) -> float:
        band = [count for count in counts if start <= count < end]
        middle = fmean(band, [tallies[count].rounds for count in band]) if band else start
        return mean_edge + slope * (middle - mean_count)

    return {start: ideal(start, end) for start, end in zip(starts, [*starts[1:], inf], strict=True)}


def _winning_ramps(bands: Run, shape: dict[int, float], largest: float) -> dict[Ramp, Outlook]:
    """Those of this shape, at any scale and kept within the limits, that win beyond doubt."""
    ramps = [Ramp()]
    if positive := [share for share in shape.values() if share > 0]:
        flattest, steepest = 1 / positive[-1], largest / positive[0]
        for number in range(TRIES + 1):
            scale = flattest * (steepest / flattest) ** (number / TRIES)
            bets = (min(max(_round_bet(scale * share), 1), largest) for share in shape.values())
            ramps.append(ramp_of(zip(shape, bets, strict=True)))
    outlooks = {ramp: Outlook.of(bands, ramp) for ramp in dict.fromkeys(ramps)}
    return {ramp: outlook for ramp, outlook in outlooks.items() if outlook.win.low > 0}


def _round_bet(units: float) -> int:
    """Whole units, and fives of them from twenty up."""
    return round(units) if units < 20 else 5 * round(units / 5)
