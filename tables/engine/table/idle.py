"""Freeing the seats of people who have stopped playing, after warning them."""

from tables.engine.table import events, seats
from tables.engine.table.mode import Mode
from tables.engine.table.state import LeaveReason, Seat, State
from tables.engine.table.step import Step

IDLE_TIMEOUT_MS = 300_000
# Someone who has missed this many rounds is holding up a seat at a busy table, so has less time.
IDLE_ROUNDS, BUSY_TIMEOUT_MS = 3, 180_000
WARNING_MS = 60_000
SHORTEST_WARNING_MS = 30_000


def due_times(state: State, mode: Mode) -> list[int]:
    return [seat.frees_at or _idle_at(seat) - WARNING_MS for seat in _idlers(state, mode)]


def warn_and_free(step: Step) -> None:
    for seat in _idlers(step.state, step.mode):
        if seat.frees_at is None and _idle_at(seat) - WARNING_MS <= step.now:
            seat = _warn(step, seat, _idle_at(seat))
        if seat.frees_at and seat.frees_at <= step.now:
            seats.unseat(step, seat, LeaveReason.IDLE)


def allow_time_to_bet(step: Step) -> None:
    """When a round ends, nobody's seat goes before they have had a warning and a chance to bet."""
    earliest = step.now + SHORTEST_WARNING_MS
    for seat in _idlers(step.state, step.mode):
        if seat.frees_at is None and _idle_at(seat) < earliest:
            _warn(step, seat, earliest)


def _warn(step: Step, seat: Seat, frees_at: int) -> Seat:
    step.emit(events.SeatChanged(seat.number))
    return step.update_seat(seat.number, frees_at=frees_at)


def _idlers(state: State, mode: Mode) -> list[Seat]:
    """Nobody can bet during a round, so then only those who were warned before it count."""
    if not mode.frees_idle_seats:
        return []
    return [seat for seat in state.people if seat.frees_at or not (state.round or seat.bet)]


def _idle_at(seat: Seat) -> int:
    timeout = BUSY_TIMEOUT_MS if seat.rounds_missed >= IDLE_ROUNDS else IDLE_TIMEOUT_MS
    return max(seat.idle_since + timeout, seat.break_until)
