"""Where the table calls the game: it seats the bettors in a round, and takes them back after."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from tables.engine.blackjack import pace, play, settlement
from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.events import RoundEnded, Settled
from tables.engine.blackjack.legal import has_turn_to_come
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.round import Box, Round, in_order_from
from tables.engine.blackjack.step import RoundStep
from tables.engine.chips import Account
from tables.engine.facts import as_fact
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import EmptyShoe
from tables.engine.table import (
    button,
    carry_over,
    events,
    notice_facts,
    notices,
    rebet,
    seats,
    shoes,
)
from tables.engine.table.commands import Act, Recover, StandAhead, VoidRound
from tables.engine.table.state import NoticeKind, RetireReason, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import msg

TOO_LATE = msg("That move came too late and was not played: the table had moved on.")


def deal(step: Step) -> None:
    """Close the bets and deal."""
    shuffling = not step.state.shoe.shuffled
    if shuffling:
        shoes.shuffle_shoe(step)
    state, boxes = step.state, {}
    for number, seat in state.seats.items():
        if seat.bet:
            boxes[number] = Box(
                seat=number,
                player=seat.player,
                name=seat.name,
                bot=seat.bot,
                stack=seat.stack,
                bet=seat.bet,
            )
            step.update_seat(number, stack=0, bet=None, rounds_missed=0)
        elif step.now >= state.grace_until:
            absent = not (seat.bot or seat.sitting_out)
            step.update_seat(number, rounds_missed=seat.rounds_missed + 1, absent=absent)
        if not seat.bet:
            rebet.stop(step, seat, notice_facts.AWAY if seat.away else notice_facts.OUT_OF_TIME)
    if (first_seat := button.first_seat(state)) != 1:
        boxes = {number: boxes[number] for number in in_order_from(first_seat, boxes)}
    round_ = Round(
        number=state.round_number,
        boxes=boxes,
        first_seat=first_seat,
        started_at=step.now,
        first_card=state.shoe.order.position,
    )
    step.update(round=round_, last=None)
    with _playing(step) as game:
        play.deal(game, pause=pace.SHUFFLE if shuffling else 0)


def act(step: Step, command: Act) -> None:
    seat = step.seat_of(command.player)
    if command.decision != step.state.decision:
        raise Refusal(ErrorCode.STALE, TOO_LATE)
    if step.state.round is None:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, msg("It is not your turn."))
    with _playing(step) as game:
        play.decide(game, seat.number, command.action)


def time_out(step: Step) -> None:
    """Those whose time has run out are absent, so `decide_for_absent` plays for them."""
    for seat in step.state.awaited:
        step.update_seat(seat.number, absent=True)
        step.timed_out += (seat.number,)
        notices.tell(step, seat, NoticeKind.TIMED_OUT, notice_facts.DECIDED_FOR_YOU)


def decide_for_absent(step: Step) -> None:
    """Take the decisions that the table need not wait for, until it comes to one that it must."""
    while awaited := step.state.awaited:
        if leaver := next((seat for seat in awaited if seat.leaving), None):
            with _playing(step) as game:
                play.decide_for(game, leaver.number, DecidedBy.LEAVING)
        elif awaited[0].stand_ahead and step.state.round and step.state.round.turn:
            with _playing(step) as game:
                play.decide(game, awaited[0].number, Action.STAND)
        elif absentee := next((seat for seat in awaited if _is_given_up_on(step, seat)), None):
            with _playing(step) as game:
                play.decide_for(game, absentee.number, DecidedBy.CLOCK)
        else:
            return


def _is_given_up_on(step: Step, seat: Seat) -> bool:
    return seat.absent and (not step.mode.waits_for_absent or seat.number in step.timed_out)


def stand_ahead(step: Step, command: StandAhead) -> None:
    seat = step.seat_of(command.player)
    if command.round != step.state.round_number:
        raise Refusal(ErrorCode.STALE, msg("That round is over."))
    if not can_stand_ahead(step.state, seat):
        raise Refusal(
            ErrorCode.ILLEGAL_ACTION, msg("You have no turn still to come in this round.")
        )
    step.update_seat(seat.number, stand_ahead=command.on)
    step.emit(events.SeatChanged(seat.number))


def can_stand_ahead(state: State, seat: Seat) -> bool:
    round_ = state.round
    if round_ is None or seat.leaving or seat.number not in round_.boxes:
        return False
    return has_turn_to_come(round_, seat.number)


def void(step: Step, command: VoidRound) -> None:
    if command.round not in (None, step.state.round_number):
        raise Refusal(ErrorCode.STALE, f"Round {command.round} has already ended.")
    if step.state.round is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "No round is being played.")
    with _playing(step) as game:
        settlement.void_round(game, command.reason)


def recover(step: Step, command: Recover) -> None:
    """Void a round whose cards were lost with the table's state."""
    reason = as_fact(command.reason)
    for seat in step.state.seats.values():
        if stake := command.stakes.get(seat.player):
            step.move(seat.number, Account.STAKE, Account.STACK, stake, "round void")
            notices.tell_void(step, seat, stake, reason)
    number = step.state.round_number
    step.emit(RoundEnded(number, reason))
    result = RoundResult(round=number, dealer=(), dealer_total=0, seats=(), void=reason)
    step.update(round_number=number + 1, last=result)
    seats.fit_seats(step)
    shoes.retire_shoe(step, RetireReason.ROUND_VOID)


@contextmanager
def _playing(step: Step) -> Iterator[RoundStep]:
    """Hand the round to the game, with the table's shoe to draw from, and take it back."""
    round_ = step.state.round
    assert round_ is not None
    draw = partial(shoes.draw, step, round_.first_card)
    game = RoundStep(step.state.rules, round_, draw, step.emit)
    try:
        yield game
    except EmptyShoe:
        settlement.void_round(game, notice_facts.RAN_OUT)
    step.transfers += game.transfers
    step.update(round=game.round)
    _open_questions(step, game.questions)
    if game.result:
        _finish(step, game, game.result)


def _finish(step: Step, game: RoundStep, result: RoundResult) -> None:
    state = step.state
    for played in result.seats:
        number, box = played.seat, game.round.boxes[played.seat]
        if box.player != state.seats[number].player:
            carry_over.return_guest_chips(step, box)
            step.update_seat(number, stand_ahead=False, idle_since=step.now)
            continue
        step.update_seat(
            number,
            stack=state.seats[number].stack + box.stack,
            net=state.seats[number].net + played.net,
            last_bet=box.bet,
            seed=None,
            stand_ahead=False,
            idle_since=step.now,
            absent=state.seats[number].absent and not box.bot,
        )
    # The game does not know of chips that were granted mid-round.
    step.events[:] = [
        replace(event, stack=step.state.seats[event.seat].stack)
        if isinstance(event, Settled)
        else event
        for event in step.events
    ]
    cards = state.shoe.order.dealt[game.round.first_card :]
    step.record = settlement.record_of(game, state.shoe.number, cards, step.now)
    notices.tell_round_ended(step, step.record)
    step.update(round=None, round_number=state.round_number + 1, last=result)
    _open_questions(step, 1)  # the next round's bets


def _open_questions(step: Step, count: int) -> None:
    """Answers to earlier questions are now stale, and the countdown starts again."""
    if count:
        step.update(decision=step.state.decision + count, countdown=None)
