"""All that a strategy chart has to teach, as facts, each with the hands that can ask it.

A cell has a fact for each of its plays: "Double, or else stand" is asked with two cards and with
three. The engine says what is legal and the coach what is right, as they do at a table.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.legal import offers, stands_by_itself
from tables.engine.blackjack.odds.chart import UPCARDS, ChartRow
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.odds.judgement import Judgement, judge
from tables.engine.blackjack.round import Hand, Spot
from tables.engine.cards import DECK, Card
from tables.practice.drills.flash_cards import DrilledGame

Cards = tuple[Card, ...]

STAND_IN = {POINTS[card]: card for card in DECK}  # a card for each number of points
HANDS_PER_TOTAL = 8  # of each number of cards
GAMES_KEPT = 16


class ChartFact(NamedTuple):
    row: ChartRow
    upcard: int
    play: Action
    is_offer: bool = False  # of insurance or early surrender, before the hand's turn

    @classmethod
    def missed_by(cls, chosen: Action, better: Action, row: ChartRow, upcard: int) -> "ChartFact":
        return cls(row, upcard, better, bool({chosen, better} & {Action.INSURE, Action.DECLINE}))

    @property
    def key(self) -> str:
        offer = "offer-" if self.is_offer else ""
        return f"{offer}{self.row.kind}-{self.row.total}-{self.upcard}-{self.play}"


@lru_cache(GAMES_KEPT)
def facts_of(game: DrilledGame) -> dict[ChartFact, list[Cards]]:
    """A hand whose exact cards favour another play than the chart's is used only if no other is."""
    plain: dict[ChartFact, list[Cards]] = defaultdict(list)
    fine_points: dict[ChartFact, list[Cards]] = defaultdict(list)
    for upcard in UPCARDS:
        for cards in _hands(max(game.rules.charlie - 1, 3)):
            for is_offer in (False, True) if len(cards) == 2 else (False,):
                if judged := judgement_of(game, cards, STAND_IN[upcard], is_offer):
                    fact = ChartFact(judged.row, upcard, judged.chart, is_offer)
                    hands = plain if judged.chart is judged.advice.best else fine_points
                    hands[fact].append(cards)
    return fine_points | plain


def judgement_of(game: DrilledGame, cards: Cards, upcard: Card, is_offer: bool) -> Judgement | None:
    """None if a table would not ask."""
    hand = Hand(cards, stake=2)
    spot = Spot(seat=1, player=1, bet=Bet(2), hands=(hand,))
    legal = None
    if is_offer:
        legal = [*offers(game.rules, spot, upcard, stack=2), Action.DECLINE]
        if len(legal) == 1:
            return None
    elif stands_by_itself(game.rules, spot, hand, upcard, stack=2):
        return None
    try:
        return judge(game.analysis, cards, upcard, legal)
    except NoAdvice:  # the shoe has too few of these cards
        return None


@cache
def _hands(most_cards: int) -> list[Cards]:
    """Every two cards, and a spread of the longer hands."""
    hands = list(_holdings(2))
    for count in range(3, most_cards + 1):
        by_total = defaultdict(list)
        for cards in filter(_is_likely, _holdings(count)):
            by_total[score(cards)].append(cards)
        for alike in by_total.values():
            hands += alike[:: -(-len(alike) // HANDS_PER_TOTAL)]
    return hands


def _holdings(count: int) -> Iterator[Cards]:
    for points in combinations_with_replacement(sorted(STAND_IN), count):
        if sum(points) <= 21:
            yield tuple(STAND_IN[each] for each in points)


def _is_likely(cards: Cards) -> bool:
    """Whether anyone would have drawn the last card."""
    total, soft, _ = score(cards[:-1])
    return total <= (18 if soft else 16)
