"""Side bets: each is a scorer over the first cards dealt, and a pay table."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card, Scorer
from tables.engine.poker import three_card
from tables.engine.poker.three_card import ThreeCardHand
from tables.engine.text import Text, msg


class SideBet(StrEnum):
    """Each is named for the rule that offers it."""

    PERFECT_PAIRS = "perfect_pairs"
    TWENTY_ONE_PLUS_THREE = "twenty_one_plus_three"


class Pair(StrEnum):
    PERFECT = "perfect_pair"
    COLOURED = "coloured_pair"
    MIXED = "mixed_pair"
    NONE = "no_pair"


def score_pair(cards: Sequence[Card], /) -> Pair:
    first, second = cards
    if first.rank is not second.rank:
        return Pair.NONE
    if first.suit is second.suit:
        return Pair.PERFECT
    return Pair.COLOURED if first.suit.is_red == second.suit.is_red else Pair.MIXED


class SideGame(NamedTuple):
    title: Text
    card_count: int  # of the player's first two cards and the upcard, in that order
    scorer: Scorer[str]
    hands: Collection[str]  # all that the scorer can give
    pays: Mapping[str, int]  # to one; any other hand loses


SIDE_GAMES = {
    SideBet.PERFECT_PAIRS: SideGame(
        # Translators: the name of a side bet.
        msg("Perfect Pairs"),
        2,
        score_pair,
        tuple(Pair),
        {Pair.PERFECT: 25, Pair.COLOURED: 12, Pair.MIXED: 6},
    ),
    SideBet.TWENTY_ONE_PLUS_THREE: SideGame(
        # Translators: the name of a side bet.
        msg("21+3"),
        3,
        three_card.score,
        tuple(ThreeCardHand),
        {
            ThreeCardHand.SUITED_TRIPS: 100,
            ThreeCardHand.STRAIGHT_FLUSH: 40,
            ThreeCardHand.TRIPS: 30,
            ThreeCardHand.STRAIGHT: 10,
            ThreeCardHand.FLUSH: 5,
        },
    ),
}

HAND_NAMES: dict[str, Text] = {
    # Translators: in a side bet, two cards of the same rank and suit.
    Pair.PERFECT: msg("Perfect pair"),
    # Translators: in a side bet, two cards of the same rank and colour.
    Pair.COLOURED: msg("Coloured pair"),
    # Translators: in a side bet, a red and a black card of the same rank.
    Pair.MIXED: msg("Mixed pair"),
    Pair.NONE: msg("No pair"),
    # Translators: the poker hand, three cards of the same rank and suit.
    ThreeCardHand.SUITED_TRIPS: msg("Suited trips"),
    # Translators: the poker hand.
    ThreeCardHand.STRAIGHT_FLUSH: msg("Straight flush"),
    # Translators: the poker hand, three of a kind.
    ThreeCardHand.TRIPS: msg("Trips"),
    # Translators: the poker hand.
    ThreeCardHand.STRAIGHT: msg("Straight"),
    # Translators: the poker hand.
    ThreeCardHand.FLUSH: msg("Flush"),
    # Translators: two cards of the same rank.
    ThreeCardHand.PAIR: msg("Pair"),
    # Translators: the poker hand.
    ThreeCardHand.HIGH_CARD: msg("High card"),
}


def offered(rules: Rules) -> list[SideBet]:
    return [side_bet for side_bet in SideBet if getattr(rules, side_bet)]
