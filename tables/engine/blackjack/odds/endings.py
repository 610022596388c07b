"""Every way in which the dealer's hand can end. It needs no numpy, so a server can use it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.odds.holdings import ACE, ALL_POINTS, ONE_CARD
from tables.engine.blackjack.rule_values import DealerRule

# Outcomes 0 to 4 are the totals 17 to 21, as in `DealerOutcomes`.
NATURAL, BUST = 5, 6
OUTCOMES = 7
NO_CARDS = 7  # not an outcome of the hand: the dealer had to draw, and no card was left


def dealer_endings(
    rule: DealerRule, upcard: int, next_card: Callable[[int], Sequence[float]]
) -> Iterator[tuple[int, int, float]]:
    """The packed cards drawn, the outcome and the weight of each ending.

    `next_card` takes the packed cards drawn so far, and gives a weight to each number of points.
    If those are chances, so is an ending's weight. If they are all 1, it counts the orders.
    """
    hands = {(0, upcard, upcard == ACE): 1.0}
    while hands:
        longer: dict[tuple[int, int, bool], float] = defaultdict(float)
        for (drawn, hard, has_ace), weight in hands.items():
            soft = has_ace and hard <= 11
            total = hard + 10 if soft else hard
            if total > 21:
                yield drawn, BUST, weight
            elif not dealer_draws(rule, total, soft):
                is_natural = total == 21 and drawn in ONE_CARD.values()
                yield drawn, NATURAL if is_natural else total - 17, weight
            elif any(weights := next_card(drawn)):
                for points, each in zip(ALL_POINTS, weights, strict=True):
                    if each:
                        hand = drawn + ONE_CARD[points], hard + points, has_ace or points == ACE
                        longer[hand] += weight * each
            else:
                yield drawn, NO_CARDS, weight
        hands = longer
