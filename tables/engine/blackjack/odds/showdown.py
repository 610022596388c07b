"""The exact chance of each end to the dealer's hand, once every player has acted.

Nothing here is given the hole card, the burn card or the order of the shoe.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.endings import NATURAL, dealer_endings
from tables.engine.blackjack.odds.holdings import ALL_POINTS, COUNT_BITS
from tables.engine.blackjack.rule_values import DealerRule
from tables.engine.cards import Card


class KnownCards(NamedTuple):
    """What anyone who has watched this shoe from its shuffle knows of it."""

    full_shoe: tuple[Card, ...]  # in any order
    discards: tuple[Card, ...]  # of earlier rounds, without the burn card
    this_round: tuple[Card | None, ...]  # in dealing order; None is the hole card
    upcard: Card
    peeked: bool  # and found no natural


@lru_cache(maxsize=64)  # a board is drawn again after each of the dealer's cards
def dealer_chances(rule: DealerRule, shown: KnownCards) -> dict[int, float]:
    """By outcome, for those that are possible, if the dealer plays the hand out."""
    off_table = Counter(shown.full_shoe) - Counter(filter(None, shown.this_round))
    unseen = off_table - Counter(shown.discards)
    # The burn card is never dealt from the shoe, but it is reshuffled with the discards.
    room = len(shown.full_shoe) - 1 - len(shown.discards)
    before_reshuffle = room - len(shown.this_round) + (None in shown.this_round)
    first, later = _by_points(unseen.items()), _by_points(off_table.items())
    if len(shown.this_round) > room:
        before_reshuffle = int(None in shown.this_round[:room])
        first = _by_points(_hole_before_reshuffle(shown, room))

    def next_card(drawn: int) -> Sequence[float]:
        counts = [(drawn >> COUNT_BITS * (points - 1)) % 2**COUNT_BITS for points in ALL_POINTS]
        pile = first if sum(counts) < before_reshuffle else later
        left = [max(held - gone, 0) for held, gone in zip(pile, counts, strict=True)]
        size = sum(left) or 1
        return [each / size for each in left]

    chances: dict[int, float] = defaultdict(float)
    for _, outcome, chance in dealer_endings(rule, POINTS[shown.upcard], next_card):
        if not (shown.peeked and outcome == NATURAL):
            chances[outcome] += chance
    in_all = sum(chances.values())
    return {outcome: chances[outcome] / in_all for outcome in sorted(chances)}


def _hole_before_reshuffle(shown: KnownCards, room: int) -> Iterable[tuple[Card, float]]:
    """Weights for a hole card that was dealt before the discards were reshuffled.

    It and the burn card were the last two unseen cards. The burn card went into the discards, so
    each card drawn since makes it likelier that the burn card was one of that kind.
    """
    at_reshuffle = Counter(shown.full_shoe) - Counter(filter(None, shown.this_round[:room]))
    since = Counter(shown.this_round[room:])
    for card, count in (at_reshuffle - Counter(shown.discards)).items():
        yield card, count * (1 - since[card] / at_reshuffle[card])


def _by_points(weights: Iterable[tuple[Card, float]]) -> list[float]:
    by_points = [0.0] * len(ALL_POINTS)
    for card, weight in weights:
        by_points[POINTS[card] - 1] += weight
    return by_points
