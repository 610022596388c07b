"""Three-card poker: a second scorer over the same cards."""

from collections.abc import Sequence
from enum import StrEnum

from tables.engine.cards import Card, Rank


class PokerHand(StrEnum):
    SUITED_TRIPS = "suited_trips"
    STRAIGHT_FLUSH = "straight_flush"
    TRIPS = "trips"
    STRAIGHT = "straight"
    FLUSH = "flush"
    PAIR = "pair"
    HIGH_CARD = "high_card"


# The ace is low or high, but a straight does not turn the corner.
_RUN = [Rank.ACE, *Rank]
_STRAIGHTS = {frozenset(_RUN[low : low + 3]) for low in range(len(_RUN) - 2)}


def score(cards: Sequence[Card], /) -> PokerHand:
    if len(cards) != 3:
        raise ValueError(f"A three-card poker hand has three cards, not {len(cards)}.")
    ranks = frozenset(card.rank for card in cards)
    suited = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return PokerHand.SUITED_TRIPS if suited else PokerHand.TRIPS
    if ranks in _STRAIGHTS:
        return PokerHand.STRAIGHT_FLUSH if suited else PokerHand.STRAIGHT
    if suited:
        return PokerHand.FLUSH
    return PokerHand.PAIR if len(ranks) == 2 else PokerHand.HIGH_CARD
