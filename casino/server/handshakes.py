"""When a crowd connects at once, its handshakes take turns with play."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from daphne.server import twisted_loop

TURN_SECONDS = 0.01
# Once the oldest has waited this long, the newest go first. Pages give up after 8 seconds, so
# taking them in order would let each one in just as it left.
LONG_WAIT_SECONDS = 3


class _Handshake(NamedTuple):
    begin: Callable[[], object]
    has_left: Callable[[], bool]
    since: float


class HandshakeQueue:
    """Handshakes get at most half of the event loop's time, and none if their client has left."""

    def __init__(self) -> None:
        self._waiting: deque[_Handshake] = deque()
        self._turn_is_due = False
        self._rest_until = 0.0

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, begin: Callable[[], object], has_left: Callable[[], bool]) -> None:
        self._waiting.append(_Handshake(begin, has_left, time.monotonic()))
        self._ask_for_turn()

    def _ask_for_turn(self) -> None:
        if self._waiting and not self._turn_is_due:
            self._turn_is_due = True
            twisted_loop.call_later(self._rest_until - time.monotonic(), self._take_turn)

    def _take_turn(self) -> None:
        began = time.monotonic()
        while self._waiting and time.monotonic() < began + TURN_SECONDS:
            handshake = (
                self._waiting.pop() if self._newest_goes_first() else self._waiting.popleft()
            )
            if not handshake.has_left():
                handshake.begin()  # Daphne catches and logs any exception
        ended = time.monotonic()
        self._turn_is_due, self._rest_until = False, ended + min(ended - began, TURN_SECONDS)
        self._ask_for_turn()

    def _newest_goes_first(self) -> bool:
        oldest = self._waiting[0]
        return time.monotonic() - oldest.since > LONG_WAIT_SECONDS and not oldest.has_left()
