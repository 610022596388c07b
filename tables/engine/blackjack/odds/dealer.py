"""The chance of each of the dealer's outcomes, for any cards left in the shoe."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tables.engine.blackjack.odds.draws import Counts, Floats, chance_in_order, unpack, ways
from tables.engine.blackjack.odds.endings import BUST, OUTCOMES, dealer_endings
from tables.engine.blackjack.odds.holdings import ACE, ALL_POINTS, COUNT_BITS, TEN
from tables.engine.blackjack.rule_values import DealerRule

# Low and high cards are tabulated apart, since each group has far fewer distinct counts than both.
_LOW, _HIGH = slice(3), slice(3, None)


class Parts(NamedTuple):
    """Sets of cards, each as one of the distinct sets of low cards and one of high."""

    low: Counts
    low_row: Counts
    high: Counts
    high_row: Counts
    sizes: Counts

    @classmethod
    def of(cls, cards: Counts) -> "Parts":
        return cls(*_distinct(cards[:, _LOW]), *_distinct(cards[:, _HIGH]), cards.sum(axis=1))


class Draws(NamedTuple):
    """The dealer's endings, grouped by how many cards they take: of one rank, and in all."""

    of_rank: Counts
    in_all: Counts
    members: Floats  # a row per ending, with 1 in its group's column


class Dealer:
    """Every set of cards that the dealer can draw to one upcard and stand on: its endings.

    Most of the dealer's hands are busts, so it is cheaper to leave those out, and subtract.
    """

    def __init__(self, rule: DealerRule, upcard: int) -> None:
        self.upcard = upcard
        endings = _endings(rule, upcard)
        self._drawn = unpack(drawn for drawn, _ in endings)
        self.parts = Parts.of(self._drawn)
        self.orders = np.array(list(endings.values()), dtype=float)
        self.outcome_of = np.array([outcome for _, outcome in endings])
        self.draws = {points: self._group_by(points) for points in ALL_POINTS}

    def natural(self, shoes: Counts) -> Floats:
        """The chance of a natural from each shoe."""
        if self.upcard not in (ACE, TEN):
            return np.zeros(len(shoes))
        wanted = shoes[:, ACE + TEN - self.upcard - 1]
        chance: Floats = wanted.clip(min=0) / shoes.sum(axis=1).clip(min=1)
        return chance

    def outcomes(self, shoe: Counts) -> Floats:
        """The chance of each outcome from one shoe."""
        endings = self.orders * chance_in_order(shoe, self._drawn)
        chances = np.bincount(self.outcome_of, endings, minlength=OUTCOMES).astype(float)
        chances[BUST] = 1 - chances.sum()
        return chances

    def _group_by(self, points: int) -> Draws:
        groups, group = _distinct(np.stack([self._drawn[:, points - 1], self.parts.sizes], axis=1))
        return Draws(groups[:, 0], groups[:, 1], np.eye(len(groups))[group])


class DealerDraws:
    """How the dealer draws from one shoe, after each of many holdings has left it.

    The chance of an ending is its number of legal orders, times a falling factorial for each number
    of points, over one for the shoe's size. The products are tabulated for the low cards and for
    the high. Both methods take rows of the holdings that have the same number of cards, and what
    each outcome is worth.
    """

    def __init__(self, dealer: Dealer, shoe: Counts, held: Parts) -> None:
        self._dealer, self._held, self._size = dealer, held, int(shoe.sum())
        self._low = _ways_to_draw(shoe[_LOW] - held.low, dealer.parts.low)
        self._high = _ways_to_draw(shoe[_HIGH] - held.high, dealer.parts.high)

    def average(self, rows: Counts, worth: Floats) -> Floats:
        """The average worth after each holding, a bust being worth nothing."""
        parts = self._dealer.parts
        weights = np.zeros((len(parts.low), len(parts.high)))
        weights[parts.low_row, parts.high_row] = self._weights(rows, worth)
        low, high = self._low[self._held.low_row[rows]], self._high[self._held.high_row[rows]]
        average: Floats = np.einsum("rh,rh->r", low @ weights, high)
        return average

    def endings(self, rows: Counts, worth: Floats) -> Floats:
        """The terms of that average, with a column for each ending."""
        low, high = self._by_ending
        terms: Floats = low[self._held.low_row[rows]]
        terms *= high[self._held.high_row[rows]]
        terms *= self._weights(rows, worth)
        return terms

    @cached_property
    def _by_ending(self) -> tuple[Floats, Floats]:
        parts = self._dealer.parts
        return self._low.take(parts.low_row, axis=1), self._high.take(parts.high_row, axis=1)

    def _weights(self, rows: Counts, worth: Floats) -> Floats:
        dealer, left = self._dealer, max(self._size - self._held.sizes[rows[0]], 0)
        draws = np.maximum(ways()[left], 1)[dealer.parts.sizes]
        weights: Floats = dealer.orders * worth[dealer.outcome_of] / draws
        return weights


def _ways_to_draw(stocks: Counts, draws: Counts) -> Floats:
    table = np.ones((len(stocks), len(draws)))
    for stock, drawn in zip(stocks.clip(min=0).T, draws.T, strict=True):
        table *= ways()[stock].take(drawn, axis=1)
    return table


@cache
def dealer_showing(rule: DealerRule, upcard: int) -> Dealer:
    return Dealer(rule, upcard)


def _distinct(counts: Counts) -> tuple[Counts, Counts]:
    """The distinct rows, and where each row is among them."""
    packed = (counts - counts.min(axis=0)) @ 2 ** (COUNT_BITS * np.arange(counts.shape[1]))
    _, first, position = np.unique(packed, return_index=True, return_inverse=True)
    return counts[first], position


def _endings(rule: DealerRule, upcard: int) -> dict[tuple[int, int], float]:
    """How many orders of drawing end in each (packed cards drawn, outcome), busts aside."""
    every_order = dealer_endings(rule, upcard, lambda _: [1] * len(ALL_POINTS))
    return {(drawn, outcome): orders for drawn, outcome, orders in every_order if outcome != BUST}
