"""Who is connected. Each server reports its own connections, and its report lapses by itself."""

from tables.engine.blackjack import events
from tables.engine.blackjack.commands import Attend
from tables.engine.blackjack.state import Audience, State
from tables.engine.blackjack.step import Step
from tables.engine.blackjack.view import watching

LEASE = 60_000


def attend(step: Step, command: Attend) -> None:
    server, before = command.server, _attendance(step.state)
    for seat in step.state.people:
        here = seat.player in command.players
        servers = seat.servers | {server} if here else seat.servers - {server}
        step.update_seat(seat.number, servers=servers)
    audiences = {
        name: audience for name, audience in step.state.audiences.items() if name != server
    }
    if command.players or command.watchers:
        audiences[server] = Audience(command.watchers, step.now + LEASE)
    step.update(audiences=audiences)
    if (after := _attendance(step.state)) != before:
        step.emit(after)


def arrive(step: Step, number: int, server: str) -> None:
    """Someone who sits down through a server is present there, without waiting for its report."""
    step.update_seat(number, servers=frozenset({server}))
    if server and server not in step.state.audiences:
        step.update(audiences={**step.state.audiences, server: Audience(0, step.now + LEASE)})


def drop_lapsed(step: Step) -> None:
    for server, audience in step.state.audiences.items():
        if audience.until <= step.now:
            attend(step, Attend(server, frozenset(), 0))


def _attendance(state: State) -> events.AttendanceChanged:
    return events.AttendanceChanged([s.number for s in state.people if s.away], watching(state))
