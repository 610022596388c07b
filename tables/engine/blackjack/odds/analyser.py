"""Work out a table's odds from its rules."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from tables.engine.blackjack.odds.analysis import Analysis, DealerOutcomes, UpcardOdds, odds_rules
from tables.engine.blackjack.odds.chart import UPCARDS
from tables.engine.blackjack.odds.charting import Column, make_chart
from tables.engine.blackjack.odds.dealer import NATURAL
from tables.engine.blackjack.odds.draws import Counts, Floats, chance_in_order, one_card
from tables.engine.blackjack.odds.hands import (
    CARDS,
    DEALT,
    DEALT_ORDERS,
    TOTAL,
    Hands,
    play_out,
)
from tables.engine.blackjack.odds.holdings import ALL_POINTS, fresh_shoe
from tables.engine.blackjack.odds.side_bets import side_bet_edge_pct, side_bet_variance
from tables.engine.blackjack.odds.splits import Split
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet

_NATURAL = TOTAL[DEALT] == 21


def analyse(rules: Rules) -> Analysis:
    """The exact odds of these rules. This takes up to a second, so cache the result."""
    return analyse_shoe(rules, fresh_shoe(rules.decks))


def analyse_shoe(rules: Rules, shoe: Sequence[int]) -> Analysis:
    """The odds off the top of any shoe that cannot run dry, given as counts by points."""
    rules = odds_rules(rules)
    upcards = {
        points: _Upcard(rules, np.array(shoe) - one_card(points), points)
        for points in UPCARDS
        if shoe[points - 1]
    }
    mean, mean_square = np.average(
        [upcard.moments() for upcard in upcards.values()],
        weights=[shoe[points - 1] for points in upcards],
        axis=0,
    ).tolist()
    return Analysis(
        rules=rules,
        shoe=tuple(shoe),
        house_edge_pct=-100 * mean,
        standard_deviation=sqrt(mean_square - mean**2),
        side_bet_edges_pct={bet: side_bet_edge_pct(bet, rules.decks) for bet in SideBet},
        side_bet_variances={bet: side_bet_variance(bet, rules.decks) for bet in SideBet},
        chart=make_chart(rules, [Column(up.hands, up.splits) for up in upcards.values()]),
        upcards={points: upcard.odds() for points, upcard in upcards.items()},
    )


class _Upcard:
    """Every first decision against one upcard."""

    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        self.rules = rules
        self.hands = Hands(rules, shoe, upcard)
        self.splits = {
            points: Split(self.hands, points)
            for points in ALL_POINTS
            if rules.max_hands > 1 and shoe[points - 1] >= 2
        }

    def moments(self) -> tuple[float, float]:
        """The mean and the mean square of a round's result under the best play."""
        rules, hands = self.rules, self.hands
        played, no_natural = hands.played[DEALT], 1 - hands.outcomes[DEALT, NATURAL]

        # These squares count a push as a win or a loss. `_pushed_squares` corrects that below.
        value = np.where(hands.doubles, hands.double, hands.hit_or_stand)
        square = np.where(hands.doubles, 4, 1) * played
        plays_on = ~_NATURAL
        if rules.surrender.allows(hands.dealer.upcard):
            early = rules.surrender.is_early
            surrender = hands.early_surrender if early else hands.late_surrender
            gives_up = surrender > value
            value[gives_up] = surrender[gives_up]
            square[gives_up] = played[gives_up] - 0.75 * (1 if early else no_natural[gives_up])
            plays_on &= ~gives_up
        for split in self.splits.values():
            split_value = split.value(rules.double_after_split, rules.max_hands)
            if split_value > value[split.row]:
                value[split.row], square[split.row] = split_value, split.mean_square()
                plays_on[split.row] = False

        # The rounds that were left out lose the first bet, unless the player has a natural too.
        won, staked = rules.blackjack_pays.odds
        value = np.where(_NATURAL, won / staked * no_natural, value - (1 - played))
        square = np.where(_NATURAL, (won / staked) ** 2 * no_natural, square + (1 - played))
        pushed = self._pushed_squares(DEALT_ORDERS * plays_on.astype(float))
        return float(hands.dealt @ value), float(hands.dealt @ square) - pushed

    def _pushed_squares(self, orders: Floats) -> float:
        """The chance of a push times the square of its bet, over two-card holdings played on."""
        hands = self.hands
        doubled = orders * hands.doubles
        stood, after_doubling = play_out((orders - doubled)[:, None], doubled[:, None], hands.hits)
        pushes = chance_in_order(hands.shoe, CARDS) * (hands.outcomes * hands.pushes).sum(axis=1)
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
            dealer=DealerOutcomes(*hands.dealer.outcomes(hands.shoe[None])[0].tolist()),
            stand_and_hit=stand_and_hit.astype("<f4").tobytes(),
            double=tuple((hands.double / played[DEALT]).tolist()),
            split=split,
        )
