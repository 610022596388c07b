"""What each holding is worth against one upcard, short of splitting.

A value is what a bet pays back, less the bet. Cards are drawn as if the hole card came last,
which changes no chance. Where a dealer's natural takes one bet however the hand is played, a value
leaves out those rounds, as though they scored nothing. Elsewhere they lose every bet.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from tables.engine.blackjack.odds.analysis import natural_takes_one_bet
from tables.engine.blackjack.odds.dealer import DealerDraws, Parts, dealer_showing
from tables.engine.blackjack.odds.draws import Counts, Floats, Mask, chance_in_order, unpack
from tables.engine.blackjack.odds.endings import BUST, NATURAL, OUTCOMES
from tables.engine.blackjack.odds.holdings import ALL_POINTS, ONE_CARD, holding_rows
from tables.engine.blackjack.rules import Rules

CARDS = unpack(holding_rows())
# The row after the last stands for "no such holding", such as a bust.
NOWHERE = len(CARDS)


AFTER_DRAWING = np.array(
    [
        [holding_rows().get(held + card, NOWHERE) for card in ONE_CARD.values()]
        for held in holding_rows()
    ]
)

_HARD_TOTAL = CARDS @ np.array(ALL_POINTS)
SOFT = (CARDS[:, 0] > 0) & (_HARD_TOTAL <= 11)
TOTAL = _HARD_TOTAL + 10 * SOFT

SIZE = CARDS.sum(axis=1)
_FIRST_OF_SIZE = np.searchsorted(SIZE, range(2, 23)).tolist()
BY_SIZE = [slice(start, stop) for start, stop in pairwise(_FIRST_OF_SIZE)]
DEALT = BY_SIZE[0]  # the two-card holdings
DEALT_ORDERS = (CARDS[DEALT] > 0).sum(axis=1)
# In a lopsided shoe two actions can be worth exactly the same. Rounding must not choose for them.
TIE = 1e-12

_PARTS = Parts.of(CARDS)
# Holdings of one kind have as many cards, and fare alike against the dealer.
KIND = SIZE * 32 + TOTAL.clip(min=16)


def by_kind(rows: Counts) -> list[Counts]:
    rows = rows[np.argsort(KIND[rows], kind="stable")]
    return np.split(rows, np.flatnonzero(np.diff(KIND[rows])) + 1) if len(rows) else []


@cache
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
        self.dealer = dealer_showing(rules.dealer_rule, upcard)

        self.payback = _payback(rules.charlie)
        self.pushes = self.payback == 1

        left = shoe - CARDS
        self.possible = (left >= 0).all(axis=1)
        if rules.charlie:
            self.possible &= rules.charlie >= SIZE
        self.draws = DealerDraws(self.dealer, shoe, _PARTS)
        self.no_natural = 1 - self.dealer.natural(left[DEALT])
        self.played = self.chance_played(left)
        self.in_order = chance_in_order(shoe, CARDS)
        self.dealt = DEALT_ORDERS * self.in_order[DEALT]

        next_card = left.clip(min=0) / left.sum(axis=1, keepdims=True).clip(min=1)
        stand = np.append(2 * self.possible - self.against_dealer(2 - self.payback), 0)
        hit, best = np.zeros(NOWHERE), stand.copy()
        self.hits = np.zeros(NOWHERE, dtype=bool)
        may_hit = _may_hit(rules.charlie)
        for rows in reversed(BY_SIZE):
            hit[rows] = (next_card[rows] * best[AFTER_DRAWING[rows]]).sum(axis=1)
            self.hits[rows] = (hit[rows] > stand[rows] + TIE) & may_hit[rows]
            best[rows] = np.where(self.hits[rows], hit[rows], stand[rows])
        one_more = (next_card[DEALT] * stand[AFTER_DRAWING[DEALT]]).sum(axis=1)

        self.stand = stand[:NOWHERE] - self.played
        self.hit = hit - self.played
        self.hit_or_stand = best[DEALT] - self.played[DEALT]
        self.double = 2 * (one_more - self.played[DEALT])
        self.late_surrender = self.no_natural / 2 - self.played[DEALT]
        self.early_surrender = 1 / 2 - self.played[DEALT]
        self.may_double = np.array([t < 21 and rules.double_on.allows(t) for t in TOTAL[DEALT]])
        self.doubles = self.may_double & (self.double > self.hit_or_stand + TIE)

    def against_dealer(self, worth: Floats) -> Floats:
        """Each holding's average over the dealer's outcomes. A bust must be worth nothing."""
        average = np.zeros(NOWHERE)
        for rows in by_kind(np.flatnonzero(self.possible)):
            average[rows] = self.draws.average(rows, worth[rows[0]])
        return average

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
    stood, after_doubling = orders_reaching(kept, hits), orders_reaching(doubled, SIZE == 2)
    stood[hits] = after_doubling[DEALT] = 0
    return stood, after_doubling


def orders_reaching(kept: Floats, hits: Mask) -> Floats:
    """The orders of drawing that come to each holding, whether it is then hit or not."""
    reached = np.zeros((NOWHERE + 1, kept.shape[1]))
    reached[DEALT] = kept
    for rows in BY_SIZE:
        drawing = rows.start + np.flatnonzero(hits[rows] & reached[rows].any(axis=1))
        if not len(drawing):
            break
        orders = reached[drawing]
        for after in AFTER_DRAWING[drawing].T:
            reached[after] += orders
    return reached[:NOWHERE]
