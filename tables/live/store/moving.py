"""Whether someone who comes to a table must first leave another, where their chips are."""

from tables.clubs.models import tables_of_the_same_night
from tables.engine.table import line
from tables.engine.table.commands import Command, Sit, StandBehind, Tick
from tables.engine.table.modes import mode_of
from tables.engine.table.shared_stacks import Arrival
from tables.engine.table.state import State
from tables.live.models.state import Seat, SeatApart
from tables.live.store.admission import seat_elsewhere
from tables.live.store.fans import fan_elsewhere


def tables_to_lock(table_id: int, command: Command, state: State | None) -> list[int]:
    """A move changes the table that the player is leaving as well. `state` is the cached one."""
    seat: Seat | SeatApart | None = None
    if state and isinstance(command, Tick):
        seat = backing_of_next_in_line(table_id, state)
    elif isinstance(command, Arrival) and not (state and is_from_a_backer(command, state)):
        may_share = state is None or mode_of(state.options).shares_stacks
        if may_share and (tables := tables_of_the_same_night(table_id)):
            return tables
        if isinstance(command, Sit | StandBehind):
            seat = place_to_leave(table_id, command, state)
    return [table_id, seat.table_id] if seat else [table_id]


def place_to_leave(
    table_id: int, command: Sit | StandBehind, state: State | None
) -> Seat | SeatApart | None:
    """Without the table's `state`, it may give a place that they turn out to keep."""
    mode = mode_of(state.options) if state else None
    may_be_fan = isinstance(command, StandBehind) and (mode is None or mode.assigned)
    if may_be_fan and (place := fan_elsewhere(table_id, command.player)):
        return place
    return None if mode and mode.chips_apart else _seat_to_leave(table_id, command)


def _seat_to_leave(table_id: int, command: Sit | StandBehind) -> Seat | None:
    """A seated player leaves another table only by asking to move. A backer need not ask."""
    seat = seat_elsewhere(table_id, command.player)
    return seat if seat and (command.move or seat.number is None) else None


def backing_of_next_in_line(table_id: int, state: State) -> Seat | None:
    """Where the person next in line is betting behind, with the chips that they need here."""
    if not (sit := line.next_up(state)) or mode_of(state.options).chips_apart:
        return None
    seat = _seat_to_leave(table_id, sit)
    # A damaged table keeps their chips until it is mended, and the line cannot wait for that.
    return seat if seat and not seat.table.live.damaged else None


def is_from_a_backer(command: Command, state: State) -> bool:
    if not isinstance(command, StandBehind):
        return False
    backer = state.backers.get(command.player)
    return backer is not None and backer.leaving is None
