"""Coming to the table, and leaving it."""

from msgspec.structs import replace

from tables.engine.blackjack import attendance, events
from tables.engine.blackjack.betting import return_bet
from tables.engine.blackjack.commands import Grant, Leave, Refill, Remove, Sit, SitOut
from tables.engine.blackjack.legal import can_refill
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.state import LeaveReason, Seat, State
from tables.engine.blackjack.step import Step
from tables.engine.chips import STARTING_CHIPS, Account


def sit(step: Step, command: Sit) -> None:
    state = step.state
    if not state.options.open:
        raise Refusal(Code.TABLE_CLOSED, "This table is closed.")
    if command.player in state.barred:
        raise Refusal(Code.NOT_ALLOWED, "The host has removed you from this table.")
    if state.seat_of(command.player):
        raise Refusal(Code.ALREADY_SEATED, "You already have a seat at this table.")
    if command.chips < 0:
        raise Refusal(Code.BAD_INPUT, "A stack cannot be negative.")
    number = _find_seat(step, command)
    _place(
        step,
        Seat(
            number=number,
            player=command.player,
            name=command.name,
            bot=command.bot,
            idle_since=step.now,
        ),
    )
    if command.server:
        attendance.arrive(step, command.player, command.server)
    step.move(number, Account.BALANCE, Account.STACK, command.chips, "sat down")
    step.emit(events.Sat(number, command.player, command.name))


def leave(step: Step, command: Leave) -> None:
    unseat(step, step.seat_of(command.player), LeaveReason.LEFT)


def remove(step: Step, command: Remove) -> None:
    if command.by is not None and command.by != step.state.options.host:
        raise Refusal(Code.NOT_ALLOWED, "Only the table's host can remove a player.")
    seat = step.state.seat_of(command.player)
    if seat is None and not (command.by and command.player in step.state.connected):
        raise Refusal(Code.NOT_SEATED, "That player is not at this table.")
    if command.by not in (None, command.player) and not (seat and seat.bot):
        step.update(barred=step.state.barred | {command.player})
        step.emit(events.Barred(command.player))
    if seat:
        unseat(step, seat, LeaveReason.REMOVED)


def sit_out(step: Step, command: SitOut) -> None:
    seat = step.seat_of(command.player)
    if command.on:
        return_bet(step, seat)
    step.update_seat(seat.number, sitting_out=command.on)
    step.emit(events.SeatChanged(seat.number))


def refill(step: Step, command: Refill) -> None:
    seat = step.seat_of(command.player)
    if not can_refill(step.state, seat):
        raise Refusal(Code.ILLEGAL_ACTION, "A refill is for when you have run out of chips.")
    amount = STARTING_CHIPS - seat.stack
    step.move(seat.number, Account.ISSUER, Account.STACK, amount, "refill")
    step.emit(events.ChipsAdded(seat.number, amount, refill=True))


def grant(step: Step, command: Grant) -> None:
    seat = step.seat_of(command.player)
    if command.amount <= 0:
        raise Refusal(Code.BAD_INPUT, "A grant must be more than zero.")
    step.move(seat.number, Account.ISSUER, Account.STACK, command.amount, command.reason)
    if seat.hands:
        step.update_seat(seat.number, stack=seat.stack, arriving=seat.arriving + command.amount)
    step.emit(events.ChipsAdded(seat.number, command.amount, refill=False))


def unseat(step: Step, seat: Seat, reason: LeaveReason) -> None:
    """Free a seat now, or once it has been paid if it holds cards."""
    number = seat.number
    if seat.hands:
        step.update_seat(number, leaving=reason)
        step.emit(events.SeatChanged(number))
        return
    return_bet(step, seat)
    step.move(number, Account.STACK, Account.BALANCE, step.state.seats[number].stack, "stood up")
    _vacate(step, number)
    step.emit(events.Left(number, seat.player, seat.name, reason))


def fit_seats(step: Step) -> None:
    """After the table shrinks, move people to the seats that remain, as far as those go."""
    for seat in step.state.seats.values():
        if seat.number <= step.state.rules.seat_count:
            continue
        number = None if seat.bot else _free_seat(step.state) or _displace_bot(step)
        if number is None:
            unseat(step, seat, LeaveReason.NO_ROOM)
        else:
            _vacate(step, seat.number)
            _place(step, replace(seat, number=number))
            step.emit(events.SeatChanged(number))


def _find_seat(step: Step, command: Sit) -> int:
    state = step.state
    if command.seat is not None:
        if not 1 <= command.seat <= state.rules.seat_count:
            raise Refusal(Code.BAD_INPUT, f"Seats here are 1 to {state.rules.seat_count}.")
        if command.seat in state.seats:
            raise Refusal(Code.SEAT_TAKEN, f"Seat {command.seat} is taken.")
        return command.seat
    number = _free_seat(state) or (None if command.bot else _displace_bot(step))
    if number:
        return number
    if not command.bot and any(seat.bot for seat in state.seats.values()):
        raise Refusal(Code.WAIT_FOR_SEAT, "A bot will give up its seat when this round ends.")
    raise Refusal(Code.SEAT_TAKEN, "Every seat is taken.")


def _free_seat(state: State) -> int | None:
    return next((n for n in range(1, state.rules.seat_count + 1) if n not in state.seats), None)


def _displace_bot(step: Step) -> int | None:
    for seat in step.state.seats.values():
        if seat.bot and not seat.hands and seat.number <= step.state.rules.seat_count:
            unseat(step, seat, LeaveReason.NO_ROOM)
            return seat.number
    return None


def _place(step: Step, seat: Seat) -> None:
    step.update(seats=dict(sorted({**step.state.seats, seat.number: seat}.items())))


def _vacate(step: Step, number: int) -> None:
    step.update(seats={n: seat for n, seat in step.state.seats.items() if n != number})
