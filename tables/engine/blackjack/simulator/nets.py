"""A spot's nets: what it is paid for each way that the dealer's hand can end, in one integer.

Each ending has a byte, which holds tenths of a bet. The eighth byte counts the spot's reasons for
the dealer to draw. Adding two such integers adds all eight, so split hands are settled as one.
"""

from collections.abc import Iterable

from tables.engine.blackjack import payouts, play
from tables.engine.blackjack.counting.run import TENTHS
from tables.engine.blackjack.hand import Score
from tables.engine.blackjack.round import Spot
from tables.engine.blackjack.rules import Rules

BYTE = 8
ENDINGS = (
    *(Score(total, soft=False, natural=False) for total in range(17, 23)),
    Score(21, soft=True, natural=True),
)
ZERO = 128  # each ending's byte starts here, so that a loss borrows nothing from the next
REASONS_SHIFT = BYTE * len(ENDINGS)
# What each reason adds to the eighth byte. Four hands and three splits stay below `MOST_REASONS`.
NATURAL_MATTERS, HAND_TO_BEAT, MOST_REASONS = 1, 8, 40


def _packed(values: Iterable[int]) -> int:
    return sum(value << BYTE * place for place, value in enumerate(values))


NOTHING = _packed(ZERO for _ in ENDINGS)


def ending_shift(dealer: Score) -> int:
    """Where this hand's byte is. A dealer stops below 17 only when the total changes nothing."""
    place = len(ENDINGS) - 1 if dealer.natural else min(max(dealer.total, 17), 22) - 17
    return BYTE * place


def of_hand(rules: Rules, spot: Spot) -> int:
    """What the spot's first hand adds, with any insurance."""
    stakes = [hand.stake for hand in spot.hands]
    nets = [payouts.hand_results(rules, spot, each, TENTHS, stakes)[0].net for each in ENDINGS]
    reasons = NATURAL_MATTERS if play.natural_matters(rules, spot) else 0
    if play.is_to_beat(spot, spot.hands[0]):
        reasons += HAND_TO_BEAT
    return _packed([*nets, reasons]) + _of_insurance(spot)


def of_split(rules: Rules, spot: Spot) -> int:
    """What splitting adds, with any insurance. `spot` has split.

    `of_hand` takes every hand for the first. Where a natural takes only that, this returns a bet.
    """
    refunded = payouts.is_refunded_by_natural(rules, spot)
    nets = [TENTHS if refunded and each.natural else 0 for each in ENDINGS]
    reasons = NATURAL_MATTERS if refunded or spot.insurance else 0
    return _packed([*nets, reasons]) + _of_insurance(spot)


def _of_insurance(spot: Spot) -> int:
    return _packed(payouts.insurance_net(spot.insurance, each) for each in ENDINGS)
