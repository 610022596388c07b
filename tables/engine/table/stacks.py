"""Chips that reach a stack, or leave it, without being won or lost."""

from tables.engine.chips import CHIP, Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events
from tables.engine.table.commands import Grant, Refill, ResetChips, TakeBack
from tables.engine.table.notices import chips_in_words, tell
from tables.engine.table.state import NoticeKind, Seat, State
from tables.engine.table.step import Step


def refill(step: Step, command: Refill) -> None:
    seat = step.seat_of(command.player)
    if not can_refill(step.state, seat):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "A refill is for when you have run out of chips.")
    amount = step.state.options.refill - seat.stack
    step.move(seat.number, Account.ISSUER, Account.STACK, amount, "refill")
    # Otherwise the bet that emptied the stack would be offered again.
    step.update_seat(seat.number, last_bet=None)
    step.emit(events.ChipsAdded(seat.number, amount, refill=True))


def reset(step: Step, command: ResetChips) -> None:
    seat = step.seat_of(command.player)
    if not step.mode.resets:
        raise Refusal(ErrorCode.NOT_ALLOWED, "Chips cannot be reset at this table.")
    if seat.bet or step.state.box_of(seat):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Reset your chips when this round has ended.")
    change = step.state.options.refill - seat.stack
    if change >= 0:
        step.move(seat.number, Account.ISSUER, Account.STACK, change, "refill")
        step.emit(events.ChipsAdded(seat.number, change, refill=True))
    else:
        step.move(seat.number, Account.STACK, Account.ISSUER, -change, "reset")
        step.emit(events.ChipsTaken(seat.number, -change))
    step.update_seat(seat.number, last_bet=None, net=0)


def can_refill(state: State, seat: Seat) -> bool:
    """A refill is for someone who cannot cover the minimum and has nothing at stake."""
    short = seat.stack < min(state.rules.min_bet * CHIP, state.options.refill)
    return short and seat.bet is None and state.box_of(seat) is None


def grant(step: Step, command: Grant) -> None:
    seat = step.seat_of(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "A grant must be more than zero.")
    step.move(seat.number, Account.ISSUER, Account.STACK, command.amount, command.reason)
    step.emit(events.ChipsAdded(seat.number, command.amount, refill=False))
    when = " They join your stack when this round ends." if step.state.box_of(seat) else ""
    tell(step, seat, NoticeKind.CHIPS, f"You were given {chips_in_words(command.amount)}.{when}")


def take_back(step: Step, command: TakeBack) -> None:
    seat = step.seat_of(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "The amount must be more than zero.")
    if command.amount > seat.stack:
        why = (
            "are in a round"
            if step.state.box_of(seat)
            else f"come to only {chips_in_words(seat.stack)}"
        )
        raise Refusal(ErrorCode.NOT_ENOUGH_CHIPS, f"Nothing was taken back: their chips {why}.")
    step.move(seat.number, Account.STACK, Account.ISSUER, command.amount, command.reason)
    step.emit(events.ChipsTaken(seat.number, command.amount))
    tell(step, seat, NoticeKind.CHIPS, f"An admin took back {chips_in_words(command.amount)}.")
