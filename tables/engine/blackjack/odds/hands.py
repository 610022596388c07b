"""What each holding is worth against one upcard, short of splitting.

A value is what a bet pays back, less the bet. Cards are drawn as if the hole card came last,
which changes no chance. Where a dealer's natural takes one bet however the hand is played, a value
leaves out those rounds, as though they scored nothing. Elsewhere they lose every bet.
"""

from itertools import pairwise

import numpy as np

from tables.engine.blackjack.odds.analysis import natural_takes_one_bet
from tables.engine.blackjack.odds.dealer import BUST, NATURAL, OUTCOMES, Dealer
from tables.engine.blackjack.odds.draws import Counts, Floats, Mask, chance_in_order, unpack
from tables.engine.blackjack.odds.holdings import ALL_POINTS, ONE_CARD, holding_rows
from tables.engine.blackjack.rules import Rules

CARDS = unpack(holding_rows())
# The row after the last stands for "no such holding", such as a bust.
NOWHERE = len(CARDS)


def _neighbours(step: int) -> Counts:
    rows = holding_rows()
    return np.array(
        [[rows.get(held + step * card, NOWHERE) for card in ONE_CARD.values()] for held in rows]
    )


AFTER_DRAWING, BEFORE_DRAWING = _neighbours(+1), _neighbours(-1)

_HARD_TOTAL = CARDS @ np.array(ALL_POINTS)
SOFT = (CARDS[:, 0] > 0) & (_HARD_TOTAL <= 11)
TOTAL = _HARD_TOTAL + 10 * SOFT

SIZE = CARDS.sum(axis=1)
_FIRST_OF_SIZE = np.searchsorted(SIZE, range(2, 23)).tolist()
BY_SIZE = [slice(start, stop) for start, stop in pairwise(_FIRST_OF_SIZE)]
DEALT = BY_SIZE[0]  # the two-card holdings
DEALT_ORDERS = (CARDS[DEALT] > 0).sum(axis=1)


def _payback(charlie: int) -> Floats:
    """What standing on each holding returns for a bet of 1, by the dealer's outcome."""
    payback = np.zeros((NOWHERE, OUTCOMES))
    payback[:, :NATURAL] = 1 + np.sign(TOTAL[:, None] - np.arange(17, 22))
    payback[charlie == SIZE, :NATURAL] = 2
    payback[:, BUST] = 2
    return payback


def _may_hit(charlie: int) -> Mask:
    """A Charlie ends a hand. So does 21, unless it is soft and one card short of a Charlie."""
    may_hit: Mask = (TOTAL < 21) | (SOFT & (charlie - 1 == SIZE))
    return may_hit & (charlie > SIZE) if charlie else may_hit


class Hands:
    """The value of standing, hitting, doubling and surrendering, by row of `CARDS`."""

    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        """`shoe` is without the upcard."""
        self.rules = rules
        self.shoe = shoe
        self.dealer = Dealer(rules.dealer_rule, upcard)

        self.payback = _payback(rules.charlie)
        self.pushes = self.payback == 1

        left = shoe - CARDS
        self.possible = (left >= 0).all(axis=1)
        if rules.charlie:
            self.possible &= rules.charlie >= SIZE
        self.outcomes = np.zeros((NOWHERE, OUTCOMES))
        self.outcomes[self.possible] = self.dealer.outcomes(left[self.possible])
        self.played = self.chance_played(left)
        self.dealt = DEALT_ORDERS * chance_in_order(shoe, CARDS[DEALT])

        next_card = left.clip(min=0) / left.sum(axis=1, keepdims=True).clip(min=1)
        stand = np.append((self.outcomes * self.payback).sum(axis=1), 0)
        hit, best = np.zeros(NOWHERE), stand.copy()
        self.hits = np.zeros(NOWHERE, dtype=bool)
        may_hit = _may_hit(rules.charlie)
        for rows in reversed(BY_SIZE):
            hit[rows] = (next_card[rows] * best[AFTER_DRAWING[rows]]).sum(axis=1)
            self.hits[rows] = (hit[rows] > stand[rows]) & may_hit[rows]
            best[rows] = np.where(self.hits[rows], hit[rows], stand[rows])
        one_more = (next_card[DEALT] * stand[AFTER_DRAWING[DEALT]]).sum(axis=1)

        self.stand = stand[:NOWHERE] - self.played
        self.hit = hit - self.played
        self.hit_or_stand = best[DEALT] - self.played[DEALT]
        self.double = 2 * (one_more - self.played[DEALT])
        self.late_surrender = (1 - self.outcomes[DEALT, NATURAL]) / 2 - self.played[DEALT]
        self.early_surrender = 1 / 2 - self.played[DEALT]
        self.may_double = np.array([t < 21 and rules.double_on.allows(t) for t in TOTAL[DEALT]])
        self.doubles = self.may_double & (self.double > self.hit_or_stand)

    def chance_played(self, shoes: Counts) -> Floats:
        """The chance, for each shoe, that the round is not one of those left out."""
        if natural_takes_one_bet(self.rules):
            return 1 - self.dealer.natural(shoes)
        return np.ones(len(shoes))


def play_out(kept: Floats, doubled: Floats, hits: Mask) -> tuple[Floats, Floats]:
    """Count the orders of drawing that end on each holding, for one bet and for two.

    Each column of `kept` and `doubled` counts orders in which two-card holdings are dealt, to be
    hit while `hits` says so or to be doubled. Orders that bust are dropped.
    """
    after_doubling = np.zeros((NOWHERE + 1, doubled.shape[1]))
    after_doubling[DEALT] = doubled
    after_doubling[BY_SIZE[1]] = after_doubling[BEFORE_DRAWING[BY_SIZE[1]]].sum(axis=1)
    after_doubling[DEALT] = 0

    stood, drawing = np.zeros_like(after_doubling), np.zeros_like(after_doubling)
    for rows in BY_SIZE:
        reached = kept if rows is DEALT else drawing.take(BEFORE_DRAWING[rows].T, axis=0).sum(0)
        if not reached.any():
            break
        drawing[rows] = reached * hits[rows, None]
        stood[rows] = reached - drawing[rows]
    return stood[:NOWHERE], after_doubling[:NOWHERE]
