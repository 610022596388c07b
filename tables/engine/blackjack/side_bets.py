"""Side bets: each is a scorer over the first cards dealt, and a pay table.

Its rule, its form, its circle on the felt and its odds all follow from its entry in `_GAMES`.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.engine.blackjack.hand import POINTS, score
from tables.engine.cards import Card, Scorer
from tables.engine.poker import three_card
from tables.engine.text import Text, msg, pmsg


class SideHand(NamedTuple):
    name: Text
    pays: int | None = None  # to one, unless the table's `side_pays` differs. None loses.


class SideGame(NamedTuple):
    title: Text
    initials: Text | str  # for its circle on the felt
    about: Text
    card_count: int  # of the player's first two cards and the upcard, in that order
    # The odds assume that the order of the player's two is nothing to it, and that with three
    # cards it compares suits and colours but singles none out. A test checks both.
    scorer: Scorer[str]
    hands: Mapping[str, SideHand]  # all that the scorer can give, best first

    @property
    def usual_pays(self) -> dict[str, int]:
        return {key: hand.pays for key, hand in self.hands.items() if hand.pays}


def score_pair(cards: Sequence[Card], /) -> str:
    first, second = cards
    if first.rank is not second.rank:
        return "no_pair"
    if first.suit is second.suit:
        return "perfect_pair"
    return "coloured_pair" if first.suit.is_red == second.suit.is_red else "mixed_pair"


def score_lucky_lucky(cards: Sequence[Card], /) -> str:
    total = score(cards).total
    if total != 21:
        return f"any_{total}" if total in (19, 20) else "other_total"
    suits = "suited" if len({card.suit for card in cards}) == 1 else "any"
    points = "".join(sorted(str(POINTS[card]) for card in cards))
    return f"{suits}_{points if points in ('777', '678') else 21}"


def score_match(cards: Sequence[Card], /) -> str:
    *own, upcard = cards
    suited = [card.suit is upcard.suit for card in own if card.rank is upcard.rank]
    if not suited:
        return "no_match"
    if len(suited) == 1:
        return "one_suited" if suited[0] else "one_plain"
    return ("two_plain", "suited_and_plain", "two_suited")[sum(suited)]


_GAMES = {
    "perfect_pairs": SideGame(
        # Translators: the name of a side bet.
        title=msg("Perfect Pairs"),
        # Translators: "Perfect Pairs" in a tiny circle. At most 3 letters.
        initials=msg("PP"),
        about=msg("A side bet on the player's first two cards."),
        card_count=2,
        scorer=score_pair,
        hands={
            # Translators: in a side bet, two cards of the same rank and suit.
            "perfect_pair": SideHand(msg("Perfect pair"), 25),
            # Translators: in a side bet, two cards of the same rank and colour.
            "coloured_pair": SideHand(msg("Coloured pair"), 12),
            # Translators: in a side bet, a red and a black card of the same rank.
            "mixed_pair": SideHand(msg("Mixed pair"), 6),
            "no_pair": SideHand(msg("No pair")),
        },
    ),
    "twenty_one_plus_three": SideGame(
        # Translators: the name of a side bet.
        title=msg("21+3"),
        initials="21+3",
        about=msg("A side bet on the player's first two cards and the upcard, as poker."),
        card_count=3,
        scorer=three_card.score,
        hands={
            # Translators: the poker hand, three cards of the same rank and suit.
            "suited_trips": SideHand(msg("Suited trips"), 100),
            # Translators: the poker hand.
            "straight_flush": SideHand(msg("Straight flush"), 40),
            # Translators: the poker hand, three of a kind.
            "trips": SideHand(msg("Trips"), 30),
            # Translators: the poker hand.
            "straight": SideHand(msg("Straight"), 10),
            # Translators: the poker hand.
            "flush": SideHand(msg("Flush"), 5),
            # Translators: two cards of the same rank.
            "pair": SideHand(msg("Pair")),
            # Translators: the poker hand.
            "high_card": SideHand(msg("High card")),
        },
    ),
    "lucky_lucky": SideGame(
        # Translators: the name of a side bet.
        title=msg("Lucky Lucky"),
        # Translators: "Lucky Lucky" in a tiny circle. At most 3 letters.
        initials=msg("LL"),
        about=msg("A side bet on the total of the player's first two cards and the upcard."),
        card_count=3,
        scorer=score_lucky_lucky,
        hands={
            # Translators: in a side bet, three sevens of one suit.
            "suited_777": SideHand(msg("Suited 7-7-7"), 200),
            "suited_678": SideHand(msg("Suited 6-7-8"), 100),
            "any_777": SideHand(msg("7-7-7"), 50),
            "any_678": SideHand(msg("6-7-8"), 30),
            # Translators: in a side bet, three cards of one suit that total 21.
            "suited_21": SideHand(msg("Suited 21"), 15),
            "any_21": SideHand(pmsg("side bet", "Total of 21"), 3),
            "any_20": SideHand(pmsg("side bet", "Total of 20"), 2),
            "any_19": SideHand(pmsg("side bet", "Total of 19"), 2),
            "other_total": SideHand(msg("Not 19, 20 or 21")),
        },
    ),
    "match_the_dealer": SideGame(
        # Translators: the name of a side bet.
        title=msg("Match the Dealer"),
        # Translators: "Match the Dealer" in a tiny circle. At most 3 letters.
        initials=msg("MD"),
        about=msg("A side bet that the player's first two cards match the upcard's rank."),
        card_count=3,
        scorer=score_match,
        hands={
            # Translators: two suited matches: cards with the upcard's rank and suit.
            "two_suited": SideHand(msg("Two suited"), 22),
            # Translators: one match of each kind. A plain one has the upcard's rank, not its suit.
            "suited_and_plain": SideHand(msg("Suited and plain"), 15),
            "one_suited": SideHand(msg("Suited match"), 11),
            # Translators: two plain matches.
            "two_plain": SideHand(msg("Two plain"), 8),
            "one_plain": SideHand(msg("Plain match"), 4),
            # Translators: in a side bet, neither card has the upcard's rank.
            "no_match": SideHand(msg("No match")),
        },
    ),
}

# Each is named for the rule that offers it.
SideBet = StrEnum("SideBet", {name.upper(): name for name in _GAMES})  # type: ignore[misc]
SIDE_GAMES = {SideBet(name): game for name, game in _GAMES.items()}


def offered(rules: object) -> list[SideBet]:
    return [side_bet for side_bet in SIDE_GAMES if getattr(rules, side_bet)]
