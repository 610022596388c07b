"""The exact value of splitting a pair, resplits included.

Each split hand is played by its own cards and the upcard, as it would be without a split. Call a
hand's second card a *match* if it has the pair's value. A match starts another hand, until the
table's limit is reached.

1. Every order of the shoe is equally likely. So cards that other hands draw, and about which we
   assume nothing, do not change a hand's expected result. All that matters is what decides the
   number of hands: which of the earlier second cards were matches.

2. Let V(n) be the chance that the next n cards are all matches, times the expected result of one
   hand played after them. It is found exactly, as for an unsplit hand: `_paid` less `_staked`. It
   is kept in two parts, for when that hand's own second card is a match and for when it is not.

3. Let W(m, u) be the same for m matches and u other cards, in any one order. "Not a match" is "any
   card" minus "a match", and by 1 "any card" can be left out. Expanding that for each of the u
   cards (inclusion-exclusion) gives

       W(m, u) = sum over j from 0 to u of (-1)^j C(u, j) V(m + j)

4. After m matches and u other second cards there are 2 + m hands, of which 2 + m - u still need a
   second card. Let T(m, u) be what those are worth, weighted by the chance of getting there.

       T(m, u) = 0                       if no hand is waiting
               = (2 + m - u) W(m, u)     at the limit, where a match is played like any card
               = W'(m, u) + T(m, u + 1) + T(m + 1, u)     otherwise

   W' is the part of W in which the next card is not a match: that hand is played, and the others
   wait as T(m, u + 1). If it is a match, it starts a new hand instead, which is T(m + 1, u).

The split is worth T(0, 0). In `Split.value`, W is `hand` and T is `waiting_hands`.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from tables.engine.blackjack.odds.draws import Counts, Floats, chance_in_order, one_card, ways
from tables.engine.blackjack.odds.endings import NATURAL
from tables.engine.blackjack.odds.hands import CARDS, DEALT, SIZE, Hands, by_kind, play_out
from tables.engine.blackjack.odds.holdings import ACE, ALL_POINTS, pair_row

_MOST_CARDS = 36  # more than a hand and the dealer can draw between them


def value_splits(hands: Hands) -> dict[int, "Split"]:
    """Each pair that can be dealt and split, by points."""
    rules = hands.rules
    pairs = [points for points in ALL_POINTS if rules.max_hands > 1 and hands.shoe[points - 1] > 1]
    if not pairs:
        return {}
    plays = _play_one_hand(hands, [points for points in pairs if points != ACE])
    if ACE in pairs:
        plays |= _play_one_hand(hands, [ACE])
    # What each of the dealer's endings takes from a hand, against the 2 that a bust pays back.
    kinds = by_kind(np.unique(np.concatenate([play.ends for play in plays.values()])))
    losses = np.empty((sum(map(len, kinds)), len(hands.dealer.orders)))
    place, filled = np.zeros(len(CARDS), dtype=int), 0
    for rows in kinds:
        place[rows] = np.arange(filled, filled + len(rows))
        losses[filled : filled + len(rows)] = hands.draws.endings(rows, 2 - hands.payback[rows[0]])
        filled += len(rows)
    return {
        points: Split(hands, points, play, losses[place[play.ends]])
        for points, play in plays.items()
    }


class _Play(NamedTuple):
    """How one split hand goes. Rows of `CARDS`, and for each the orders of drawing in four columns.

    The columns are without doubling and then with, each for a second card that does not match the
    pair and then for one that does.
    """

    starts: Counts
    bets: Floats
    ends: Counts
    stood: Floats
    doubled: Floats


def _play_one_hand(hands: Hands, pairs: list[int]) -> dict[int, _Play]:
    """`pairs` is the aces alone, which have rules of their own, or any of the others."""
    if not pairs:
        return {}
    aces = pairs == [ACE]
    dealt = (CARDS[DEALT][:, np.array(pairs) - 1, None] == [1, 2, 1, 2]).astype(float)
    doubled = dealt * np.outer(hands.doubles & (not aces), [0, 0, 1, 1])[:, None]
    hits = hands.hits & (not aces or hands.rules.hit_split_aces)
    columns = (len(dealt), -1)
    stood, after_doubling = (
        orders.reshape(len(CARDS), len(pairs), 4)
        for orders in play_out((dealt - doubled).reshape(columns), doubled.reshape(columns), hits)
    )
    reached = ((stood + after_doubling).reshape(-1, 4) @ np.ones(4)).reshape(len(CARDS), -1) > 0
    plays = {}
    for index, points in enumerate(pairs):
        starts = np.flatnonzero(CARDS[DEALT, points - 1])
        ends = np.flatnonzero(reached[:, index] & hands.possible)
        bets = dealt[starts, index] + doubled[starts, index]
        plays[points] = _Play(starts, bets, ends, stood[ends, index], after_doubling[ends, index])
    return plays


class Split:
    """One pair against one upcard, with doubling after the split and without."""

    def __init__(self, hands: Hands, points: int, play: _Play, losses: Floats) -> None:
        rules = hands.rules
        self.row = pair_row(points)
        self._hands = hands
        self._points = points
        self._card = one_card(points)
        self._shoe = hands.shoe - 2 * self._card
        self._limit = rules.max_hands if points != ACE or rules.resplit_aces else 2
        self._starts, self._bets, self._ends, self._stood, self._doubled = play
        # Up to limit - 2 matches make new hands, and as many cards before them may not match.
        matches = np.arange(2 * (self._limit - 2) + 1)
        # V(n), by n, by doubling after the split, and by whether the hand's second card matches.
        self._one_hand = (self._paid(matches, losses) - self._staked(matches)).reshape(-1, 2, 2)

    def value(self, double_after_split: bool, room: int) -> float:
        """The value of splitting, in first bets, where the pair may grow to `room` hands."""
        limit = min(room, self._limit)
        one_hand = self._one_hand[:, int(double_after_split)].tolist()

        def hand(matched: int, unmatched: int, may_match: bool) -> float:
            return sum(
                (-1) ** more * comb(unmatched, more) * float(other + may_match * pair)
                for more, (other, pair) in enumerate(one_hand[matched : matched + unmatched + 1])
            )

        def waiting_hands(matched: int, unmatched: int) -> float:
            waiting = 2 + matched - unmatched
            if waiting == 0:
                return 0
            if 2 + matched == limit:
                return waiting * hand(matched, unmatched, may_match=True)
            return (
                hand(matched, unmatched, may_match=False)
                + waiting_hands(matched, unmatched + 1)
                + waiting_hands(matched + 1, unmatched)
            )

        return waiting_hands(0, 0)

    def mean_square(self) -> float:
        """The mean square of the result, taking the hands as independent but for the dealer."""
        columns = slice(2, 4) if self._hands.rules.double_after_split else slice(0, 2)
        starts = chance_in_order(self._shoe, CARDS[self._starts] - self._card)
        ends = chance_in_order(self._shoe, CARDS[self._ends] - self._card)
        bet = self._bets[:, columns].sum(axis=1)
        stood = ends * self._stood[:, columns].sum(axis=1)
        doubled = ends * self._doubled[:, columns].sum(axis=1)
        # Both are for one hand, by the dealer's outcome.
        mean = (stood + 2 * doubled) @ self._hands.payback[self._ends] - starts @ bet
        square = starts @ bet**2 - (stood + 4 * doubled) @ self._hands.pushes[self._ends]

        dealer = self._hands.dealer.outcomes(self._shoe)
        dealer[NATURAL] -= 1 - self._hands.played[self.row]
        return sum(
            chance * float(dealer @ (count * square + count * (count - 1) * mean**2))
            for count, chance in self._hand_counts(0, 0)
        )

    def _hand_counts(self, matched: int, unmatched: int) -> list[tuple[int, float]]:
        """The number of hands that each run of second cards ends in, with its chance."""
        if 2 + matched in (self._limit, unmatched):
            return [(2 + matched, 1.0)]
        matches = max(0, int(self._shoe @ self._card) - matched)
        match = matches / (int(self._shoe.sum()) - matched - unmatched)
        return [
            *((n, match * chance) for n, chance in self._hand_counts(matched + 1, unmatched)),
            *((n, (1 - match) * chance) for n, chance in self._hand_counts(matched, unmatched + 1)),
        ]

    def _staked(self, matches: Counts) -> Floats:
        drawn = CARDS[self._starts] + (matches[:, None, None] - 1) * self._card
        played = self._hands.chance_played((self._shoe - drawn).reshape(-1, len(self._card)))
        chance = chance_in_order(self._shoe, drawn)
        staked: Floats = (chance * played.reshape(chance.shape)) @ self._bets
        return staked

    def _paid(self, matches: Counts, losses: Floats) -> Floats:
        """The order of the cards changes no chance, so the pair's other cards are drawn last.

        They then follow an unsplit hand and the dealer's, whose chances every pair shares.
        """
        hands, draws = self._hands, self._hands.dealer.draws[self._points]
        # follow[n, r, k] is the chance of the other half and n matches, once k cards are gone, of
        # which r were of the pair's rank.
        gone, others = np.arange(_MOST_CARDS), matches[:, None] + 1
        of_rank = ways()[(hands.shoe[self._points - 1] - gone).clip(min=0), others]
        in_all = ways()[(hands.shoe.sum() - gone).clip(min=0), others].clip(min=1)
        follow = (of_rank[:, :, None] / in_all[:, None, :]).reshape(len(matches), -1)

        held = CARDS[self._ends, self._points - 1] * _MOST_CARDS + SIZE[self._ends]
        with_dealer = held[:, None] + draws.of_rank * _MOST_CARDS + draws.in_all
        lost = np.einsum("neg,eg->ne", follow.take(with_dealer, axis=1), losses @ draws.members)
        chance = hands.in_order[self._ends] / hands.in_order[self.row]
        paid: Floats = ((2 * follow[:, held] - lost) * chance) @ (self._stood + 2 * self._doubled)
        return paid
