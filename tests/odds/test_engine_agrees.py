"""The game itself against the analyser: every round that a tiny shoe can deal, played as a bot."""

from collections import Counter

import pytest

from tables.engine import Rules, parse_cards
from tables.engine.blackjack import play
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.bots import choose_action
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.odds.analyser import analyse_shoe
from tables.engine.blackjack.round import Round, Spot
from tables.engine.blackjack.step import RoundStep

pytestmark = pytest.mark.slow

BET = 10_00
ORIGINAL = {"hole_card": "none", "natural_takes": "original"}


class Deal:
    """Deals the cards given, then any. It notes each other card that could have come instead."""

    def __init__(self, shoe, start, others):
        self.left, self.start, self.others = Counter(shoe), start, others
        self.cards, self.chance = [], 1

    def draw(self):
        if len(self.cards) < len(self.start):
            card = self.start[len(self.cards)]
        else:
            card, *rest = +self.left
            self.others += [[*self.cards, other] for other in rest]
        self.chance *= self.left[card] / self.left.total()
        self.left[card] -= 1
        self.cards.append(card)
        return card


def play_round(rules, analysis, draw):
    spot = Spot(seat=1, player=1, bet=Bet(BET))
    step = RoundStep(
        rules, Round(number=1, spots={1: spot}, stacks={1: 100 * BET}), draw, lambda event: None
    )
    play.deal(step)
    while not step.result:
        round_, legal = step.round, legal_actions(rules, step.round, 1)
        hands = round_.spots[1].hands
        cards = hands[round_.hand_in_play(1)].cards
        play.decide(step, 1, choose_action(analysis, cards, round_.dealer[0], legal, len(hands)))
    return step.result.seats[0]


@pytest.mark.parametrize(
    ("shoe", "rules", "split_hand"),
    [
        (
            "AS " * 5 + "2S " * 3 + "10S " * 9,
            {"charlie": 5, "hit_split_aces": True, "surrender": "early", "blackjack_pays": "2:1"},
            "5-card Charlie",
        ),
        (
            "AS " * 3 + "3S " * 2 + "8S " * 4 + "10S " * 7,
            {"surrender": "early_no_ace", "dealer_rule": "H17", **ORIGINAL},
            "Only the first bet is lost",
        ),
    ],
)
def test_the_game_pays_exactly_the_house_edge(shoe, rules, split_hand):
    rules, shoe = Rules(max_hands=2, **rules), parse_cards(shoe)
    by_points = Counter(POINTS[card] for card in shoe)
    analysis = analyse_shoe(rules, [by_points[points] for points in range(1, 11)])
    starts, net, split_hands = [[]], 0, set()
    while starts:
        deal = Deal(shoe, starts.pop(), starts)
        seat = play_round(rules, analysis, deal.draw)
        net += deal.chance * seat.net
        split_hands |= {hand.why for hand in seat.hands[1:]}
    assert analysis.house_edge_pct == pytest.approx(-100 * net / BET, abs=1e-9)
    assert split_hand in split_hands
