"""Who is connected. Each server reports its own connections, as a lease that expires."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events, line
from tables.engine.table.commands import Attend
from tables.engine.table.state import Lease, State
from tables.engine.table.step import Step
from tables.engine.text import msg

LEASE_MS = 60_000


def attend(step: Step, command: Attend) -> None:
    before = _attendance(step.state)
    leases = dict(step.state.leases)
    leases[command.server] = Lease(command.players, command.strangers, step.now + LEASE_MS)
    if not (command.players or command.strangers):
        del leases[command.server]
    step.update(leases=leases)
    connected = step.state.connected
    for player in step.state.people:
        away = player.id not in connected
        if away != player.away:
            step.update_player(player.id, away=away)
            if not away:
                step.note_sign_of_life(player.id)
    for backer in step.state.backers.values():
        away_since = None if backer.id in connected else backer.away_since or step.now
        if away_since != backer.away_since:
            step.update_backer(backer.id, away_since=away_since)
    if step.state.line:
        line.note_who_is_away(step)
    host = step.state.options.host
    if host is None or host in connected:
        step.update(host_away_since=None)
    elif step.state.host_away_since is None:
        step.update(host_away_since=step.now)
    if (after := _attendance(step.state)) != before:
        step.emit(after)


def check_welcome(state: State, player: int) -> None:
    if not state.options.open:
        raise Refusal(ErrorCode.TABLE_CLOSED, msg("This table is closed."))
    if player in state.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has removed you from this table."))


def arrive(step: Step, player: int, server: str) -> None:
    """Someone who asks a server for a seat is present there, without waiting for its report."""
    lease = step.state.leases.get(server) or Lease(frozenset(), 0, step.now + LEASE_MS)
    lease = replace(lease, players=lease.players | {player})
    step.update(leases={**step.state.leases, server: lease})


def drop_expired(step: Step) -> None:
    for server, lease in step.state.leases.items():
        if lease.until <= step.now:
            attend(step, Attend(server, frozenset(), 0))


def watching(state: State) -> int:
    """How many are connected without a seat. Every view needs it, so it builds no sets."""
    connected = state.connected
    count = len(connected)
    for player in state.players:
        if player in connected:
            count -= 1
    for lease in state.leases.values():
        count += lease.strangers
    return count


def _attendance(state: State) -> events.AttendanceChanged:
    away = [number for number, seat in state.seats.items() if state.players[seat.player].away]
    return events.AttendanceChanged(away, watching(state))
