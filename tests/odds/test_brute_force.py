"""The analyser against every way that a round can go from a tiny shoe, with the coach playing.

The rounds here are dealt as at the table: the hole card first, and each split hand played out
before the next gets its second card. They share no arithmetic with the analyser.
"""

from functools import cache
from math import sqrt

import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analyser import analyse_shoe, house_edge_pct
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card

CARD = {points: Card("AS" if points == 1 else f"{points}S") for points in range(1, 11)}
DOUBLES = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}
PAYS = {"3:2": 1.5, "6:5": 1.2, "7:5": 1.4, "1:1": 1, "2:1": 2}
CHARLIE = 0  # in place of a total
OFFER = (Action.SURRENDER, Action.DECLINE)


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def draws(shoe):
    """Each card that can come next, with its chance and the shoe that it leaves."""
    assert shoe, "the shoe ran dry"
    for card in set(shoe):
        at = shoe.index(card)
        yield card, shoe.count(card) / len(shoe), shoe[:at] + shoe[at + 1 :]


def average(branches):
    """Every result here is a pair: the mean of the chips won, and the mean of their square."""
    mean = square = 0
    for chance, result in branches:
        mean += chance * result[0]
        square += chance * result[1]
    return mean, square


def certain(net):
    return net, net**2


@cache
def finish(rule, shoe, dealer):
    """The chance of each way that the dealer's hand can end."""
    made = total(dealer)
    soft_17 = made == 17 and sum(dealer) == 7
    if made >= 17 and not (soft_17 and rule == "H17"):
        return {"natural" if made == 21 and len(dealer) == 2 else min(made, 22): 1}
    ends = {}
    for card, chance, left in draws(shoe):
        for end, then in finish(rule, left, tuple(sorted((*dealer, card)))).items():
            ends[end] = ends.get(end, 0) + chance * then
    return ends


@pytest.fixture(scope="module", autouse=True)
def _free_memory():
    yield
    finish.cache_clear()


class BruteForce:
    def __init__(self, rules, shoe, always_resplit=False):
        self.rules = rules
        self.always_resplit = always_resplit
        self.shoe = tuple(sorted(shoe))
        self.analysis = analyse_shoe(rules, [shoe.count(points) for points in range(1, 11)])
        self.turn, self.settle, self.choice = (
            cache(self.turn),
            cache(self.settle),
            cache(self.choice),
        )

    def openings(self):
        for first, chance_1, shoe_1 in draws(self.shoe):
            for upcard, chance_2, shoe_2 in draws(shoe_1):
                for second, chance_3, shoe in draws(shoe_2):
                    yield chance_1 * chance_2 * chance_3, shoe, upcard, (first, second)

    def peeks(self, shoe, upcard):
        """The dealer's cards as the turn begins, with their chance and the shoe left."""
        if self.rules.hole_card == "none":
            return [((upcard,), 1, shoe)]
        return [((upcard, hole), chance, left) for hole, chance, left in draws(shoe)]

    def may_surrender(self, upcard):
        return self.rules.surrender in ("late", "early") or (
            self.rules.surrender == "early_no_ace" and upcard != 1
        )

    def offer(self, upcard, cards):
        """The coach's advice on surrendering before the peek, if the hand is asked."""
        early = self.rules.surrender.startswith("early") and self.may_surrender(upcard)
        if early and self.rules.hole_card == "peek" and upcard in (1, 10) and total(cards) < 21:
            return advise(self.analysis, [CARD[card] for card in cards], CARD[upcard], OFFER)
        return None

    def round(self, shoe, upcard, cards):
        offer = self.offer(upcard, cards)
        if offer and offer.best is Action.SURRENDER:
            return certain(-0.5)
        return self.play_on(shoe, upcard, cards)

    def play_on(self, shoe, upcard, cards):
        return average(
            (chance, self.after_peek(left, dealer, cards))
            for dealer, chance, left in self.peeks(shoe, upcard)
        )

    def after_peek(self, shoe, dealer, cards):
        if total(cards) == 21:
            return self.settle(shoe, dealer, (("natural", 1),))
        return certain(-1) if total(dealer) == 21 else self.turn(shoe, dealer, (), cards, ())

    def value(self, shoe, upcard, cards, action):
        """The mean result of a first decision, among the rounds in which there is one."""
        turns = [peek for peek in self.peeks(shoe, upcard) if total(peek[0]) != 21]
        won, _ = average(
            (chance, self.act(action, left, dealer, (), cards, ()))
            for dealer, chance, left in turns
        )
        return won / sum(chance for _, chance, _ in turns)

    def legal(self, upcard, cards, hands, aces):
        rules, two = self.rules, len(cards) == 2
        may_double = not aces and (hands == 1 or rules.double_after_split)
        may_split = hands < rules.max_hands and (not aces or rules.resplit_aces)
        allowed = {
            Action.STAND: True,
            Action.HIT: not aces or rules.hit_split_aces,
            Action.DOUBLE: two and may_double and total(cards) in DOUBLES[rules.double_on],
            Action.SPLIT: two and may_split and cards[0] == cards[1],
            Action.SURRENDER: two and hands == 1 and self.may_surrender(upcard),
        }
        return [action for action in allowed if allowed[action]]

    def advice(self, upcard, cards, hands):
        legal = self.legal(upcard, cards, hands, aces=hands > 1 and cards[0] == 1)
        return advise(self.analysis, [CARD[card] for card in cards], CARD[upcard], legal, hands)

    def choice(self, upcard, cards, hands):
        one_short = len(cards) + 1 == self.rules.charlie and sum(cards) == 11
        if len(cards) == self.rules.charlie or (total(cards) >= 21 and not one_short):
            return Action.STAND
        advice = self.advice(upcard, cards, hands)
        resplits = self.always_resplit and hands > 1 and Action.SPLIT in advice.values
        return Action.SPLIT if resplits else advice.best

    def turn(self, shoe, dealer, done, cards, waiting):
        hands = len(done) + 1 + len(waiting)
        action = Action.HIT if len(cards) == 1 else self.choice(dealer[0], cards, hands)
        return self.act(action, shoe, dealer, done, cards, waiting)

    def act(self, action, shoe, dealer, done, cards, waiting):
        def end(shoe, hand, bet):
            finished = tuple(sorted([*done, (hand, bet)]))
            if waiting:
                return self.turn(shoe, dealer, finished, waiting[:1], waiting[1:])
            return self.settle(shoe, dealer, finished)

        def counted(cards):
            if len(cards) == self.rules.charlie and total(cards) <= 21:
                return CHARLIE
            # Totals that always fare alike are merged, to keep the search small.
            return min(max(total(cards), 16), 22)

        match action:
            case Action.STAND:
                return end(shoe, counted(cards), 1)
            case Action.SURRENDER:
                return end(shoe, "surrendered", 1)
            case Action.SPLIT:
                return self.turn(shoe, dealer, done, cards[:1], (cards[1], *waiting))
            case Action.DOUBLE:
                return average(
                    (p, end(left, counted((*cards, c)), 2)) for c, p, left in draws(shoe)
                )
        return average(
            (p, self.turn(left, dealer, done, (cards[0], *sorted((*cards[1:], card))), waiting))
            for card, p, left in draws(shoe)
        )

    def settle(self, shoe, dealer, hands):
        def won(end):
            net = sum(bet * self.net(hand, end) for hand, bet in hands)
            refunded = end == "natural" and self.rules.natural_takes == "original"
            return max(net, -1) if refunded else net

        ends = finish(self.rules.dealer_rule, shoe, dealer)
        return average((chance, certain(won(end))) for end, chance in ends.items())

    def net(self, hand, dealer):
        if hand == "surrendered" and self.rules.surrender != "late":
            return -0.5
        if dealer == "natural":
            return 0 if hand == "natural" else -1
        if hand == "natural":
            return PAYS[self.rules.blackjack_pays]
        if hand == CHARLIE:
            return 1
        if hand == "surrendered":
            return -0.5
        if hand > 21:
            return -1
        return 1 if dealer > 21 else (hand > dealer) - (hand < dealer)


# In each, some pairs can be split four ways, and others run out of their rank first.
MANY_ACES = [1] * 6 + [5] * 3 + [6] * 2 + [9] * 3 + [10] * 9
MANY_EIGHTS = [1] * 3 + [3] * 3 + [8] * 6 + [10] * 8
# Here split twos and split aces can reach five cards.
MANY_LOW = [1] * 4 + [2] * 4 + [6] * 2 + [10] * 10
# Part-dealt shoes can lack whole ranks.
NO_ACES = [2] * 2 + [5] * 2 + [7] * 4 + [9] * 3 + [10] * 8
NO_TENS = [1] * 2 + [4] + [7] * 6 + [8] * 3 + [9] * 6
ONE_ACE = [1] + [6] * 3 + [10] * 13
ONLY_TENS = [10] * 14
ORIGINAL = {"hole_card": "none", "natural_takes": "original"}
NO_HOLE_CARD = {"hole_card": "none", "surrender": "late"}


GAMES = pytest.mark.parametrize(
    ("shoe", "rules"),
    [
        (MANY_EIGHTS, {"dealer_rule": "H17", "resplit_aces": True, "surrender": "late"}),
        (MANY_EIGHTS, {"max_hands": 3, "double_on": "10-11", **NO_HOLE_CARD}),
        (MANY_EIGHTS, {"max_hands": 1, "blackjack_pays": "6:5", **NO_HOLE_CARD}),
        (MANY_ACES, {"resplit_aces": True, "hit_split_aces": True, **NO_HOLE_CARD}),
        (MANY_ACES, {"max_hands": 3, "resplit_aces": True, "double_on": "9-11"}),
        (MANY_ACES, {"max_hands": 3, "hit_split_aces": True, "double_after_split": False}),
        (MANY_ACES, {"max_hands": 2, "resplit_aces": True, "hit_split_aces": True}),
        (MANY_EIGHTS, {"max_hands": 3, "surrender": "early", "blackjack_pays": "7:5"}),
        (MANY_EIGHTS, {"max_hands": 2, "surrender": "early", "hole_card": "none"}),
        (MANY_EIGHTS, {"max_hands": 3, "surrender": "early_no_ace", **ORIGINAL}),
        (MANY_EIGHTS, {"max_hands": 2, "surrender": "late", "blackjack_pays": "1:1", **ORIGINAL}),
        (MANY_LOW, {"charlie": 5, "max_hands": 3, "hit_split_aces": True, "resplit_aces": True}),
        (MANY_LOW, {"charlie": 5, "max_hands": 2, "hit_split_aces": True, **NO_HOLE_CARD}),
        (MANY_LOW, {"charlie": 6, "max_hands": 2, "surrender": "early_no_ace"}),
        (MANY_LOW, {"charlie": 7, "max_hands": 1, "surrender": "early", **ORIGINAL}),
        (NO_ACES, {"max_hands": 3, "surrender": "early"}),
        (NO_TENS, {"max_hands": 3, "dealer_rule": "H17", **NO_HOLE_CARD}),
        (ONE_ACE, {"surrender": "early"}),
        (ONLY_TENS, {}),
    ],
)
pytestmark = [pytest.mark.slow, GAMES]


def test_the_odds_are_those_of_playing_out_every_round(shoe, rules):
    brute = BruteForce(Rules(**rules), shoe)
    mean, square = average((chance, brute.round(*opening)) for chance, *opening in brute.openings())
    assert brute.analysis.house_edge_pct == pytest.approx(-100 * mean, abs=1e-9)
    edge_alone = house_edge_pct(brute.rules, brute.analysis.shoe)
    assert edge_alone == pytest.approx(-100 * mean, abs=1e-9)
    # Only the spread of split rounds is approximate, and a tiny shoe shows it at its worst.
    tolerance = 1e-9 if brute.rules.max_hands == 1 else 0.02
    assert brute.analysis.standard_deviation == pytest.approx(sqrt(square - mean**2), rel=tolerance)


def test_a_first_decision_is_worth_what_playing_it_out_wins(shoe, rules):
    # A split is valued with every resplit taken, even one that the coach would advise against.
    brute = BruteForce(Rules(**rules), shoe, always_resplit=True)
    for _, left, upcard, cards in brute.openings():
        if total(cards) < 21:
            values = brute.advice(upcard, cards, hands=1).values
            played = {action: brute.value(left, upcard, cards, action) for action in values}
            assert values == pytest.approx(played, abs=1e-6), (cards, upcard)
        if offer := brute.offer(upcard, cards):
            declined, _ = brute.play_on(left, upcard, cards)
            assert offer.values == pytest.approx({"surrender": -0.5, "decline": declined}, abs=1e-6)
