"""Freeing the seats of people who have stopped playing, after warning them."""

from tables.engine.table import events, seats
from tables.engine.table.mode import Mode
from tables.engine.table.state import LeaveReason, Player, State
from tables.engine.table.step import Step

IDLE_TIMEOUT_MS = 300_000
# Someone who has missed this many rounds is holding up a seat at a busy table, so has less time.
IDLE_ROUNDS, BUSY_TIMEOUT_MS = 3, 180_000
WARNING_MS = 60_000
SHORTEST_WARNING_MS = 30_000


def due_times(state: State, mode: Mode) -> list[int]:
    return [player.frees_at or _idle_at(player) - WARNING_MS for player in _idlers(state, mode)]


def warn_and_free(step: Step) -> None:
    for player in _idlers(step.state, step.mode):
        if player.frees_at is None and _idle_at(player) - WARNING_MS <= step.now:
            player = _warn(step, player, _idle_at(player))
        if player.frees_at and player.frees_at <= step.now:
            seats.unseat(step, player, LeaveReason.IDLE)


def allow_time_to_bet(step: Step) -> None:
    """When a round ends, nobody's seat goes before they have had a warning and a chance to bet."""
    earliest = step.now + SHORTEST_WARNING_MS
    for player in _idlers(step.state, step.mode):
        if player.frees_at is None and _idle_at(player) < earliest:
            _warn(step, player, earliest)


def _warn(step: Step, player: Player, frees_at: int) -> Player:
    step.emit(events.SeatChanged(player.seat))
    return step.update_player(player.id, frees_at=frees_at)


def _idlers(state: State, mode: Mode) -> list[Player]:
    """Nobody can bet during a round, so then only those who were warned before it count."""
    if not mode.frees_idle_seats:
        return []
    if state.round:
        return [player for player in state.players.values() if player.frees_at]
    betting = {seat.player for seat in state.seats.values() if seat.bet}
    return [player for player in state.people if player.frees_at or player.id not in betting]


def _idle_at(player: Player) -> int:
    timeout = BUSY_TIMEOUT_MS if player.rounds_missed >= IDLE_ROUNDS else IDLE_TIMEOUT_MS
    return max(player.idle_since + timeout, player.break_until)
