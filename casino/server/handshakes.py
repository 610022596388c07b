"""When a crowd connects at once, its handshakes take turns with play."""

import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from daphne.server import twisted_loop

from tables.live.timers.crowding import CROWD

logger = logging.getLogger(__name__)

TURN_SECONDS = 0.01
# Once the oldest has waited this long, the newest go first. Pages give up after 8 seconds, so
# taking them in order would let each one in just as it left.
LONG_WAIT_SECONDS = 3
# Every page whose socket is slow to open asks this. Through Django, that would swamp the room.
ASKS_IF_CROWDED = b"GET /socket-check HTTP/"
IS_CROWDED = (
    b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nCache-Control: no-store\r\n"
    b'Connection: close\r\nContent-Length: 16\r\n\r\n{"crowded":true}'
)


class _Request(NamedTuple):
    data: bytes
    since: float


class HandshakeQueue:
    """Holds each request for a socket unparsed, so one whose sender hangs up costs very little.

    Handshakes get at most half of the event loop's time.
    """

    def __init__(self) -> None:
        self.read_request: Callable[[Any, bytes], None] = _read_as_http
        self._waiting: OrderedDict[Any, _Request] = OrderedDict()
        self._turn_is_due = False
        self._rest_until = 0.0

    def watch(self, http_factory: Any) -> None:
        build = http_factory.buildProtocol

        def build_watched(address: Any) -> Any:
            channel = build(address)
            channel.dataReceived = partial(self._receive, channel)
            return channel

        http_factory.buildProtocol = build_watched

    def _receive(self, channel: Any, data: bytes) -> None:
        if channel in self._waiting:
            type(channel).dataReceived(channel, self._waiting.pop(channel).data + data)
        elif data.startswith(b"GET /ws/"):
            self._waiting[channel] = _Request(data, time.monotonic())
            self._ask_for_turn()
        elif data.startswith(ASKS_IF_CROWDED) and len(self._waiting) >= CROWD:
            channel._channel.transport.write(IS_CROWDED)
            channel._channel.transport.loseConnection()
        else:
            type(channel).dataReceived(channel, data)

    def _ask_for_turn(self) -> None:
        if self._waiting and not self._turn_is_due:
            self._turn_is_due = True
            twisted_loop.call_later(self._rest_until - time.monotonic(), self._take_turn)

    def _take_turn(self) -> None:
        began = time.monotonic()
        while self._waiting and time.monotonic() < began + TURN_SECONDS:
            channel, request = self._waiting.popitem(last=self._newest_goes_first())
            self._shake_hands(channel, request.data)
        ended = time.monotonic()
        self._turn_is_due, self._rest_until = False, ended + min(ended - began, TURN_SECONDS)
        self._ask_for_turn()

    def _newest_goes_first(self) -> bool:
        channel, oldest = next(iter(self._waiting.items()))
        has_waited_long = time.monotonic() - oldest.since > LONG_WAIT_SECONDS
        return has_waited_long and bool(channel._channel.transport.connected)

    def _shake_hands(self, channel: Any, request: bytes) -> None:
        transport = channel._channel.transport
        del channel.dataReceived  # stops watching it, and lets it be freed
        if transport.connected:
            try:
                self.read_request(channel, request)
            except Exception:
                logger.exception("A socket's handshake failed")
                transport.abortConnection()


def _read_as_http(channel: Any, request: bytes) -> None:
    channel.dataReceived(request)
