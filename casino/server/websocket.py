"""Daphne's WebSocket, with limits on clients that read too slowly or write too fast."""

import time
import zlib
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from casino.server import frames
from tables.accounts.token_bucket import TokenBucket
from tables.live import protocol
from tables.live.sockets.push_consumer import FLOODING

MAX_UNSENT_BYTES = 256 * 1024
# Above the consumer's own limit, so that a short burst is answered with refusals, not cut off.
FRAMES_PER_SECOND, FRAME_BURST = 50, 200
# Autobahn unmasks a frame byte by byte in Python, so a long one counts as several.
BYTES_PER_COUNTED_FRAME = 4096
_LEAVE_COMPRESSED = frames.LeaveCompressed()


class RoomSocket(WebSocketProtocol):  # type: ignore[misc]
    utf8validateIncoming = False  # noqa: N815 (see onMessage)

    # The whole request has been read by now, so this would only drop sockets after a stall.
    openHandshakeTimeout = 0  # noqa: N815
    perMessageCompressionAccept = staticmethod(frames.accept_deflate)  # noqa: N815
    _perMessageCompress: object  # noqa: N815

    _frames: TokenBucket | None = None
    _flooded = False
    _last_compressed: bytes | None = None
    _opened_at = _heard_at = 0.0

    def push(self, message: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self.sendMessage(message)

    def close(self, code: int) -> None:
        self.serverClose(int(code))

    def serverAccept(self, subprotocol: str | None = None) -> None:  # noqa: N802
        """Autobahn would reopen a socket that has been dropped, and then never close it."""
        if self.state != self.STATE_CONNECTING:
            return
        self._opened_at = self._heard_at = time.monotonic()
        if not self._may_compress():
            self.websocket_extensions.clear()
        super().serverAccept(subprotocol)
        if self._perMessageCompress:
            self._perMessageCompress = _LEAVE_COMPRESSED
            self.websocket_extensions_in_use.clear()

    def _may_compress(self) -> bool:
        """A page asks for `?plain` if its browser turns out to mishandle compression."""
        asks_for_plain = b"plain" in self._raw_query_string.split(b"&")
        return self.path.startswith(b"/ws/tables/") and not asks_for_plain

    def check_timeouts(self) -> None:
        """As Daphne's, but by the monotonic clock, and with no limit on a stalled handshake."""
        if self.state != self.STATE_OPEN:
            return
        now = time.monotonic()
        if now - self._opened_at > self.server.websocket_timeout:
            self.serverClose()
        elif now - self._heard_at > self.server.ping_interval:
            self._heard_at = now
            self._sendAutoPing()

    def sendMessage(self, payload: bytes, is_binary: bool = False) -> None:  # noqa: N802
        """Autobahn would apply the clients' size limit to the room too. A big lobby is over it."""
        if is_binary:
            self.sendData(frames.frame(payload, frames.BINARY))
        elif self._perMessageCompress and len(payload) >= frames.SHORTEST_COMPRESSED:
            previous = self._last_compressed
            # The first is the snapshot. No other socket shares it, so it is too dear to keep.
            self._last_compressed = b"" if previous is None else payload
            self.sendData(frames.compressed_frame(payload, previous or b""))
        else:
            self.sendData(frames.frame(payload))

    def unsent_bytes(self) -> int:
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """Daphne would raise if the application sent to a socket that has begun to close."""
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, *options: Any) -> None:  # noqa: N802
        """Drop a client that has stopped reading. Twisted would buffer for it without limit."""
        if self.unsent_bytes() > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().sendData(data, *options)

    def onFrameBegin(self) -> None:  # noqa: N802
        """Frames are counted here because a consumer never sees pings or empty fragments."""
        # Autobahn itself refuses a frame over the largest size.
        size = min(self.current_frame.length, self.maxFramePayloadSize)
        self.count_frames(1 + size // BYTES_PER_COUNTED_FRAME)
        super().onFrameBegin()

    def count_frames(self, count: int) -> None:
        """Close a socket that floods."""
        self._frames = self._frames or TokenBucket(FRAMES_PER_SECOND, FRAME_BURST)
        if not all(self._frames.take() for _ in range(count)):
            self._flooded = True
            self.transport.pauseProducing()
            self.push(protocol.error(None, FLOODING))
            # The client's reply is never read, so Autobahn's closing timeout ends the connection.
            self.close(protocol.Close.OVER_LIMIT)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        """Daphne decodes the text, which stands in for Autobahn's far slower UTF-8 check."""
        self._heard_at, most = time.monotonic(), self.maxMessagePayloadSize
        try:
            if self._isMessageCompressed:
                payload = frames.inflate(payload, most + 1)
                self.count_frames(len(payload) // BYTES_PER_COUNTED_FRAME)
            if len(payload) > most:
                self._max_message_size_exceeded(len(payload), most, "The message is too long.")
            else:
                super().onMessage(payload, is_binary)
        except (UnicodeDecodeError, zlib.error):
            self._invalid_payload("A message must inflate, and text must be UTF-8.")

    def processData(self) -> bool:  # noqa: N802
        """One read can hold thousands of frames. Parsing a flood's would hold up every table."""
        return not self._flooded and super().processData()

    def onClose(self, *details: object) -> None:  # noqa: N802
        """Daphne would raise for a socket whose handshake was malformed or refused."""
        if self in self.factory.server_class.connections:
            super().onClose(*details)
