"""What a spot may do, and what that costs. The buttons and the refusals both come from here.

Each `_against_` function gives the objection to one action, or None. They run several times for
every decision, so the objections are constants. `stack` pays for all of a player's spots.
"""

from collections.abc import Sequence

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS, may_be_natural, score
from tables.engine.blackjack.round import Hand, HandStatus, Round, Spot
from tables.engine.blackjack.rule_values import BlackjackPays, DoubleOn, HoleCard, Surrender
from tables.engine.blackjack.rules import MOST_HANDS, Rules
from tables.engine.cards import Card
from tables.engine.text import Text, chips, msg, nmsg

_NO_INSURANCE = msg("Insurance is not on offer now.")
_ONE_CARD_ON_ACES = msg("Split aces get one card each at this table.")
_DOUBLE_NEEDS_TWO_CARDS = msg("You can only double on two cards.")
_NO_DOUBLING_ACES = msg("Split aces cannot be doubled.")
_NO_DOUBLE_AFTER_SPLIT = msg("This table does not allow doubling after a split.")
_SPLIT_NEEDS_A_PAIR = msg("You can only split two cards of equal value.")
_NO_SPLITTING = msg("This table does not allow splitting.")
_NO_RESPLITTING_ACES = msg("This table does not allow splitting aces again.")
_NO_SURRENDER = msg("This table does not allow surrender.")
_NO_SURRENDER_TO_AN_ACE = msg("This table does not allow surrender against an ace.")
_TOO_LATE_TO_SURRENDER = msg("You can only surrender as your first decision.")
_NO_SURRENDERING_A_NATURAL = msg("A blackjack cannot be surrendered.")
_TOO_EARLY_TO_SURRENDER = msg(
    "Answer the offer of insurance first. You can surrender on your turn."
)
_DOUBLE_ONLY_ON = {
    # Translators: the totals are a range, such as 9-11.
    rule: msg("This table allows doubling only on %(totals)s.", totals=rule.value)
    for rule in DoubleOn
}
_TOO_MANY_HANDS = {
    most: nmsg(
        "This table allows at most %(count)s hand.",
        "This table allows at most %(count)s hands.",
        most,
    )
    for most in range(1, MOST_HANDS + 1)
}


def legal_actions(rules: Rules, round_: Round, seat: int) -> tuple[Action, ...]:
    if seat in round_.asked_insurance:
        offered = offers(rules, round_.spots[seat], round_.dealer[0], round_.stack_at(seat))
        return (*offered, Action.DECLINE)
    turn = round_.turn
    if turn and turn.seat == seat:
        spot, stack = round_.spots[seat], round_.stack_at(seat)
        return hand_actions(rules, spot, spot.hands[turn.hand], round_.dealer[0], stack)
    return ()


def hand_actions(
    rules: Rules, spot: Spot, hand: Hand, upcard: Card, stack: int
) -> tuple[Action, ...]:
    """What a hand may do on its turn."""
    plays = [play for play, against in _PLAYS.items() if not against(rules, spot, hand, upcard)]
    return tuple(_affordable(plays, hand, stack))


def offers(rules: Rules, spot: Spot, upcard: Card, stack: int) -> list[Action]:
    """What a spot is offered straight after the deal. It takes one of them, or declines."""
    hand = spot.hands[0]
    made = [offer for offer, against in _OFFERS.items() if not against(rules, spot, hand, upcard)]
    return _affordable(made, hand, stack)


def _affordable(actions: list[Action], hand: Hand, stack: int) -> list[Action]:
    if stack >= hand.stake:  # nothing costs more
        return actions
    return [each for each in actions if each is Action.SURRENDER or cost(each, hand) <= stack]


def why_not(rules: Rules, round_: Round, seat: int, action: Action) -> Text:
    """Why an awaited seat cannot take an action that is not among its `legal_actions`."""
    spot, upcard, stack = round_.spots[seat], round_.dealer[0], round_.stack_at(seat)
    hand = spot.hands[round_.hand_in_play(seat)]
    if against := (_PLAYS if round_.turn else _OFFERS).get(action):
        return against(rules, spot, hand, upcard) or msg(
            "That costs %(cost)s, and you have %(stack)s.",
            cost=chips(cost(action, hand)),
            stack=chips(stack),
        )
    if round_.turn:
        return _NO_INSURANCE
    if _against_early_surrender(rules, spot, hand, upcard) or Action.INSURE in offers(
        rules, spot, upcard, stack
    ):
        return msg("Answer the offer of insurance first.")
    return msg("Answer the offer of early surrender first: surrender or decline.")


def actions_ever_allowed(rules: Rules) -> list[Action]:
    allowed = {
        Action.SPLIT: rules.max_hands > 1,
        Action.SURRENDER: rules.surrender is not Surrender.NONE,
        Action.INSURE: rules.insurance,
        Action.DECLINE: rules.insurance or surrenders_before_peek(rules),
    }
    return [action for action in Action if allowed.get(action, True)]


def _against_hit(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if not rules.hit_split_aces and _split_ace(spot, hand):
        return _ONE_CARD_ON_ACES
    return None


def _against_stand(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    return None


def _against_double(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if len(hand.cards) != 2:
        return _DOUBLE_NEEDS_TWO_CARDS
    if _split_ace(spot, hand):
        return _NO_DOUBLING_ACES
    if not rules.double_after_split and spot.has_split:
        return _NO_DOUBLE_AFTER_SPLIT
    if not rules.double_on.allows(score(hand.cards).total):
        return _DOUBLE_ONLY_ON[rules.double_on]
    return None


def _against_split(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if len(hand.cards) != 2 or POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
        return _SPLIT_NEEDS_A_PAIR
    if rules.max_hands == 1:
        return _NO_SPLITTING
    if len(spot.hands) >= rules.max_hands:
        return _TOO_MANY_HANDS[rules.max_hands]
    if _split_ace(spot, hand) and not rules.resplit_aces:
        return _NO_RESPLITTING_ACES
    return None


def _against_surrender(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if rules.surrender is Surrender.NONE:
        return _NO_SURRENDER
    if not rules.surrender.allows(POINTS[upcard]):
        return _NO_SURRENDER_TO_AN_ACE
    if spot.has_split or len(hand.cards) != 2:
        return _TOO_LATE_TO_SURRENDER
    return None


def _against_insurance(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if not rules.insurance or POINTS[upcard] != 1:
        return _NO_INSURANCE
    return None


def _against_early_surrender(rules: Rules, spot: Spot, hand: Hand, upcard: Card) -> Text | None:
    if objection := _against_surrender(rules, spot, hand, upcard):
        return objection
    if score(hand.cards).natural:
        return _NO_SURRENDERING_A_NATURAL
    if not (surrenders_before_peek(rules) and may_be_natural(upcard)):
        return _TOO_EARLY_TO_SURRENDER
    return None


_PLAYS = {
    Action.HIT: _against_hit,
    Action.STAND: _against_stand,
    Action.DOUBLE: _against_double,
    Action.SPLIT: _against_split,
    Action.SURRENDER: _against_surrender,
}
_OFFERS = {Action.INSURE: _against_insurance, Action.SURRENDER: _against_early_surrender}


def _split_ace(spot: Spot, hand: Hand) -> bool:
    return POINTS[hand.cards[0]] == 1 and spot.has_split


def surrenders_before_peek(rules: Rules) -> bool:
    return rules.surrender.is_early and rules.hole_card is HoleCard.PEEK


def is_charlie(rules: Rules, cards: Sequence[Card]) -> bool:
    return 0 < rules.charlie == len(cards) and not score(cards).bust


def stands_by_itself(rules: Rules, spot: Spot, hand: Hand, upcard: Card, stack: int) -> bool:
    total, soft, _ = score(hand.cards)
    if total >= 21:
        # One more card cannot bust a soft 21, so it may be hit to make a Charlie.
        return not (soft and len(hand.cards) + 1 == rules.charlie)
    if _against_hit(rules, spot, hand, upcard):
        return hand_actions(rules, spot, hand, upcard, stack) == (Action.STAND,)
    return is_charlie(rules, hand.cards)


def cost(action: Action, hand: Hand) -> int:
    """What an action adds to the stake or, for a surrender, gives up."""
    return hand.stake * _COST_IN_HALF_STAKES.get(action, 0) // 2


_COST_IN_HALF_STAKES = {Action.DOUBLE: 2, Action.SPLIT: 2, Action.INSURE: 1, Action.SURRENDER: 1}


def is_even_money(rules: Rules, spot: Spot) -> bool:
    """Insuring a natural at 3 to 2 wins exactly the bet, whatever the dealer holds."""
    return rules.blackjack_pays is BlackjackPays.THREE_TO_TWO and score(spot.hands[0].cards).natural


def has_turn_to_come(round_: Round, seat: int) -> bool:
    if not (round_.asked_insurance or (round_.turn and round_.turn.seat < seat)):
        return False
    hand = round_.spots[seat].hands[0]
    return not score(hand.cards).natural and hand.status is not HandStatus.SURRENDERED
