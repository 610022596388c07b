"""Work out a table's odds from its rules."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from tables.engine.blackjack.odds.analysis import Analysis, DealerOutcomes, UpcardOdds, odds_rules
from tables.engine.blackjack.odds.chart import UPCARDS, Chart
from tables.engine.blackjack.odds.charting import Column, make_chart
from tables.engine.blackjack.odds.draws import Counts, Floats, Mask, one_card
from tables.engine.blackjack.odds.hands import (
    DEALT,
    DEALT_ORDERS,
    TIE,
    TOTAL,
    Hands,
    play_out,
)
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.odds.side_bets import hand_chances
from tables.engine.blackjack.odds.splits import Split, value_splits
from tables.engine.blackjack.odds.unseen import require_enough
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet

_NATURAL = TOTAL[DEALT] == 21


def analyse(rules: Rules) -> Analysis:
    """The exact odds of these rules. This takes up to a second, so cache the result."""
    return analyse_shoe(rules, fresh_shoe(rules.decks))


def house_edge_pct(rules: Rules, shoe: Sequence[int]) -> float:
    """The edge alone, off the top of any shoe, given as counts by points. Raises `TooFewCards`."""
    return edge_of(solve_upcards(rules, shoe), shoe)


def analyse_shoe(rules: Rules, shoe: Sequence[int]) -> Analysis:
    """All the odds of such a shoe. Its chart is empty if a rank has run out."""
    rules = odds_rules(rules)
    upcards = solve_upcards(rules, shoe)
    mean, mean_square = np.average(
        [upcard.moments() for upcard in upcards.values()],
        weights=[shoe[points - 1] for points in upcards],
        axis=0,
    ).tolist()
    columns = [Column(upcard.hands, upcard.splits) for upcard in upcards.values()]
    return Analysis(
        rules=rules,
        shoe=tuple(shoe),
        house_edge_pct=-100 * mean,
        standard_deviation=sqrt(max(mean_square - mean**2, 0)),
        side_chances={bet: hand_chances(bet, rules.decks) for bet in SideBet},
        chart=make_chart(rules, columns) if all(shoe) else Chart({}, {}, {}),
        upcards={points: upcard.odds() for points, upcard in upcards.items()},
    )


def solve_upcards(rules: Rules, shoe: Sequence[int]) -> dict[int, "Upcard"]:
    """Each upcard that the shoe can deal, by points."""
    require_enough(rules, shoe)
    return {
        points: Upcard(rules, np.array(shoe) - one_card(points), points)
        for points in UPCARDS
        if shoe[points - 1]
    }


def edge_of(upcards: dict[int, "Upcard"], shoe: Sequence[int]) -> float:
    won = sum(shoe[points - 1] * upcard.mean() for points, upcard in upcards.items())
    return -100 * won / sum(shoe)


class Upcard:
    """Every first decision against one upcard."""

    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        self.rules = rules
        self.hands = Hands(rules, shoe, upcard)
        self.splits = value_splits(self.hands)

    def mean(self) -> float:
        """A round's average result under the best play."""
        return self._mean(self._first_decisions()[0])

    def moments(self) -> tuple[float, float]:
        """That mean, and the mean square."""
        rules, hands = self.rules, self.hands
        played, no_natural = hands.played[DEALT], hands.no_natural
        value, gives_up, splits = self._first_decisions()

        # These squares count a push as a win or a loss. `_pushed_squares` corrects that below.
        square = np.where(hands.doubles, 4, 1) * played
        saved = 0.75 * (1 if rules.surrender.is_early else no_natural[gives_up])
        square[gives_up] = played[gives_up] - saved
        plays_on = ~_NATURAL & ~gives_up
        for split in splits:
            square[split.row], plays_on[split.row] = split.mean_square(), False

        won, staked = rules.blackjack_pays.odds
        square = np.where(_NATURAL, (won / staked) ** 2 * no_natural, square + (1 - played))
        pushed = self._pushed_squares(DEALT_ORDERS * plays_on.astype(float))
        return self._mean(value), float(hands.dealt @ square) - pushed

    def _first_decisions(self) -> tuple[Floats, Mask, list[Split]]:
        """Each two-card holding's best value, which of them surrender, and the pairs to split."""
        rules, hands = self.rules, self.hands
        value = np.where(hands.doubles, hands.double, hands.hit_or_stand)
        surrender = hands.early_surrender if rules.surrender.is_early else hands.late_surrender
        gives_up = (surrender > value + TIE) & rules.surrender.allows(hands.dealer.upcard)
        value[gives_up] = surrender[gives_up]
        splits = []
        for split in self.splits.values():
            split_value = split.value(rules.double_after_split, rules.max_hands)
            if split_value > value[split.row] + TIE:
                value[split.row] = split_value
                splits.append(split)
        return value, gives_up, splits

    def _mean(self, value: Floats) -> float:
        """The rounds that were left out lose the first bet, unless the player has a natural too."""
        hands = self.hands
        won, staked = self.rules.blackjack_pays.odds
        natural = won / staked * hands.no_natural
        return float(hands.dealt @ np.where(_NATURAL, natural, value - (1 - hands.played[DEALT])))

    def _pushed_squares(self, orders: Floats) -> float:
        """The chance of a push times the square of its bet, over two-card holdings played on."""
        hands = self.hands
        doubled = orders * hands.doubles
        stood, after_doubling = play_out((orders - doubled)[:, None], doubled[:, None], hands.hits)
        pushes = hands.in_order * hands.against_dealer(hands.pushes.astype(float))
        return float(pushes @ (stood + 4 * after_doubling)[:, 0])

    def odds(self) -> UpcardOdds:
        rules, hands = self.rules, self.hands
        # A player who gets a turn knows that any peek found nothing.
        played = np.where(hands.possible & (hands.played > 0), hands.played, np.nan)
        stand_and_hit = np.stack([hands.stand, hands.hit], axis=1) / played[:, None]
        split: dict[int, tuple[float, ...]] = {
            points: tuple(
                pair.value(rules.double_after_split, room) / float(played[pair.row])
                for room in range(2, rules.max_hands + 1)
            )
            for points, pair in self.splits.items()
        }
        return UpcardOdds(
            dealer=DealerOutcomes(*hands.dealer.outcomes(hands.shoe).tolist()),
            stand_and_hit=stand_and_hit.astype("<f4").tobytes(),
            double=tuple((hands.double / played[DEALT]).tolist()),
            split=split,
        )
