"""Chips that reach a stack, or leave it, without being won or lost."""

from tables.engine.chips import CHIP, Account, chips_in_words, format_chips
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events, notice_facts, purses
from tables.engine.table.commands import Grant, Refill, ResetChips, TakeBack
from tables.engine.table.notice_facts import sentences
from tables.engine.table.notices import tell
from tables.engine.table.state import NoticeKind, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import msg


def refill(step: Step, command: Refill) -> None:
    seat = step.seat_of(command.player)
    if not can_refill(step.state, seat):
        message = msg(
            "You can refill only when that would bring your chips up to the smallest bet."
        )
        raise Refusal(ErrorCode.ILLEGAL_ACTION, message)
    amount = step.state.options.refill - seat.stack
    step.move(seat.number, Account.ISSUER, Account.STACK, amount, purses.REFILL)
    purses.count_refill(step, seat.player, amount)
    # Otherwise the bet that emptied the stack would be offered again.
    step.update_seat(seat.number, last_bet=None)
    step.emit(events.ChipsAdded(seat.number, amount, refill=True))


def reset(step: Step, command: ResetChips) -> None:
    seat = step.seat_of(command.player)
    if not step.mode.resets:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Chips cannot be reset at this table."))
    if seat.bet or step.state.box_of(seat):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("Reset your chips when this round has ended."))
    change = step.state.options.refill - seat.stack
    if change >= 0:
        step.move(seat.number, Account.ISSUER, Account.STACK, change, purses.REFILL)
        step.emit(events.ChipsAdded(seat.number, change, refill=True))
    else:
        step.move(seat.number, Account.STACK, Account.ISSUER, -change, "reset")
        step.emit(events.ChipsTaken(seat.number, -change))
    step.update_seat(seat.number, last_bet=None, net=0)


def can_refill(state: State, seat: Seat) -> bool:
    """A refill is for someone with nothing at stake, who could cover the minimum only with it."""
    short = seat.stack < state.rules.min_bet * CHIP <= state.options.refill
    return short and seat.bet is None and state.box_of(seat) is None


def grant(step: Step, command: Grant) -> None:
    seat = step.seat_of(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "A grant must be more than zero.")
    step.move(seat.number, Account.ISSUER, Account.STACK, command.amount, command.reason)
    step.emit(events.ChipsAdded(seat.number, command.amount, refill=False))
    when = notice_facts.ARRIVING if step.state.box_of(seat) else None
    tell(step, seat, NoticeKind.CHIPS, sentences(notice_facts.given(command.amount), when))


def take_back(step: Step, command: TakeBack) -> None:
    seat = step.seat_of(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "The amount must be more than zero.")
    if command.amount > seat.stack:
        why = _why_short(step.state, seat, command.amount)
        raise Refusal(ErrorCode.NOT_ENOUGH_CHIPS, f"Nothing was taken back: {why}.")
    step.move(seat.number, Account.STACK, Account.ISSUER, command.amount, command.reason)
    step.emit(events.ChipsTaken(seat.number, command.amount))
    tell(step, seat, NoticeKind.CHIPS, notice_facts.taken_back(command.amount))


def _why_short(state: State, seat: Seat, amount: int) -> str:
    chips = state.chips_of(seat)
    if state.box_of(seat):
        return "their chips are in a round"
    if sum(chips) < amount:
        return f"their chips come to only {format_chips(sum(chips))}"
    return f"they have {chips_in_words(sum(chips))}, with {format_chips(chips.staked)} in a bet"
