"""A socket that follows one thing, such as a tournament or a club, and takes no commands.

A process reads and encodes each change once for all its watchers, and sends only changed parts.
"""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist

from tables.live import encoding
from tables.live.broadcast.hub import HEARTBEAT_MS
from tables.live.broadcast.outbox import Outbox
from tables.live.models.timestamps import now_ms
from tables.live.protocol import Close
from tables.live.sockets.identity import Identity
from tables.live.sockets.push_consumer import PushConsumer
from tables.live.store.db_errors import ignoring_outage
from tables.live.store.reader import Reader

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
# A newcomer brings the next poll forward, but a crowd of them shares it.
SHORTEST_POLL_SECONDS = 0.1

Parts = dict[str, Any]


class Audience:
    """The sockets that one process has open on one subject."""

    def __init__(self) -> None:
        self.watchers: set[Outbox] = set()
        # These wait for a fresh read, so that nobody is sent parts older than their page's.
        self.newcomers: set[Outbox] = set()
        self.arrived = asyncio.Event()
        self.players: dict[Outbox, int] = {}  # of the sockets that have a name
        self.languages: dict[Outbox, str] = {}
        self._parts: Parts = {}
        self._version = 0
        self._sent_at = time.monotonic()

    def show(self, parts: Parts, newcomers: set[Outbox]) -> None:
        before, self._parts = self._parts, parts
        if changed := {name: part for name, part in parts.items() if part != before.get(name)}:
            self._version += 1
            self._sent_at = time.monotonic()
            self._send(self.watchers, "frame", since=self._version - 1, parts=changed)
        self._send(newcomers, "snapshot", parts=parts)
        self.watchers |= newcomers
        self.newcomers -= newcomers

    @property
    def is_wanted(self) -> bool:
        return bool(self.watchers or self.newcomers)

    async def before_reading(self, pk: int) -> None:
        """For a subject that keeps a record of who is watching."""

    def keep_alive(self) -> None:
        if time.monotonic() - self._sent_at >= HEARTBEAT_MS / 1000:
            self._sent_at = time.monotonic()
            self.send_heartbeat(self.watchers)

    def send_heartbeat(self, to: Iterable[Outbox]) -> None:
        self._send(to, "heartbeat")

    def _send(self, to: Iterable[Outbox], kind: str, **fields: object) -> None:
        if outboxes := list(to):
            head = {"type": kind, "version": self._version, "now": now_ms()}
            message = encoding.unworded(head | fields)
            in_language = cache(partial(encoding.worded, message))
            for outbox in outboxes:
                outbox.push(in_language(self.languages.get(outbox, settings.LANGUAGE_CODE)))


class PartsFeed:
    """Polls the database, so it sees every process's changes. It stops when nobody watches."""

    def __init__(
        self, reader: Reader, parts_of: Callable[[int], Parts], audience: type[Audience] = Audience
    ) -> None:
        self._reader = reader
        self._parts_of = parts_of
        self._new_audience = audience
        self._audiences: dict[int, Audience] = {}
        self._polling: set[asyncio.Task[None]] = set()

    def join(self, pk: int, outbox: Outbox) -> Audience:
        audience = self._audiences.get(pk)
        if audience is None:
            audience = self._audiences[pk] = self._new_audience()
            poll = self._poll(pk, audience)
            task = asyncio.create_task(poll, context=contextvars.Context())
            self._polling.add(task)
            task.add_done_callback(self._polling.discard)
        audience.newcomers.add(outbox)
        audience.arrived.set()
        return audience

    def players_watching(self, pk: int) -> set[int]:
        """Through this process. Any thread may ask."""
        audience = self._audiences.get(pk)
        return set(audience.players.copy().values()) if audience else set()

    async def _poll(self, pk: int, audience: Audience) -> None:
        while audience.is_wanted:
            audience.arrived.clear()
            newcomers = set(audience.newcomers)
            try:
                with ignoring_outage():  # the last parts stand until the database is back
                    await audience.before_reading(pk)
                    parts = await self._reader.read(self._parts_of, pk)
                    audience.show(parts, newcomers & audience.newcomers)
            except ObjectDoesNotExist:
                for outbox in audience.watchers | audience.newcomers:
                    outbox.close(Close.NO_SUCH_TABLE)
                break
            except Exception:
                logger.exception("A live page could not be drawn")
            audience.keep_alive()
            await asyncio.sleep(SHORTEST_POLL_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS - SHORTEST_POLL_SECONDS):
                    await audience.arrived.wait()
        del self._audiences[pk]


class PartsConsumer(PushConsumer):
    """Its `find` gives the id of the subject."""

    _audience: Audience | None = None

    def __init__(self, feed: PartsFeed, **parts: Any) -> None:
        super().__init__(**parts)
        self._feed = feed

    async def join(self, who: Identity, found: int) -> None:
        self._audience = self._feed.join(found, self.outbox)
        self._audience.languages[self.outbox] = self.language
        if who.player:
            self._audience.players[self.outbox] = who.player

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """It takes no commands, so any message is taken for a ping."""
        if self._audience:
            self._audience.send_heartbeat([self.outbox])

    def on_closed(self) -> None:
        if self._audience:
            self._audience.watchers.discard(self.outbox)
            self._audience.newcomers.discard(self.outbox)
            self._audience.languages.pop(self.outbox, None)
            self._audience.players.pop(self.outbox, None)
