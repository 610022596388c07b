"""Refusing an oversized request body as it arrives, before Django is called."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import twisted_loop
from django.conf import settings

# A client that is cut off while it is still sending never reads the refusal.
HANG_UP_DELAY_SECONDS = 1


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would spool a body of any size to disk, and then queue it all in memory."""

    _received_bytes = 0
    _refused = False

    def __init__(self, *args: Any, **options: Any) -> None:
        # Twisted would parse every form for nobody, on the event loop, at worst in quadratic time.
        super().__init__(*args, **options, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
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

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        # The room ignores this header, and Daphne answers 500 if it is not ASCII.
        self.requestHeaders.removeHeader(b"daphne-root-path")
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
        twisted_loop.call_later(HANG_UP_DELAY_SECONDS, transport.abortConnection)


def limit_bodies(http_factory: Any) -> None:
    build = http_factory.buildProtocol

    def build_limited(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = LimitedRequest
        return channel

    http_factory.buildProtocol = build_limited
