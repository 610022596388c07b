"""The exact value of splitting a pair, resplits included.

Each split hand is played as the same cards would be without a split, so its value depends on the
other hands only through their second cards: each either matched the pair or did not. One hand is
valued for every number of matches gone, and the cards that did not match follow by subtraction.
"""

from math import comb

import numpy as np

from tables.engine.blackjack.odds.dealer import NATURAL
from tables.engine.blackjack.odds.draws import Floats, chance_in_order, one_card
from tables.engine.blackjack.odds.hands import CARDS, DEALT, Hands, play_out
from tables.engine.blackjack.odds.holdings import ACE, pair_row


class Split:
    """One pair against one upcard, with doubling after the split and without."""

    def __init__(self, hands: Hands, points: int) -> None:
        rules = hands.rules
        self.row = pair_row(points)
        self._hands = hands
        self._card = one_card(points)
        self._shoe = hands.shoe - 2 * self._card
        self._limit = rules.max_hands if points != ACE or rules.resplit_aces else 2

        # The four columns: without doubling and then with, each for a second card that does not
        # match the pair and then for one that does.
        dealt = np.tile(CARDS[DEALT, points - 1, None] == [1, 2], 2).astype(float)
        doubled = dealt * np.outer(hands.doubles & (points != ACE), [0, 0, 1, 1])
        hits = hands.hits & (points != ACE or rules.hit_split_aces)
        stood, after_doubling = play_out(dealt - doubled, doubled, hits)

        self._starts = np.flatnonzero(dealt.any(axis=1))
        self._bets = (dealt + doubled)[self._starts]
        self._ends = np.flatnonzero((stood + after_doubling).any(axis=1))
        self._stood, self._doubled = stood[self._ends], after_doubling[self._ends]
        self._one_hand = self._value_one_hand().reshape(-1, 2, 2)

    def value(self, double_after_split: bool, room: int) -> float:
        """The value of splitting, in first bets, where the pair may grow to `room` hands."""
        limit = min(room, self._limit)
        one_hand = self._one_hand[:, int(double_after_split)].tolist()

        def hand(matched: int, unmatched: int, may_match: bool) -> float:
            # "Did not match" is "any card" less "matched", once for each such card.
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

        dealer = self._hands.outcomes[self.row].copy()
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

    def _value_one_hand(self) -> Floats:
        """Row n is the chance that n matches come first, times the next hand's value after them."""
        # Up to limit - 2 matches make new hands, and as many cards before them may not match.
        matches = np.arange(2 * (self._limit - 2) + 1)[:, None, None] * self._card

        drawn = CARDS[self._starts] - self._card + matches
        played = self._hands.chance_played((self._shoe - drawn).reshape(-1, len(self._card)))
        chance = chance_in_order(self._shoe, drawn)
        staked = (chance * played.reshape(chance.shape)) @ self._bets

        drawn = CARDS[self._ends] - self._card + matches
        chance = chance_in_order(self._shoe, drawn)
        possible = chance > 0
        outcomes = self._hands.dealer.outcomes(self._shoe - drawn[possible])
        payback = np.zeros_like(chance)
        payback[possible] = (outcomes * self._hands.payback[self._ends[possible.nonzero()[1]]]).sum(
            axis=1
        )
        value: Floats = (chance * payback) @ (self._stood + 2 * self._doubled) - staked
        return value
