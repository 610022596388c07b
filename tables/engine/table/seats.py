"""Coming to the table, and leaving it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.engine.chips import Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events, line, notice_facts, presence, purses, rebet
from tables.engine.table.betting import return_bet
from tables.engine.table.commands import Leave, Rename, Sit, SitOut
from tables.engine.table.state import LeaveReason, Seat
from tables.engine.table.step import Step
from tables.engine.text import msg

BREAK_MS = 600_000


def sit(step: Step, command: Sit) -> None:
    state = step.state
    if not state.options.open:
        raise Refusal(ErrorCode.TABLE_CLOSED, msg("This table is closed."))
    if command.player in state.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has removed you from this table."))
    if step.mode.host_only and state.options.host != command.player and not command.bot:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("This is someone else’s practice table."))
    if state.seat_of(command.player):
        raise Refusal(ErrorCode.ALREADY_SEATED, msg("You already have a seat at this table."))
    if command.chips < 0:
        raise Refusal(ErrorCode.BAD_INPUT, "A stack cannot be negative.")
    if command.server:
        presence.arrive(step, command.player, command.server)
    number = _find_seat(step, command)
    if number is None:
        line.join(step, command.player, command.name)
        return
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
    step.move(number, _chips_home(step), Account.STACK, command.chips, "sat down")
    step.emit(events.Sat(number, command.player, command.name))
    line.leave(step, command.player, notice_facts.SEATED)


def leave(step: Step, command: Leave) -> None:
    if line.has(step.state, command.player):
        line.leave(step, command.player)
    else:
        unseat(step, step.seat_of(command.player), step.mode.reason_for_leaving(step.state))


def sit_out(step: Step, command: SitOut) -> None:
    seat = step.seat_of(command.player)
    if command.on:
        rebet.turn_off(step, seat)
        return_bet(step, seat)
    break_until = step.now + BREAK_MS if command.on else 0
    step.update_seat(seat.number, sitting_out=command.on, break_until=break_until)
    step.emit(events.SeatChanged(seat.number))


def rename(step: Step, command: Rename) -> None:
    """A round in play is recorded under the name that it was dealt to.

    An assigned seat gets its new name from the next `Assignment`, which tells namesakes apart.
    """
    if not step.mode.assigned and (seat := step.state.seat_of(command.player)):
        step.update_seat(seat.number, name=command.name)
    line.rename(step, command.player, command.name)
    purses.rename(step, command.player, command.name)
    if last := step.state.last:
        played = tuple(
            replace(each, name=command.name) if each.player == command.player else each
            for each in last.seats
        )
        step.update(last=replace(last, seats=played))
    step.emit(events.Renamed(command.player, command.name))


def unseat(step: Step, seat: Seat, reason: LeaveReason) -> None:
    """Free a seat now, or once it has been paid if it holds cards."""
    number = seat.number
    if step.state.box_of(seat):
        step.update_seat(number, leaving=reason)
        step.emit(events.SeatChanged(number))
        return
    return_bet(step, seat)
    seat = step.state.seats[number]
    if seat.player in step.state.purses:
        purses.keep(step, seat)
    else:
        step.move(number, Account.STACK, _chips_home(step), seat.stack, "stood up")
    _vacate(step, number)
    step.emit(events.Left(number, seat.player, seat.name, reason))
    step.mode.after_leaving(step, seat, reason)


def fit_seats(step: Step) -> None:
    """After the table shrinks, move people to the seats that remain, as far as those go."""
    for seat in step.state.seats.values():
        if seat.number <= step.state.rules.seat_count:
            continue
        numbers = range(1, step.state.rules.seat_count + 1)
        number = None if seat.bot else _free_seat(step, numbers) or _displace_bot(step, numbers)
        if number is None:
            unseat(step, seat, LeaveReason.NO_ROOM)
        else:
            _vacate(step, seat.number)
            _place(step, replace(seat, number=number))
            step.emit(events.SeatChanged(number))


def _chips_home(step: Step) -> Account:
    """Where a stack comes from, and goes back to."""
    return Account.ISSUER if step.mode.chips_apart else Account.BALANCE


def _find_seat(step: Step, command: Sit) -> int | None:
    """None if there is none just now, and the player will wait."""
    state, count = step.state, step.state.rules.seat_count
    if command.seat is not None and not 1 <= command.seat <= count:
        raise Refusal(ErrorCode.BAD_INPUT, msg("Seats here are 1 to %(last)s.", last=count))
    if command.seat in state.seats:
        raise Refusal(ErrorCode.SEAT_TAKEN, msg("Seat %(seat)s is taken.", seat=command.seat))
    ahead = line.ahead_of(state, command.player)
    if not ahead:
        numbers = list(range(1, count + 1))
        if command.wait:
            numbers.sort(key=lambda number: abs(number - (count + 1) / 2))
        number = command.seat or _free_seat(step, numbers)
        if number := number or (None if command.bot else _displace_bot(step, numbers)):
            return number
    if command.wait:
        return None
    if not command.bot and len(state.people) + ahead < count:
        raise Refusal(
            ErrorCode.WAIT_FOR_SEAT, msg("A bot will give up its seat when this round ends.")
        )
    raise Refusal(ErrorCode.SEAT_TAKEN, msg("Every seat is taken."))


def _free_seat(step: Step, numbers: Sequence[int]) -> int | None:
    return next((number for number in numbers if number not in step.state.seats), None)


def _displace_bot(step: Step, numbers: Sequence[int]) -> int | None:
    """The seats with these numbers must all be taken."""
    for number in numbers:
        seat = step.state.seats[number]
        if seat.bot and not step.state.box_of(seat):
            unseat(step, seat, LeaveReason.NO_ROOM)
            return number
    return None


def _place(step: Step, seat: Seat) -> None:
    step.update(seats=dict(sorted({**step.state.seats, seat.number: seat}.items())))


def _vacate(step: Step, number: int) -> None:
    step.update(seats={n: seat for n, seat in step.state.seats.items() if n != number})
