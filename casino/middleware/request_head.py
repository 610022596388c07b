"""Refuses a request whose address or headers are outsized or unreadable, before Django sees it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from email.message import Message
from http import HTTPStatus
from typing import Any

from tables.engine.text import Text, msg, nmsg
from tables.language.words import language_for
from tables.live.sockets.language import language_of

LONGEST_ADDRESS = 8192
LONGEST_HEADERS = 16 * 1024  # as in Daphne. Other servers allow more.
# Django parses these on the event loop, or writes them into links and QR codes.
LONGEST_HEADER = {b"host": 260, b"content-type": 256, b"accept": 1024}
# Django would decode the query and the form with any of Python's codecs, even `punycode`.
CHARSETS = ("utf-8", "utf8", "us-ascii", "iso-8859-1", "windows-1252")

Scope = dict[str, Any]


class CheckHead:
    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        objection = _objection(scope)
        if objection is None:
            await self.inner(scope, receive, send)
            return
        status, reason = objection
        # The query is left out, because it may be the outsized part.
        language = language_for(language_of({"headers": scope["headers"]}))
        body = f"{language.say(reason)}\n".encode()
        headers = [
            (b"content-type", b"text/plain; charset=utf-8"),
            (b"content-length", b"%d" % len(body)),
        ]
        await send({"type": "http.response.start", "status": status.value, "headers": headers})
        await send(
            {"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body}
        )


def _objection(scope: Scope) -> tuple[HTTPStatus, Text | str] | None:
    """A reason that only a program can meet is not translated."""
    reason: Text | str
    query: bytes = scope["query_string"]
    if len(scope["path"]) + len(query) > LONGEST_ADDRESS:
        reason = nmsg(
            "An address is at most %(count)s character.",
            "An address is at most %(count)s characters.",
            LONGEST_ADDRESS,
        )
        return HTTPStatus.REQUEST_URI_TOO_LONG, reason
    if b"%00" in query or b"\0" in query:  # PostgreSQL cannot be asked about one
        return HTTPStatus.BAD_REQUEST, "A query cannot hold a NUL character."
    if sum(len(name) + len(value) for name, value in scope["headers"]) > LONGEST_HEADERS:
        reason = msg("A request's headers are at most %(size)s KB.", size=LONGEST_HEADERS // 1024)
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason
    values = defaultdict(list)
    for name, value in scope["headers"]:
        values[name].append(value)
    for name, longest in LONGEST_HEADER.items():
        if len(b",".join(values[name])) > longest:
            reason = f"The {name.decode().title()} header is at most {longest:,} characters."
            return HTTPStatus.BAD_REQUEST, reason
    if values[b"content-type"] and not _is_readable(b",".join(values[b"content-type"])):
        return HTTPStatus.BAD_REQUEST, "Send text as UTF-8, and say so in Content-Type."
    return None


def _is_readable(content_type: bytes) -> bool:
    if b"*" in content_type.partition(b";")[2]:  # a parameter in an encoding of its own
        return False
    header = Message()
    header["content-type"] = content_type.decode("latin-1")
    charsets = [value for name, value in header.get_params([]) if name == "charset"]
    return all(charset.lower() in CHARSETS for charset in charsets)
