"""What the count does to the edge, and to every action with every hand.

Taking one card from the shoe has an effect on each. Fitting those effects to a system's tags by
least squares gives a slope. A rich shoe and a poor one then show how much the line bends.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analyser import analyse, edge_of, solve_upcards
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.odds.draws import Counts, Floats, chance_in_order, one_card
from tables.engine.blackjack.odds.hands import (
    CARDS,
    DEALT_ORDERS,
    SIZE,
    TOTAL,
    orders_reaching,
)
from tables.engine.blackjack.odds.holdings import ALL_POINTS, fresh_shoe, points_name
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK, Card

LONGEST_HAND = 4  # longer ones are too rare to move an index
CARD = {points: Card(f"{points_name(points)}S") for points in ALL_POINTS}
# The bend is measured on this many decks, since whole cards are too coarse in fewer. Each rank
# changes by this share of itself for each standard deviation in its tag: a Hi-Lo count of 7.
BEND_DECKS = 6
BEND_SHARE = 0.15


class StartingHand(NamedTuple):
    cards: list[Card]
    chance: float  # that a round comes to it, against this upcard
    left: Counts


class Effects:
    """A fresh shoe's analysis, and ten more that each lack a card, and two for each system."""

    def __init__(self, rules: Rules, tags: Floats) -> None:
        """`tags` has a row for each system."""
        self.fresh = analyse(rules)
        self.shoe = np.array(self.fresh.shoe)
        self._tags = tags
        self._neutral = tags @ self.shoe / self.shoe.sum()
        self._lacking = [self._analyse(self.shoe - one_card(points)) for points in ALL_POINTS]
        edges = np.array([analysis.house_edge_pct for analysis in self._lacking])
        self.on_edge = edges - self.fresh.house_edge_pct

        level = np.array(fresh_shoe(BEND_DECKS))
        centred = tags - self._neutral[:, None]
        deviations = np.sqrt(centred**2 @ level / level.sum())
        tilts = np.round(BEND_SHARE * level * centred / deviations[:, None]).astype(int)
        self._level = self.fresh if rules.decks == BEND_DECKS else self._analyse(level)
        self._tilted = [[self._analyse(level + way * tilt) for way in (1, -1)] for tilt in tilts]
        self._tilt_counts = (centred * tilts).sum(axis=1) / BEND_DECKS

    def _analyse(self, counts: Counts) -> Analysis:
        """Only the edge and the hands' values are this shoe's."""
        shoe = tuple(counts.tolist())
        upcards = solve_upcards(self.fresh.rules, shoe)
        odds = {points: upcard.odds() for points, upcard in upcards.items()}
        return replace(self.fresh, shoe=shoe, upcards=odds, house_edge_pct=edge_of(upcards, shoe))

    def holdings(self, upcard: int) -> Iterator[StartingHand]:
        """The hands on which the coach's play comes to a decision, without splitting."""
        shoe = self.shoe - one_card(upcard)
        chances = chance_in_order(shoe, CARDS) * self.shoe[upcard - 1] / self.shoe.sum()
        # A Charlie's plays depend on the number of cards, so its indices are for two.
        longest = 2 if self.fresh.rules.charlie else LONGEST_HAND
        rows = np.flatnonzero((longest >= SIZE) & (TOTAL < 21) & (chances > 0))
        cards = {row: [CARD[p] for p in np.repeat(ALL_POINTS, CARDS[row])] for row in rows}
        hits = np.zeros(len(CARDS), dtype=bool)
        hits[rows] = [advise(self.fresh, cards[r], CARD[upcard]).best is Action.HIT for r in rows]
        orders = orders_reaching(DEALT_ORDERS[:, None].astype(float), hits)
        for row in rows[orders[rows, 0] > 0]:
            yield StartingHand(cards[row], float(orders[row, 0] * chances[row]), shoe - CARDS[row])

    def curves(self, holding: StartingHand, upcard: int, legal: Sequence[Action]) -> Floats:
        """By system and action, the coefficients of 1, the true count and its square."""

        def values(analysis: Analysis) -> list[float]:
            found = advise(analysis, holding.cards, CARD[upcard], legal).values
            return [found[action] for action in legal]

        fresh = values(self.fresh)
        lacking = [
            values(analysis) if left else fresh
            for analysis, left in zip(self._lacking, holding.left, strict=True)
        ]
        slope = self._slopes(np.array(lacking) - fresh, holding.left)
        tilted = np.array([[values(analysis) for analysis in pair] for pair in self._tilted])
        bend = (tilted.mean(axis=1) - values(self._level)) / self._tilt_counts[:, None] ** 2
        # The hand and the upcard are counted too, so the fresh values are not at a count of 0.
        at = len(DECK) * (self._neutral - self._tags @ holding.left / holding.left.sum())[:, None]
        return np.stack([fresh - slope * at + bend * at**2, slope - 2 * bend * at, bend], axis=-1)

    def edge_slopes(self) -> Floats:
        return self._slopes(self.on_edge[:, None], self.shoe)[:, 0]

    def _slopes(self, effects: Floats, left: Counts) -> Floats:
        centred = self._tags - (self._tags @ left / left.sum())[:, None]
        per_tag = (centred * left) @ effects / (centred**2 @ left)[:, None]
        slopes: Floats = per_tag * (left.sum() - 1) / len(DECK)
        return slopes
