"""A tournament's socket. A process reads and encodes each change once for all its watchers."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings

from tables.access.rules import Arguments
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.engine.tournament.state import Status
from tables.live import encoding
from tables.live.broadcast.hub import HEARTBEAT_MS
from tables.live.broadcast.outbox import Outbox
from tables.live.models.timestamps import now_ms
from tables.live.protocol import Close
from tables.live.sockets.identity import Identity
from tables.live.sockets.push_consumer import PushConsumer
from tables.live.store.db_errors import ignoring_outage
from tables.live.store.reader import Reader
from tables.tournaments import presence
from tables.tournaments.models import Tournament
from tables.tournaments.pages.board_cache import BoardCache
from tables.tournaments.pages.parts import Parts

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
# A newcomer brings the next poll forward, but a crowd of them shares it.
SHORTEST_POLL_SECONDS = 0.1
_IN_PLAY = (Status.QUALIFYING, Status.FINAL)
NO_SUCH_TOURNAMENT = Refusal(ErrorCode.NOT_ALLOWED, msg("There is no such tournament."))


class Audience:
    """The sockets that one process has open on one tournament."""

    def __init__(self) -> None:
        self.watchers: set[Outbox] = set()
        # These wait for a fresh read, so that nobody is sent a board older than their page's.
        self.newcomers: set[Outbox] = set()
        self.arrived = asyncio.Event()
        self.players: dict[Outbox, int] = {}  # of the sockets that have a name
        self.languages: dict[Outbox, str] = {}
        self._reported: set[int] = set()
        self._reported_at = 0.0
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
    def has_unreported_leavers(self) -> bool:
        return bool(self._reported - set(self.players.values()))

    async def report_presence(self, tournament_id: int) -> None:
        here, now = set(self.players.values()), time.monotonic()
        is_due = now - self._reported_at >= presence.REPORT_EVERY_MS / 1000
        if not is_due and self._parts.get("about", {}).get("state") in _IN_PLAY:
            return  # nothing waits on it, and each report takes the database from the tables
        renewed = here if is_due else here - self._reported
        left, self._reported = self._reported - here, here
        if is_due:
            self._reported_at = now
        if renewed or left:
            report = database_sync_to_async(presence.report, thread_sensitive=False)
            await report(tournament_id, renewed, left)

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


class TournamentFeed:
    """Polls the database, so it sees every process's changes. It stops when nobody watches."""

    def __init__(self, reader: Reader, boards: BoardCache) -> None:
        self._reader = reader
        self._boards = boards
        self._audiences: dict[int, Audience] = {}
        self._polling: set[asyncio.Task[None]] = set()

    def join(self, tournament_id: int, outbox: Outbox) -> Audience:
        audience = self._audiences.get(tournament_id)
        if audience is None:
            audience = self._audiences[tournament_id] = Audience()
            poll = self._poll(tournament_id, audience)
            task = asyncio.create_task(poll, context=contextvars.Context())
            self._polling.add(task)
            task.add_done_callback(self._polling.discard)
        audience.newcomers.add(outbox)
        audience.arrived.set()
        return audience

    async def _poll(self, tournament_id: int, audience: Audience) -> None:
        while audience.watchers or audience.newcomers or audience.has_unreported_leavers:
            audience.arrived.clear()
            newcomers = set(audience.newcomers)
            try:
                with ignoring_outage():  # the last board stands until the database is back
                    await audience.report_presence(tournament_id)
                    parts = await self._reader.read(self._boards.parts, tournament_id)
                    audience.show(parts, newcomers & audience.newcomers)
            except Tournament.DoesNotExist:
                for outbox in audience.watchers | audience.newcomers:
                    outbox.close(Close.NO_SUCH_TABLE)
                break
            except Exception:
                logger.exception("A tournament's board could not be drawn")
            audience.keep_alive()
            await asyncio.sleep(SHORTEST_POLL_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS - SHORTEST_POLL_SECONDS):
                    await audience.arrived.wait()
        del self._audiences[tournament_id]


class TournamentConsumer(PushConsumer):
    route = "tournament-socket"
    not_found = NO_SUCH_TOURNAMENT

    _audience: Audience | None = None

    def __init__(self, feed: TournamentFeed, **parts: Any) -> None:
        super().__init__(**parts)
        self._feed = feed

    def find(self, who: Identity, in_address: Arguments) -> int | None:
        named = Tournament.objects.filter(slug=in_address["slug"])
        return named.values_list("pk", flat=True).first()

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
