"""Answers a browser's plain request for a static file with bytes that are ready to send.

A first visit asks for about a hundred files, and through Twisted's parser and ASGI they would take
more of the event loop than all the rest of the visit. Any other request goes the usual way.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from twisted.web import http

from casino.pages.static_files import static_files

# One whole request, and nothing after it.
_REQUEST = re.compile(rb"GET (/static/[\w./-]+) HTTP/1\.1\r\n((?:[\w-]+: [ -~]*\r\n)+)\r\n")
_TAKES_GZIP = re.compile(rb"^accept-encoding: gzip(?:,|\r)", re.MULTILINE)
_NEEDS_MORE = re.compile(
    rb"^(?:content-length|transfer-encoding|if-|upgrade|connection:(?! keep-alive\r))", re.MULTILINE
)
LONGEST_REQUEST = 4096


class StaticChannel(http.HTTPChannel):
    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._is_idle() and (reply := ready_reply(data)):
            self.resetTimeout()  # type: ignore[no-untyped-call]
            self._send_now(reply)
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def _is_idle(self) -> bool:
        return not (self.requests or self._buffer or self._waitingForTransport)

    def _send_now(self, reply: bytes) -> None:
        """Twisted would first ask the event loop, which costs more than the rest of the answer."""
        transport: Any = self.transport
        if not (transport.dataBuffer or transport._tempDataLen):
            with suppress(OSError):  # Twisted tries again below, and handles the error
                reply = reply[transport.socket.send(reply) :]
        if reply:
            transport.write(reply)


def ready_reply(data: bytes) -> bytes | None:
    if len(data) > LONGEST_REQUEST or not (request := _REQUEST.fullmatch(data)):
        return None
    path, headers = request[1].decode(), request[2].lower()
    if _TAKES_GZIP.search(headers) and not _NEEDS_MORE.search(headers):
        return _reply(path) if static_files().is_current(path) else None
    return None


@cache
def _reply(path: str) -> bytes:
    file = static_files().answer("GET", path, {b"accept-encoding": b"gzip"})
    assert file is not None
    file["Content-Length"] = len(file.content)
    return b"HTTP/1.1 200 OK\r\n" + file.serialize()


def answer_static_files_early(http_factory: Any) -> None:
    if not settings.DEBUG:
        http_factory.protocol = lambda: http._GenericHTTPChannelProtocol(StaticChannel())  # type: ignore[no-untyped-call]
