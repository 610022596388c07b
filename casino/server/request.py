"""Daphne's HTTP request, with a limit on its body and a queue for sockets' handshakes."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import twisted_loop
from django.conf import settings
from django.utils.http import http_date
from twisted.web.http_headers import Headers

from tables.live.timers.crowding import CROWD

# A client that is cut off while it is still sending never reads the refusal.
HANG_UP_DELAY_SECONDS = 1


class RoomRequest(WebRequest):  # type: ignore[misc]
    _received_bytes = 0
    _refused = False

    def __init__(self, *args: Any, **options: Any) -> None:
        # Twisted would parse every form for nobody, on the event loop, at worst in quadratic time.
        super().__init__(*args, **options, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """Daphne would spool a body of any size to disk, and then queue it all in memory."""
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.requestHeaders.removeHeader(b"expect")
            self._refuse()
        super().gotLength(0)  # makes Twisted keep the body in memory, not in a temporary file

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received_bytes += len(data)
        if self._received_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        """Twisted calls this once it has read the whole request."""
        if self._refused:
            return
        # The room ignores this header, and Daphne answers 500 if it is not ASCII.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        self.setHeader("Date", http_date())  # Daphne sends none
        handshakes = self.server.handshakes
        if self.path.startswith(b"/ws/"):
            handshakes.add(super().process, has_left=lambda: self.channel is None)
        elif (self.method, self.uri) == (b"GET", b"/socket-check") and len(handshakes) >= CROWD:
            # Every page whose socket is slow to open asks this, which would swamp Django.
            self.setHeader("Content-Type", "application/json")
            self.setHeader("Cache-Control", "no-store")
            self.write(b'{"crowded":true}')
            self.finish()
        else:
            super().process()

    def _refuse(self) -> None:
        """A request cannot be answered in the usual way until all of it has been read."""
        if self._refused:
            return
        self._refused = True
        body = f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB.\n"
        headers = {
            "Connection": ["close"],
            "Content-Length": [str(len(body))],
            "Content-Type": ["text/plain"],
            "Date": [http_date()],
        }
        self.channel.writeHeaders(b"HTTP/1.1", b"413", b"Content Too Large", Headers(headers))
        self.channel.write(body.encode())
        twisted_loop.call_later(HANG_UP_DELAY_SECONDS, self.channel.transport.abortConnection)


def use_room_requests(http_factory: Any) -> None:
    build = http_factory.buildProtocol

    def build_channel(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = RoomRequest
        return channel

    http_factory.buildProtocol = build_channel
