"""Who Play now has just sent to a table, so that a crowd is not all sent to one free seat."""

import threading
import time
from collections import Counter
from collections.abc import Collection, Mapping

# Long enough for a phone to load the table's page and sit down.
HELD_SECONDS = 20


class Arrivals:
    """One process's. It reserves nothing: someone who is beaten to a seat joins the line."""

    def __init__(self) -> None:
        self._sent: dict[int, tuple[int, float]] = {}  # by player: their table, and when
        self._lock = threading.Lock()

    def players(self) -> list[int]:
        with self._lock:
            return list(self._sent)

    def send(
        self,
        player: int,
        free: Mapping[int, int],
        seated: Collection[int],
        evenly: Collection[int] = (),
    ) -> int | None:
        """The first table in `free` with more free seats than people on their way to it.

        Any that are to be filled `evenly` come first, and of those the one with most room.
        """
        now = time.monotonic()
        with self._lock:
            self._sent = {
                other: (table, at)
                for other, (table, at) in self._sent.items()
                if other != player and other not in seated and now - at < HELD_SECONDS
            }
            coming = Counter(table for table, _ in self._sent.values())
            for table in [*sorted(evenly, key=lambda each: coming[each] - free[each]), *free]:
                if free[table] > coming[table]:
                    self._sent[player] = (table, now)
                    return table
        return None
