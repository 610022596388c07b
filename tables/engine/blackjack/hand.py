"""What cards are worth in blackjack."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tables.engine.cards import DECK, Card, Rank

_PICTURES = {Rank.ACE: 1, Rank.JACK: 10, Rank.QUEEN: 10, Rank.KING: 10}

# An ace is listed as 1. `score` counts one of them as 11 where that fits.
POINTS: dict[Card, int] = {card: _PICTURES.get(card.rank) or int(card.rank) for card in DECK}


class Score(NamedTuple):
    total: int
    soft: bool
    natural: bool

    @property
    def bust(self) -> bool:
        return self.total > 21


def score(cards: Sequence[Card], /) -> Score:
    """The best total. Two aces as 11 always bust, so only one is ever tried."""
    return _score(tuple(cards))


@lru_cache(maxsize=4096)  # every view of a table scores all its hands again
def _score(cards: tuple[Card, ...]) -> Score:
    points = [POINTS[card] for card in cards]
    hard = sum(points)
    if hard <= 11 and 1 in points:
        return Score(hard + 10, True, hard == 11 and len(points) == 2)
    return Score(hard, False, False)


def may_be_natural(upcard: Card) -> bool:
    return POINTS[upcard] in (1, 10)


def totals(cards: Sequence[Card]) -> list[int]:
    """Every total that the cards can make, lowest first, busts included."""
    points = [POINTS[card] for card in cards]
    hard = sum(points)
    return [hard + 10 * high_aces for high_aces in range(points.count(1) + 1)]
