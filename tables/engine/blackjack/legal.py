"""What a seat may do. The buttons and the refusals both come from here."""

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.rules import Rules, Surrender
from tables.engine.blackjack.state import Hand, Phase, Seat, State
from tables.engine.cards import Rank
from tables.engine.chips import CHIP, STARTING_CHIPS, format_chips

INSURANCE_ANSWERS = (Action.INSURE, Action.DECLINE)
PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


def legal_actions(state: State, seat: Seat) -> tuple[Action, ...]:
    if state.round is None:
        return ()
    if seat.number in state.round.asked_insurance:
        return INSURANCE_ANSWERS
    turn = state.round.turn
    if turn and turn.seat == seat.number:
        return hand_actions(state.rules, seat, seat.hands[turn.hand])
    return ()


def hand_actions(rules: Rules, seat: Seat, hand: Hand) -> tuple[Action, ...]:
    return tuple([action for action in PLAYS if not objection(rules, seat, hand, action)])


def objection(rules: Rules, seat: Seat, hand: Hand, action: Action) -> str | None:
    """Why the hand whose turn it is cannot take this action, if it cannot."""
    match action:
        case Action.STAND:
            return None
        case Action.HIT:
            if _split_ace(seat, hand) and not rules.hit_split_aces:
                return "Split aces get one card each at this table."
            return None
        case Action.DOUBLE:
            return _against_double(rules, seat, hand) or _unaffordable(seat, hand)
        case Action.SPLIT:
            return _against_split(rules, seat, hand) or _unaffordable(seat, hand)
        case Action.SURRENDER:
            if rules.surrender is Surrender.NONE:
                return "This table does not allow surrender."
            if seat.has_split or len(hand.cards) != 2:
                return "You can only surrender as your first decision."
            return None
        case Action.INSURE | Action.DECLINE:
            return "Insurance is not on offer now."


def _split_ace(seat: Seat, hand: Hand) -> bool:
    return seat.has_split and hand.cards[0].rank is Rank.ACE


def _against_double(rules: Rules, seat: Seat, hand: Hand) -> str | None:
    if len(hand.cards) != 2:
        return "You can only double on two cards."
    if _split_ace(seat, hand):
        return "Split aces cannot be doubled."
    if seat.has_split and not rules.double_after_split:
        return "This table does not allow doubling after a split."
    if not rules.double_on.allows(score(hand.cards).total):
        return f"This table allows doubling only on {rules.double_on}."
    return None


def _against_split(rules: Rules, seat: Seat, hand: Hand) -> str | None:
    if len(hand.cards) != 2 or POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
        return "You can only split two cards of equal value."
    if rules.max_hands == 1:
        return "This table does not allow splitting."
    if len(seat.hands) >= rules.max_hands:
        return f"This table allows at most {rules.max_hands} hands."
    if _split_ace(seat, hand) and not rules.resplit_aces:
        return "This table does not allow splitting aces again."
    return None


def _unaffordable(seat: Seat, hand: Hand) -> str | None:
    if seat.stack < hand.stake:
        return f"That costs {format_chips(hand.stake)}, and you have {format_chips(seat.stack)}."
    return None


def insurance_cost(seat: Seat) -> int:
    return seat.hands[0].stake // 2


def can_refill(state: State, seat: Seat) -> bool:
    """A refill is for someone who cannot cover the minimum and has nothing at stake."""
    short = seat.stack < min(state.rules.min_bet * CHIP, STARTING_CHIPS)
    return short and seat.bet is None


def priced_out(state: State, seat: Seat) -> bool:
    """Not even a refill would cover the table's minimum."""
    return max(seat.stack, STARTING_CHIPS) < state.rules.min_bet * CHIP


def can_stand_ahead(state: State, seat: Seat) -> bool:
    """The seat has a turn still to come."""
    if not seat.hands or seat.leaving or score(seat.hands[0].cards).natural:
        return False
    if state.phase is Phase.INSURANCE:
        return True
    return bool(state.round and state.round.turn and state.round.turn.seat < seat.number)
