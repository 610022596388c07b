"""What each index gains over the chart, for a given cut and bet ramp."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from math import exp, floor, fsum, sqrt
from operator import mul
from statistics import pstdev

from tables.engine.blackjack.counting.indices import Index, Indices
from tables.engine.blackjack.counting.ramp import Ramp, RampStep
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK

# Someone with no ramp of their own bets a unit for each step that the count adds to their edge.
STEP_PCT = 0.5
SPREAD = 8
MAIN_SHARE = 0.95
NEGLIGIBLE = 0.0005  # a unit in 200,000 rounds

_DEPTHS = [(number + 0.5) / 15 for number in range(15)]  # as shares of the cards that are dealt
_DEVIATIONS = [number / 20 for number in range(-80, 81)]
_DENSITIES = [exp(-(each**2) / 2) for each in _DEVIATIONS]

# In units for each hundred rounds, the most valuable first.
Worths = dict[Index, float]


def usual_ramp(indices: Indices, decks: int) -> Ramp:
    def count_for(units: int) -> int:
        true_count = units * STEP_PCT / indices.points_per_count
        return round(indices.system.playing_halfway(true_count, decks))

    steps = {count_for(units): units for units in range(2, SPREAD + 1)}
    return Ramp(tuple(RampStep(*step) for step in steps.items()))


def by_worth(indices: Indices, rules: Rules, ramp: Ramp | None = None) -> Worths:
    ramp = ramp or usual_ramp(indices, rules.decks)
    counts = _counts(indices.system, rules.decks, rules.penetration, indices.reach)
    stakes = {count: 100 * ramp.units_at(count) for count in counts}

    def worth(index: Index) -> float:
        rises = index.usual is index.below
        gain = sum(
            stakes[count] * sum(map(mul, index.gain, moments))
            for count, moments in counts.items()
            if (count >= index.count) is rises
        )
        return max(gain if rises else -gain, 0.0)

    worths = {index: worth(index) for index in indices.listed(rules)}
    return dict(sorted(worths.items(), key=lambda item: -item[1]))


def worth_anything(worths: Worths) -> Worths:
    return {index: worth for index, worth in worths.items() if worth >= NEGLIGIBLE}


def worth_learning(worths: Worths) -> Worths:
    """The fewest that together earn `MAIN_SHARE` of what they all do."""
    useful = list(worth_anything(worths).items())
    earned = list(accumulate(worth for _, worth in useful))
    return dict(useful[: bisect_left(earned, MAIN_SHARE * sum(worths.values())) + 1])


@lru_cache(32)
def _counts(system: System, decks: int, cut: float, reach: float) -> dict[int, list[float]]:
    """By the count that is played, its chance times 1, the true count and the true count squared.

    The true count is close to normal, and spreads as the shoe is dealt.
    """
    tags = [
        tag for tag, cards in zip(system.tags, fresh_shoe(1), strict=True) for _ in range(cards)
    ]
    deviation, whole = pstdev(tags), fsum(_DENSITIES) * len(_DEPTHS)
    pivot, balanced = system.pivot, system.balanced
    found: dict[int, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for depth in (share * cut for share in _DEPTHS):
        spread = len(DECK) * deviation * sqrt(depth / (1 - depth) / (decks * len(DECK) - 1))
        for deviations, density in zip(_DEVIATIONS, _DENSITIES, strict=True):
            true = spread * deviations
            running = pivot + (true - pivot) * decks * (1 - depth)
            moments = found[floor(true) if balanced else round(running)]
            for power in range(len(moments)):
                moments[power] += density / whole * min(max(true, -reach), reach) ** power
    return dict(found)
