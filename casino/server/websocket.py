"""Daphne's WebSocket, with limits on clients that read too slowly or write too fast."""

import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from casino.server import compression
from tables.accounts.token_bucket import TokenBucket
from tables.live import protocol
from tables.live.sockets.push_consumer import FLOODING

MAX_UNSENT_BYTES = 256 * 1024
# Above the consumer's own limit, so that a short burst is answered with refusals, not cut off.
FRAMES_PER_SECOND, FRAME_BURST = 50, 200
# Autobahn unmasks a frame byte by byte in Python, so a long one counts as several.
BYTES_PER_COUNTED_FRAME = 4096
_LEAVE_COMPRESSED = compression.LeaveCompressed()


class RoomSocket(WebSocketProtocol):  # type: ignore[misc]
    """It is also its consumer's `Outbox`, so a frame goes out with no queue or task between."""

    CONFIG_ATTRS: Sequence[str]
    _perMessageCompress: object  # noqa: N815

    _frames: TokenBucket | None = None
    _cut_off = False
    _last_compressed: bytes | None = None
    _opened_at = 0.0

    def serverAccept(self, subprotocol: str | None = None) -> None:  # noqa: N802
        """Autobahn would reopen a socket that has been dropped, and then never close it."""
        if self.state != self.STATE_CONNECTING:
            return
        self._opened_at = time.monotonic()
        offers = self.websocket_extensions
        offers[:] = [o for o in offers if self._may_compress() and compression.suits_the_room(*o)]
        super().serverAccept(subprotocol)
        if self._perMessageCompress:
            self._perMessageCompress = _LEAVE_COMPRESSED
            self.websocket_extensions_in_use.clear()

    def _may_compress(self) -> bool:
        """A page asks for `?plain` if its browser turns out to mishandle compression."""
        address = urlsplit(self.http_request_uri)
        return address.path.startswith("/ws/tables/") and "plain" not in address.query.split("&")

    def onOpen(self) -> None:  # noqa: N802
        """Let go of the HTTP request that opened the socket, which would live as long as it."""
        if channel := self.transport.producer:
            channel.requests.clear()  # or the two would wait for the garbage collector
        self.transport.unregisterProducer()
        self.http_request_data = self.http_response_data = self.http_headers = None
        self.request.headers = None
        # It is the scope's own list. Once a socket is accepted, only its cookies are read.
        self.clean_headers[:] = [line for line in self.clean_headers if line[0] == b"cookie"]

    def check_timeouts(self) -> None:
        """Daphne's would use the system's clock, and refuse handshakes that a stall held up."""
        is_open = self.state == self.STATE_OPEN
        if is_open and time.monotonic() - self._opened_at > self.server.websocket_timeout:
            self.serverClose()

    def close(self, code: int) -> None:
        self.serverClose(int(code))

    def onClose(self, *details: object) -> None:  # noqa: N802
        """Daphne would raise for a socket whose handshake was malformed or refused."""
        if self in self.factory.server_class.connections:
            super().onClose(*details)

    # Sending

    def push(self, message: bytes) -> None:
        """`sendMessage` would compress for each socket, and apply the clients' size limit."""
        if self.state != self.STATE_OPEN:
            return
        if self._perMessageCompress and len(message) >= compression.SHORTEST_COMPRESSED:
            previous = self._last_compressed
            # The first is the snapshot. No other socket shares it, so it is too dear to keep.
            self._last_compressed = b"" if previous is None else message
            self.sendData(compression.compressed_frame(message, previous or b""))
        else:
            self.sendFrame(self.MESSAGE_TYPE_TEXT, message)

    def sendData(self, data: bytes, *options: Any) -> None:  # noqa: N802
        """Drop a client that has stopped reading. Twisted would buffer for it without limit."""
        transport = self.transport
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        if not unsent and self.state != self.STATE_CLOSED:
            # Twisted would first ask the event loop, which adds a third to an action's CPU.
            with suppress(OSError):  # Twisted tries again below, and handles the error
                data = data[transport.getHandle().send(data) :]
        if data:
            super().sendData(data, *options)

    # Receiving

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Autobahn's own first colours a debug message, even though it is never logged."""
        self._dataReceived(data)

    def processData(self) -> bool:  # noqa: N802
        """Read no more from a client that is cut off. Parsing a flood would hold up every table.

        Its reply to the close frame is never read, so Autobahn's timeout ends the connection.
        """
        if self._cut_off or self.failedByMe:
            self.transport.pauseProducing()
            return False
        return bool(super().processData())

    def onFrameBegin(self) -> None:  # noqa: N802
        """Frames are counted here because a consumer never sees pings or empty fragments."""
        # Autobahn itself refuses a frame over the largest size.
        size = min(self.current_frame.length, self.maxFramePayloadSize)
        self._count_frames(1 + size // BYTES_PER_COUNTED_FRAME)
        super().onFrameBegin()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        most = self.maxMessagePayloadSize
        try:
            if self._isMessageCompressed:
                payload = compression.inflate(payload, most + 1)
                self._count_frames(len(payload) // BYTES_PER_COUNTED_FRAME)
            if len(payload) > most:
                self._cut_off_with(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG)
            else:
                super().onMessage(payload, is_binary)
        except (UnicodeDecodeError, zlib.error):
            self._cut_off_with(self.CLOSE_STATUS_CODE_INVALID_PAYLOAD)

    def _count_frames(self, count: int) -> None:
        self._frames = self._frames or TokenBucket(FRAMES_PER_SECOND, FRAME_BURST)
        if not all(self._frames.take() for _ in range(count)):
            self.push(protocol.error(None, FLOODING, settings.LANGUAGE_CODE))  # read by a program
            self._cut_off_with(protocol.Close.OVER_LIMIT)

    def _cut_off_with(self, code: int) -> None:
        self._cut_off = True
        self.sendCloseFrame(code)
