"""One player's whole part in a finished round: each of their spots, or their bet behind."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tables.history.mistakes import Marks
from tables.history.models import Round, RoundSeat
from tables.history.seat_story import SeatStory


class PlayerStory(NamedTuple):
    spots: list[SeatStory]

    @property
    def net(self) -> int:
        return sum(spot.result.net for spot in self.spots)

    @property
    def stack_after(self) -> int:
        return self.spots[0].result.stack_before + self.net


Row = tuple[Round, PlayerStory]


def rows_of(seats: Iterable[RoundSeat], marks: Mapping[int, Marks]) -> list[Row]:
    """One for each round and player, in the order given. `marks` are by round."""
    rows: dict[tuple[int, int], Row] = {}
    for seat in seats:
        key, record = (seat.round_id, seat.player_id), seat.round.record
        _, story = rows.setdefault(key, (seat.round, PlayerStory([])))
        if seat.behind:
            story.spots.append(SeatStory.of_backer(record, seat.player_id))
        else:
            story.spots.append(SeatStory.of(record, seat.number, marks.get(seat.round_id)))
    return list(rows.values())
