"""Ways to save CPU and memory. The room behaves the same without any of them.

`python -m benchmarks --only shortcuts` measures each; docs/performance.md has the figures.
"""

import gc
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop

from casino.server.frames import COMPRESSED, FINAL, TEXT
from tables.live.broadcast.outbox import DIRECT_OUTBOX

MASKED, SHORT_HEADER_BYTES = 0x80, 6
SWEEP_SECONDS = 10
SLICES_PER_SWEEP = 100
# One whole request, all printable ASCII, that is well within Twisted's limits.
PLAIN_REQUEST = re.compile(
    rb"GET /ws/[\w/-]{1,200}(?:\?(?P<query>\w{1,20}))? HTTP/1\.1\r\n"
    rb"(?:[A-Za-z0-9-]+: [ -~]+\r\n){1,50}\r\n"
)
LONGEST_PLAIN_REQUEST = 8192


def direct_outbox(server: Server) -> None:
    """Give each consumer its socket as its `Outbox`, with no queue or task between the two."""
    create_application = server.create_application

    def create_with_outbox(protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {DIRECT_OUTBOX: protocol}
        return create_application(protocol, scope)

    server.create_application = create_with_outbox


def direct_send(server: Server) -> None:
    """Write at once. Twisted would first ask the event loop, which costs three system calls."""

    class Socket(server.ws_factory.protocol):  # type: ignore[misc]
        def sendData(self, data: bytes, *options: Any) -> None:  # noqa: N802
            if self.state != self.STATE_CLOSED and not self.unsent_bytes():
                with suppress(OSError):  # Twisted tries again below, and handles the error
                    data = data[self.transport.socket.send(data) :]
            if data:
                super().sendData(data, *options)

    server.ws_factory.protocol = Socket


def direct_read(server: Server) -> None:
    """Unmask a command in one step. Any read but one whole, short text frame goes to Autobahn."""

    class Socket(server.ws_factory.protocol):  # type: ignore[misc]
        def dataReceived(self, data: bytes) -> None:  # noqa: N802
            size = len(data) - SHORT_HEADER_BYTES
            compressed = data[0] == FINAL | TEXT | COMPRESSED and self._perMessageCompress
            if not (
                self.state == self.STATE_OPEN
                and not (self.data or self.current_frame or self.inside_message)
                and not self.autoPingTimeoutCall
                and (compressed or data[0] == FINAL | TEXT)
                and 0 < size < 126
                and data[1] == MASKED | size
            ):
                super().dataReceived(data)
                return
            mask = (data[2:SHORT_HEADER_BYTES] * 32)[:size]
            unmasked = int.from_bytes(data[SHORT_HEADER_BYTES:]) ^ int.from_bytes(mask)
            self._isMessageCompressed = bool(compressed)
            self.count_frames(1)
            self.onMessage(unmasked.to_bytes(size), False)

    server.ws_factory.protocol = Socket


def direct_handshake(server: Server) -> None:
    """Give a plain request for a socket to Autobahn. Twisted would parse and rebuild it first."""
    read_as_http = server.handshakes.read_request

    def read_request(channel: Any, request: bytes) -> None:
        plain = len(request) <= LONGEST_PLAIN_REQUEST and PLAIN_REQUEST.fullmatch(request)
        # After an earlier read, these bytes could be the body of another request.
        is_first_read = channel._negotiatedProtocol is None
        if not (plain and is_first_read and b"\r\nupgrade: websocket\r\n" in request.lower()):
            read_as_http(channel, request)
            return
        transport = channel._channel.transport
        channel._channel.setTimeout(None)
        transport.unregisterProducer()
        transport.protocol = socket = server.ws_factory.buildProtocol(transport.getPeer())
        socket._raw_query_string = plain["query"] or b""
        socket.makeConnection(transport)
        socket._dataReceived(request)

    server.handshakes.read_request = read_request


def share_options(server: Server) -> None:
    """Autobahn would copy its options to each socket, and pretty-print them for a debug line."""
    factory = server.ws_factory

    class Socket(factory.protocol):  # type: ignore[misc,name-defined]
        CONFIG_ATTRS = ()

    for name in factory.protocol.CONFIG_ATTRS:
        if not hasattr(Socket, name):
            setattr(Socket, name, getattr(factory, name))
    factory.protocol = Socket


def free_request(server: Server) -> None:
    """Let go of the HTTP request that opened a socket, which would live as long as the socket."""

    class Socket(server.ws_factory.protocol):  # type: ignore[misc]
        def onOpen(self) -> None:  # noqa: N802
            if channel := self.transport.producer:
                channel.requests.clear()  # or the two would wait for the garbage collector
            self.transport.unregisterProducer()
            self.http_request_data = self.http_response_data = self.http_headers = None
            self.request.headers = None
            # It is the scope's own list. Once a socket is accepted, only its cookies are read.
            self.clean_headers[:] = [line for line in self.clean_headers if line[0] == b"cookie"]

    server.ws_factory.protocol = Socket


def spread_pings(server: Server) -> None:
    """Check a few connections at a time. Daphne pings all that are due at once, and play waits."""

    def check(connections: list[Any], index: int) -> None:
        if index == 0:
            connections = list(server.connections)
        following = (index + 1) % SLICES_PER_SWEEP
        twisted_loop.call_later(SWEEP_SECONDS / SLICES_PER_SWEEP, check, connections, following)
        for connection in connections[index::SLICES_PER_SWEEP]:
            if connection in server.connections:
                connection.check_timeouts()

    # Daphne's own checker is already scheduled. It runs once, and then calls this in its place.
    server.timeout_checker = lambda: check([], 0)


def tune_gc(server: Server) -> None:
    """Collect garbage less often, and never scan the objects that start-up made."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


# Each is applied once Daphne has made its factories, and before it listens.
SHORTCUTS: list[Callable[[Server], None]] = [
    direct_outbox,
    direct_send,
    direct_read,
    direct_handshake,
    share_options,
    free_request,
    spread_pings,
    tune_gc,
]
