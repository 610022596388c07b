"""The lobby's socket. However many are watching, a process asks and draws once."""

import asyncio
import contextvars
import logging
from functools import lru_cache
from typing import Any

from django.db import Error
from django.template.loader import render_to_string

from tables.listings import Listing, lobby_listings
from tables.live import protocol
from tables.live.consumers import PushConsumer
from tables.live.hub import QUIET_TIME
from tables.live.moments import now_ms
from tables.live.outbox import Outbox
from tables.live.reader import read

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
HEARTBEAT = protocol.encode({"type": "heartbeat"})


@lru_cache(maxsize=1000)
def _entry(listing: Listing) -> dict[str, Any]:
    keys = ("slug", "name", "people", "bots", "free")
    html = render_to_string("lobby/card.html", {"listing": listing}).strip()
    return {key: getattr(listing, key) for key in keys} | {"html": html}


def _message() -> bytes:
    return protocol.encode({"type": "lobby", "tables": list(map(_entry, lobby_listings()))})


class Lobby:
    """It asks the database, so it sees what any process did, and only while someone watches."""

    def __init__(self) -> None:
        self._watchers: set[Outbox] = set()
        self._latest: bytes | None = None
        self._spoke_at = 0
        self._polling: asyncio.Task[None] | None = None

    def join(self, outbox: Outbox) -> None:
        self._watchers.add(outbox)
        if self._latest:
            outbox.push(self._latest)
        if self._polling is None:
            self._polling = asyncio.create_task(self._poll(), context=contextvars.Context())

    def leave(self, outbox: Outbox) -> None:
        self._watchers.discard(outbox)

    async def _poll(self) -> None:
        while self._watchers:
            try:
                self._show(await read(_message))
            except Error:
                pass  # the last cards stand until the database is back
            except Exception:
                logger.exception("The lobby could not be drawn")
            if now_ms() - self._spoke_at >= QUIET_TIME:
                self._send(HEARTBEAT)
            await asyncio.sleep(POLL_SECONDS)
        self._latest = self._polling = None

    def _show(self, message: bytes) -> None:
        if message != self._latest:
            self._latest = message
            self._send(message)

    def _send(self, message: bytes) -> None:
        self._spoke_at = now_ms()
        for outbox in list(self._watchers):
            outbox.push(message)


lobby = Lobby()


class LobbyConsumer(PushConsumer):
    async def connect(self) -> None:
        await self.accept()
        if self.count_in(None):
            lobby.join(self.outbox)

    def gone(self) -> None:
        lobby.leave(self.outbox)
