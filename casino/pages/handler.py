"""The room's HTTP side: static files at once, and Django's pages each in its lane."""

import asyncio
import re
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from casino.pages.guess_line import GuessLine
from casino.pages.lanes import Busy, Lane
from casino.pages.static_files import static_files
from tables.engine.text import msg
from tables.language.words import language_for
from tables.live.sockets.language import language_of

Scope = dict[str, Any]

MONITOR_PATHS = ("/healthz", "/metrics")
PASSWORD_PATH = re.compile(r"/(sign-in|sign-up|login|password|password_change|setup/[^/]+)/$")
# Time for about a hundred hashes, and just under the minute after which proxies give up.
PASSWORD_WAIT_SECONDS = 55
RETRY_SECONDS = 5
BUSY = msg("The room is very busy, and nothing was changed. Try again in a few seconds.")
REFUSES_GZIP = re.compile(rb"gzip\s*;\s*q=0(?!\.0*[1-9])", re.IGNORECASE)


class Pages(ASGIHandler):
    """Django's own handler starts a thread for every request, however many there are.

    This one runs a request from start to end on one of a lane's threads. A thread holds at most
    one database connection, and the pool has more than the lanes have threads.
    """

    def __init__(self, shared: Scope, in_play: Callable[[], bool]) -> None:
        self.load_middleware(is_async=False)
        static_files()  # read now, before any visitor waits for them
        self._guesses = GuessLine()
        self._shared = shared | {"waiting_guesses": self._guesses.waiting}
        self._pages = Lane("pages", 6, in_play)
        self._passwords = Lane("passwords", 1, in_play, PASSWORD_WAIT_SECONDS)
        self._downloads = Lane("downloads", 1, in_play)
        self._monitors = Lane("monitors", 2, in_play)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        # Django's middleware would take `gzip;q=0` for a request to compress.
        scope["headers"] = [
            (name, value)
            for name, value in scope["headers"]
            if not (name == b"accept-encoding" and REFUSES_GZIP.search(value))
        ]
        if scope["path"].startswith(settings.STATIC_URL):
            request, _ = self.create_request(scope, BytesIO())
            if request and (file := static_files().answer(request)):
                return await self._send(file, scope, send)
        try:
            with await self.read_body(receive) as stream:
                body = stream.read()
        except RequestAborted:
            return None
        answering = asyncio.create_task(self._answer(scope | self._shared, body, send))
        hung_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([answering, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            hung_up.cancel()
            answering.cancel()
        return answering.result() if answering.done() else None

    async def _answer(self, scope: Scope, body: bytes, send: Any) -> None:
        response = await self._run_in_lane(scope, body)
        if guess := vars(response).get("waiting_guess"):
            is_browser = b"text/html" in dict(scope["headers"]).get(b"accept", b"")
            async with self._guesses.turn(guess, is_browser) as paid:
                if paid:
                    response = await self._run_in_lane(scope | {"paid_guess": guess}, body)
        await self._send(response, scope, send)

    async def _run_in_lane(self, scope: Scope, body: bytes) -> HttpResponseBase:
        try:
            return await self._lane_for(scope).run(partial(self._respond, scope, body))
        except Busy:
            return _busy(scope)

    def _lane_for(self, scope: Scope) -> Lane:
        if scope["path"] in MONITOR_PATHS:
            return self._monitors
        if scope["method"] not in ("GET", "HEAD") and PASSWORD_PATH.search(scope["path"]):
            return self._passwords
        return self._pages

    def _respond(self, scope: Scope, body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, BytesIO(body))
        response = refusal or self.get_response(request)  # type: ignore[arg-type]
        if response.streaming:
            close_old_connections()
        else:
            response.close()  # which gives back the database connection
        return response

    async def _send(self, response: HttpResponseBase, scope: Scope, send: Any) -> None:
        if isinstance(response, HttpResponse) and response.status_code != HTTPStatus.NOT_MODIFIED:
            response.setdefault("Content-Length", str(len(response.content)))
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [
            (name.encode("ascii"), value.encode("latin-1"))
            for name, value in (*response.items(), *cookies)
        ]
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": headers}
        )
        last = b""
        if scope["method"] != "HEAD":
            if isinstance(response, StreamingHttpResponse):
                await self._stream(iter(response), send)
            elif isinstance(response, HttpResponse):
                last = response.content
        await send({"type": "http.response.body", "body": last})

    async def _stream(self, chunks: Iterator[bytes], send: Any) -> None:
        """Each chunk queues afresh, so downloads take turns, and a slow reader holds no thread."""

        def next_chunk() -> bytes | None:
            try:
                return next(chunks, None)
            finally:
                close_old_connections()

        while (chunk := await self._downloads.run_however_late(next_chunk)) is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})


def _busy(scope: Scope) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if scope["method"] == "GET":
        headers["Refresh"] = str(RETRY_SECONDS)
    text = language_for(language_of(scope)).say(BUSY)
    status = HTTPStatus.SERVICE_UNAVAILABLE
    return HttpResponse(f"{text}\n", "text/plain; charset=utf-8", status, headers=headers)
