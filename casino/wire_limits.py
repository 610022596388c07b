"""Limits on what Daphne would take in before the application had any say."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.internet import reactor

from tables.live.allowance import Allowance

PINGS_PER_SECOND, PING_BURST = 10, 100


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would spool a body of any size to disk, and then queue it all in memory."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.requestHeaders.removeHeader(b"expect")
            self._refuse()
        super().gotLength(0)  # small enough for memory, whatever it turns out to be

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if not self._refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        if self._refused:
            return
        self._refused = True
        body = f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB.\n"
        transport = self.channel.transport
        transport.write(
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        # Hanging up at once on a client that is still sending would lose it the answer.
        reactor.callLater(1, transport.abortConnection)  # type: ignore[attr-defined]


def enforce(server: Any) -> None:
    """Call it once Daphne has made its factories, and before it listens."""
    build = server.http_factory.buildProtocol

    def build_limited(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = LimitedRequest
        return channel

    class LimitedSocket(server.ws_factory.protocol):  # type: ignore[misc,name-defined]
        """Each ping is owed a pong, which would pile up for a client that never reads."""

        _pings: Allowance | None = None

        def onPing(self, payload: bytes) -> None:  # noqa: N802
            self._pings = self._pings or Allowance(PINGS_PER_SECOND, PING_BURST)
            if self._pings.take():
                super().onPing(payload)
            else:
                self.dropConnection(abort=True)

    server.http_factory.buildProtocol = build_limited
    server.ws_factory.protocol = LimitedSocket
