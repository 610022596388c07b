"""Whether sockets are arriving so fast that some may be waiting their turn."""

import time
from collections import deque

CROWD, WITHIN_SECONDS = 100, 15


class Crowding:
    def __init__(self) -> None:
        self._arrived_at: deque[float] = deque(maxlen=CROWD)

    def note_arrival(self) -> None:
        self._arrived_at.append(time.monotonic())

    @property
    def is_crowded(self) -> bool:
        latest = self._arrived_at
        return len(latest) == CROWD and time.monotonic() - latest[0] < WITHIN_SECONDS
