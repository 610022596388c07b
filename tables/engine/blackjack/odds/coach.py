"""What each action is worth, from nothing but the player's cards and the upcard.

The advice is the strategy behind the house edge: the best action for the exact cards held, with a
split hand played as the same cards would be without a split.
"""

import struct
from collections import Counter
from collections.abc import Collection, Sequence
from math import isnan, nan
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.legal import hand_actions, stands_by_itself
from tables.engine.blackjack.odds.analysis import Analysis, natural_takes_one_bet
from tables.engine.blackjack.odds.holdings import ACE, ONE_CARD, TEN, counted, holding_rows
from tables.engine.blackjack.round import Hand, Spot
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card

_STAND_AND_HIT = struct.Struct("<2f")
_PACKED = {card: ONE_CARD[points] for card, points in POINTS.items()}


class NoAdvice(ValueError):
    """Cards that the shoe cannot deal, or an action that they do not allow."""


class Advice(NamedTuple):
    """The value of each legal action, in units of the hand's bet, and the best of them.

    `insure` and `decline` are valued by the insurance alone, as the hand plays the same after both,
    unless surrender is offered beside them.
    """

    values: dict[Action, float]
    best: Action

    def cost(self, chosen: Action) -> float:
        """What choosing this action gives up against the best, in units of the hand's bet."""
        if chosen not in self.values:
            raise NoAdvice(f"{chosen} is not among the legal actions.")
        return self.values[self.best] - self.values[chosen]


def advise(
    analysis: Analysis,
    cards: Sequence[Card],
    upcard: Card,
    legal: Collection[Action] | None = None,
    hands: int = 1,
) -> Advice:
    """Advise on one hand of a seat that holds `hands` of them: more than one after a split.

    Without `legal`, it values all that the rules allow a hand that was not split.
    """
    row, stand, hit = _look_up(analysis, cards, upcard)
    if legal is None:
        legal = _unsplit_actions(analysis.rules, cards, upcard)
    if Action.DECLINE in legal or Action.INSURE in legal:
        return _answer_offer(analysis, cards, upcard, legal)

    rules, odds = analysis.rules, analysis.upcards[POINTS[upcard]]
    two_cards = len(cards) == 2
    first = POINTS[cards[0]]
    split = odds.split.get(first, ()) if two_cards and first == POINTS[cards[1]] else ()
    natural = _unseen_natural(analysis, cards, upcard)
    # With original bets only, the stored values leave out a natural, which costs the seat one bet.
    left_out = natural if natural and natural_takes_one_bet(rules) else 0.0
    played, lost = 1 - left_out, left_out / hands
    values: dict[Action, float] = {}
    for action in legal:
        if action == Action.STAND and two_cards and hands == 1 and score(cards).natural:
            won, staked = rules.blackjack_pays.odds
            values[action] = won / staked * (1 - natural)
        elif action == Action.STAND:
            values[action] = played * stand - lost
        elif action == Action.HIT:
            values[action] = played * hit - lost
        elif action == Action.DOUBLE and two_cards:
            values[action] = played * odds.double[row] - lost
        elif action == Action.SPLIT and 1 <= hands <= len(split):
            values[action] = played * split[-1] - lost
        elif action == Action.SURRENDER and two_cards:
            values[action] = -1 / 2 if rules.surrender.is_early else -(1 + natural) / 2
        else:
            raise NoAdvice(f"This hand cannot {action} under these rules.")
    if not values:
        raise NoAdvice("There is no legal action to advise on.")

    best = max(values, key=values.__getitem__)
    if hands > 1 and Action.SPLIT in values:
        # A seat that has split already may make fewer new hands, which changes the value of a
        # split. Use that value, unless it would change which action is advised.
        with_less_room = {**values, Action.SPLIT: played * split[-hands] - lost}
        if max(with_less_room, key=with_less_room.__getitem__) == best:
            values = with_less_room
    return Advice(values, best)


def _look_up(analysis: Analysis, cards: Sequence[Card], upcard: Card) -> tuple[int, float, float]:
    """The holding's row, and the stored values of standing and of hitting."""
    # Past 21 cards a hand is bust, and its counts would overflow the packing.
    row = holding_rows().get(sum(map(_PACKED.__getitem__, cards))) if len(cards) <= 21 else None
    if row is None:
        raise NoAdvice("A hand has at least two cards." if len(cards) < 2 else "That hand is bust.")
    if len(cards) > (charlie := analysis.rules.charlie) > 0:
        raise NoAdvice(f"A hand ends at {charlie} cards, as a Charlie.")
    stand = hit = nan
    if odds := analysis.upcards.get(POINTS[upcard]):
        stand, hit = _STAND_AND_HIT.unpack_from(odds.stand_and_hit, row * _STAND_AND_HIT.size)
    if isnan(stand):
        raise NoAdvice(_shortage(analysis.shoe, [*cards, upcard]))
    return row, stand, hit


def _answer_offer(
    analysis: Analysis, cards: Sequence[Card], upcard: Card, legal: Collection[Action]
) -> Advice:
    natural = _dealer_natural(analysis, cards, upcard)
    answers = {Action.DECLINE: 0.0}
    if Action.SURRENDER in legal:
        turn = advise(analysis, cards, upcard)
        answers[Action.DECLINE] = (1 - natural) * turn.values[turn.best] - natural
        answers[Action.SURRENDER] = -1 / 2
    if POINTS[upcard] == ACE:
        answers[Action.INSURE] = answers[Action.DECLINE] + (3 * natural - 1) / 2
    for action in legal:
        if action not in answers:
            raise NoAdvice(f"This hand cannot {action} under these rules.")
    values = {action: answers[action] for action in legal}
    return Advice(values, max(values, key=values.__getitem__))


def _unsplit_actions(rules: Rules, cards: Sequence[Card], upcard: Card) -> Sequence[Action]:
    hand = Hand(tuple(cards), stake=1)
    spot = Spot(seat=1, player=1, bet=Bet(1), hands=(hand,))
    if stands_by_itself(rules, spot, hand, upcard, stack=1):
        return [Action.STAND]
    actions = hand_actions(rules, spot, hand, upcard, stack=1)
    return sorted(actions, key=lambda action: action is not Action.STAND)


def _unseen_natural(analysis: Analysis, cards: Sequence[Card], upcard: Card) -> float:
    """The chance that the dealer still makes a natural once the player has a turn."""
    peeked = analysis.rules.hole_card is HoleCard.PEEK
    return 0.0 if peeked else _dealer_natural(analysis, cards, upcard)


def _dealer_natural(analysis: Analysis, cards: Sequence[Card], upcard: Card) -> float:
    if POINTS[upcard] not in (ACE, TEN):
        return 0.0
    wanted = ACE + TEN - POINTS[upcard]
    left = analysis.shoe[wanted - 1] - sum(POINTS[card] == wanted for card in cards)
    return left / (sum(analysis.shoe) - len(cards) - 1)


def _shortage(shoe: Sequence[int], cards: Sequence[Card]) -> str:
    needed = Counter(POINTS[card] for card in cards)
    points = max(needed, key=lambda points: needed[points] - shoe[points - 1])
    held = shoe[points - 1]
    if needed[points] <= held:
        return "With those cards gone, the dealer is certain to have blackjack."
    return (
        f"The hand and the upcard take {counted(needed[points], points)}, "
        f"but the shoe has {f'only {held}' if held else 'none'}."
    )
