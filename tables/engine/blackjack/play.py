"""A round from the deal to the dealer's last card."""

from tables.engine.blackjack import events, pace, payouts, settlement, shoes
from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.commands import Act, StandAhead, VoidRound
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.legal import (
    can_stand_ahead,
    hand_actions,
    insurance_cost,
    legal_actions,
    objection,
)
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.results import Decision
from tables.engine.blackjack.rules import HoleCard
from tables.engine.blackjack.state import Hand, HandStatus, Round, Seat, State, Turn
from tables.engine.blackjack.step import Step
from tables.engine.blackjack.view import dealer_view, hand_view
from tables.engine.cards import Rank
from tables.engine.chips import Account


def deal(step: Step) -> None:
    """Close the bets and deal."""
    shuffling = not step.state.shoe.shuffled
    if shuffling:
        shoes.shuffle_shoe(step)
    first_card = step.state.shoe.shoe.position
    step.update(round=Round(started_at=step.now, first_card=first_card), last=None)
    step.emit(events.RoundStarted(step.state.round_number, after=pace.SHUFFLE if shuffling else 0))
    for seat in step.state.seats.values():
        if seat.bet:
            step.update_seat(seat.number, hands=(Hand((), seat.bet.amount),), rounds_missed=0)
        elif step.now >= step.state.grace_until:
            step.update_seat(seat.number, rounds_missed=seat.rounds_missed + 1)

    numbers = [seat.number for seat in step.state.bettors]
    for number in numbers:
        _deal_to_hand(step, number, 0, pace.BETWEEN_CARDS)
    _deal_to_dealer(step, pace.BETWEEN_CARDS)
    for number in numbers:
        _deal_to_hand(step, number, 0, pace.BETWEEN_CARDS)
    if step.state.rules.hole_card is HoleCard.PEEK:
        _deal_to_dealer(step, pace.BETWEEN_CARDS, face_down=True)
    _decide_side_bets(step)
    _offer_insurance(step)


def act(step: Step, command: Act) -> None:
    state, seat = step.state, step.seat_of(command.player)
    if command.decision != state.decision:
        raise Refusal(Code.STALE, "That answers a decision that is no longer open.")
    legal = legal_actions(state, seat)
    if not legal:
        raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
    if command.action not in legal:
        turn = step.round.turn
        why = turn and objection(state.rules, seat, seat.hands[turn.hand], command.action)
        raise Refusal(Code.ILLEGAL_ACTION, why or "Answer the offer of insurance first.")
    _decide(step, seat, command.action, DecidedBy.PLAYER)


def stand_ahead(step: Step, command: StandAhead) -> None:
    seat = step.seat_of(command.player)
    if command.round != step.state.round_number:
        raise Refusal(Code.STALE, "That round is over.")
    if not can_stand_ahead(step.state, seat):
        raise Refusal(Code.ILLEGAL_ACTION, "You have no turn still to come in this round.")
    step.update_seat(seat.number, stand_ahead=command.on)
    step.emit(events.SeatChanged(seat.number))


def void(step: Step, command: VoidRound) -> None:
    if step.state.round is None:
        raise Refusal(Code.ILLEGAL_ACTION, "No round is being played.")
    settlement.void_round(step, command.reason)


def pass_for(step: Step, seat: Seat, by: DecidedBy) -> None:
    """Decide for a seat that will not: decline insurance, or stand."""
    _decide(step, seat, Action.STAND if step.round.turn else Action.DECLINE, by)


def play_on(step: Step) -> None:
    """Do everything that needs nobody's answer, until one is needed or the round is over."""
    while step.state.round:
        awaited = step.state.awaited
        if leaver := next((seat for seat in awaited if seat.leaving), None):
            pass_for(step, leaver, DecidedBy.LEAVING)
        elif step.round.turn and awaited[0].stand_ahead:
            _decide(step, awaited[0], Action.STAND, DecidedBy.PLAYER)
        elif awaited:
            return
        elif _must_peek(step.round):
            _peek(step)
        elif turn := _next_open_hand(step.state):
            _start_turn(step, turn)
        else:
            _play_dealer(step)
            settlement.settle(step)


def _deal_to_hand(step: Step, number: int, index: int, pause: int) -> None:
    card = shoes.draw(step)
    cards = (*step.state.seats[number].hands[index].cards, card)
    seat = step.update_hand(number, index, cards=cards)
    step.emit(events.Dealt(number, index, card, hand_view(seat, seat.hands[index]), after=pause))


def _deal_to_dealer(step: Step, pause: int, face_down: bool = False) -> None:
    card = shoes.draw(step)
    step.update_round(dealer=(*step.round.dealer, card), hole_hidden=face_down)
    shows = dealer_view(step.round)
    step.emit(events.Dealt(None, 0, shows.cards[-1], shows, after=pause))


def _decide_side_bets(step: Step) -> None:
    for seat in step.state.seats.values():
        if seat.bet and seat.bet.side_bets:
            cards = (*seat.hands[0].cards, step.round.dealer[0])
            results = [payouts.side_result(*bet, cards) for bet in seat.bet.side_bets.items()]
            step.update_seat(seat.number, side_results=tuple(results))
            for result in results:
                step.emit(events.SideBetDecided(seat.number, result, after=pace.FLIGHT))


def _offer_insurance(step: Step) -> None:
    if step.state.rules.insurance and step.round.dealer[0].rank is Rank.ACE:
        seats = [seat.number for seat in step.state.bettors if seat.stack >= insurance_cost(seat)]
        if seats:
            step.update_round(asked_insurance=frozenset(seats))
            step.ask()
            step.emit(events.InsuranceOffered(seats, after=pace.FLIGHT))


def _may_be_natural(round_: Round) -> bool:
    return POINTS[round_.dealer[0]] in (1, 10)


def _must_peek(round_: Round) -> bool:
    return round_.hole_hidden and not round_.peeked and _may_be_natural(round_)


def _peek(step: Step) -> None:
    natural = score(step.round.dealer).natural
    step.update_round(peeked=True)
    step.emit(events.Peeked(natural, after=pace.PEEK))
    if natural:
        _show_hole_card(step)
        settlement.settle(step)


def _next_open_hand(state: State) -> Turn | None:
    for seat in state.seats.values():
        for index, hand in enumerate(seat.hands):
            if hand.status is HandStatus.OPEN:
                return Turn(seat.number, index)
    return None


def _start_turn(step: Step, turn: Turn) -> None:
    if len(step.state.seats[turn.seat].hands[turn.hand].cards) == 1:
        _deal_to_hand(step, *turn, pace.NEXT_HAND)
    seat = step.state.seats[turn.seat]
    hand = seat.hands[turn.hand]
    finished = score(hand.cards).total >= 21
    if finished or hand_actions(step.state.rules, seat, hand) == (Action.STAND,):
        step.update_hand(*turn, status=HandStatus.STOOD)
    else:
        step.update_round(turn=turn)
        step.ask()
        step.emit(events.TurnStarted(*turn, after=pace.FLIGHT))


def _decide(step: Step, seat: Seat, action: Action, by: DecidedBy) -> None:
    round_, number = step.round, seat.number
    index = round_.turn.hand if round_.turn else 0
    hand = seat.hands[index]
    legal = legal_actions(step.state, seat)
    step.update_round(
        decisions=(
            *round_.decisions,
            Decision(number, index, action, by, hand.cards, legal, len(seat.hands)),
        ),
        asked_insurance=round_.asked_insurance - {number},
        turn=None,
    )
    match action:
        case Action.STAND:
            step.update_hand(number, index, status=HandStatus.STOOD)
        case Action.SURRENDER:
            step.update_hand(number, index, status=HandStatus.SURRENDERED)
        case Action.DOUBLE:
            step.move(number, Account.STACK, Account.STAKE, hand.stake, "double")
            step.update_hand(number, index, stake=2 * hand.stake, status=HandStatus.DOUBLED)
        case Action.SPLIT:
            step.move(number, Account.STACK, Account.STAKE, hand.stake, "split")
            halves = [Hand((card,), hand.stake) for card in hand.cards]
            step.update_seat(number, hands=(*seat.hands[:index], *halves, *seat.hands[index + 1 :]))
        case Action.INSURE:
            step.move(number, Account.STACK, Account.STAKE, insurance_cost(seat), "insurance")
            step.update_seat(number, insurance=insurance_cost(seat))

    seat = step.state.seats[number]
    hands = [hand_view(seat, hand) for hand in seat.hands]
    step.emit(events.Acted(number, index, action, by, hands, seat.insurance, seat.stack))
    if action in (Action.HIT, Action.DOUBLE):
        _deal_to_hand(step, number, index, 0)


def _show_hole_card(step: Step) -> None:
    step.update_round(hole_hidden=False)
    shows = dealer_view(step.round)
    step.emit(events.HoleShown(step.round.dealer[1], shows, after=pace.HOLE_CARD))


def _play_dealer(step: Step) -> None:
    seats = step.state.bettors
    standing = [(s, hand) for s in seats for hand in s.hands if not score(hand.cards).bust]
    contested = any(
        hand.status is not HandStatus.SURRENDERED and not payouts.is_natural(seat, hand)
        for seat, hand in standing
    )
    if step.round.hole_hidden:
        _show_hole_card(step)
    elif _may_be_natural(step.round) and (standing or any(seat.insurance for seat in seats)):
        # Even with no hand to beat, a natural here would change what somebody is paid.
        _deal_to_dealer(step, pace.DEALER_DRAW)
    while contested and dealer_draws(step.state.rules.dealer_rule, *score(step.round.dealer)[:2]):
        _deal_to_dealer(step, pace.DEALER_DRAW)
