"""Which seats can be had now. Neither a bot nor an extra spot keeps a person from one."""

from collections.abc import Sequence

from tables.engine.table.state import Seat, State


def vacancies(
    state: State, numbers: Sequence[int] = (), *, bots: bool = True, extras: bool = True
) -> list[int]:
    """Among these seats, or all: the free ones, then the bots', and then the extra spots."""
    numbers = numbers or range(1, state.rules.seat_count + 1)
    found = [number for number in numbers if number not in state.seats]
    idle = [state.seats[n] for n in numbers if n in state.seats and not state.is_dealt_in(n)]
    if bots:
        found += [seat.number for seat in idle if state.players[seat.player].bot]
    if extras:
        spots = [seat for seat in idle if state.players[seat.player].seat != seat.number]
        found += [seat.number for seat in sorted(spots, key=lambda seat: _missed(state, seat))]
    return found


def _missed(state: State, spot: Seat) -> tuple[bool, int]:
    """A sort key. Spots with no bet are given up first, then those of whoever has most seats."""
    return spot.bet is not None, -len(state.seats_of(spot.player))
