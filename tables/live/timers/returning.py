"""After an outage, a big crowd may take longer to come back than the tables wait."""

import time
from collections.abc import Callable, Iterable

CHECK_SECONDS = 10
# This many back since the last check is a crowd that is still arriving.
CROWD = 10
LONGEST_SECONDS = 300


class Returning:
    """Counts only players who were seated before the outage, each once, so strangers do nothing."""

    def __init__(self, is_connected: Callable[[int, int], bool]) -> None:
        self._is_connected = is_connected
        self._missing: list[tuple[int, int]] = []  # table and player
        self._check_at = self._give_up_at = 0.0

    def expect(self, seats: Iterable[tuple[int, int]]) -> None:
        now = time.monotonic()
        self._missing = self._still_missing(seats)
        self._check_at, self._give_up_at = now + CHECK_SECONDS, now + LONGEST_SECONDS

    def tables_to_hold(self) -> set[int]:
        """The tables that should be given their time to recover again."""
        if not self._missing or (now := time.monotonic()) < self._check_at:
            return set()
        missing = self._still_missing(self._missing)
        crowd_is_arriving = len(self._missing) - len(missing) >= CROWD
        self._missing = missing if crowd_is_arriving and now < self._give_up_at else []
        self._check_at = now + CHECK_SECONDS
        return {table_id for table_id, _ in self._missing}

    def _still_missing(self, seats: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        return [seat for seat in seats if not self._is_connected(*seat)]
