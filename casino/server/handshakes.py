"""When a crowd connects at once, its handshakes take turns with play."""

import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import twisted_loop

logger = logging.getLogger(__name__)

TURN_SECONDS = 0.01


class HandshakeQueue:
    """Holds each request for a socket unparsed, so one whose sender hangs up costs very little.

    Handshakes get at most half of the event loop's time.
    """

    def __init__(self) -> None:
        self.read_request: Callable[[Any, bytes], None] = _read_as_http
        self._waiting: OrderedDict[Any, bytes] = OrderedDict()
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
        if channel in self._waiting or not data.startswith(b"GET /ws/"):
            type(channel).dataReceived(channel, self._waiting.pop(channel, b"") + data)
        else:
            self._waiting[channel] = data
            self._ask_for_turn()

    def _ask_for_turn(self) -> None:
        if self._waiting and not self._turn_is_due:
            self._turn_is_due = True
            twisted_loop.call_later(self._rest_until - time.monotonic(), self._take_turn)

    def _take_turn(self) -> None:
        began = time.monotonic()
        while self._waiting and time.monotonic() < began + TURN_SECONDS:
            self._shake_hands(*self._waiting.popitem(last=False))
        ended = time.monotonic()
        self._turn_is_due, self._rest_until = False, ended + min(ended - began, TURN_SECONDS)
        self._ask_for_turn()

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
