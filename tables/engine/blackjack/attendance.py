"""Who is connected. Each server reports its own connections, and its report lapses by itself."""

from msgspec.structs import replace

from tables.engine.blackjack import events
from tables.engine.blackjack.commands import Attend
from tables.engine.blackjack.state import Audience, State
from tables.engine.blackjack.step import Step
from tables.engine.blackjack.view import watching

LEASE = 60_000


def attend(step: Step, command: Attend) -> None:
    before = _attendance(step.state)
    audiences = dict(step.state.audiences)
    audiences[command.server] = Audience(command.players, command.strangers, step.now + LEASE)
    if not (command.players or command.strangers):
        del audiences[command.server]
    step.update(audiences=audiences)
    connected = step.state.connected
    for seat in step.state.people:
        step.update_seat(seat.number, away=seat.player not in connected)
    if (after := _attendance(step.state)) != before:
        step.emit(after)


def arrive(step: Step, player: int, server: str) -> None:
    """Someone who sits down through a server is present there, without waiting for its report."""
    audience = step.state.audiences.get(server) or Audience(frozenset(), 0, step.now + LEASE)
    audience = replace(audience, players=audience.players | {player})
    step.update(audiences={**step.state.audiences, server: audience})


def drop_lapsed(step: Step) -> None:
    for server, audience in step.state.audiences.items():
        if audience.until <= step.now:
            attend(step, Attend(server, frozenset(), 0))


def _attendance(state: State) -> events.AttendanceChanged:
    return events.AttendanceChanged([s.number for s in state.people if s.away], watching(state))
