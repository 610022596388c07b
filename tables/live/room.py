"""One process's share of the room: its hub, its clock and the chores that they repeat."""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import InterfaceError, OperationalError

from tables.analyses import warm_open_tables
from tables.live.callers import callers
from tables.live.clock import Clock
from tables.live.hub import Hub
from tables.live.presence import Presence
from tables.live.reader import read
from tables.live.relay import Relay
from tables.live.scorekeeper import keep_score
from tables.live.writer import writer
from tables.private import close_abandoned

logger = logging.getLogger(__name__)


class Room:
    def __init__(self) -> None:
        self.hub = Hub()
        self.presence = Presence(writer)
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call it on the event loop. Only the first call does anything."""
        if self._tasks:
            return
        hub = self.hub
        writer.publish_to(hub.publish)
        if layer := get_channel_layer():
            hub.relay = Relay(layer, hub.deliver)
            self._spawn(hub.relay.keep_sending())
            self._every(1, hub.follow_tables)
            self._every(0.5, hub.stand_in_for_redis)
        self._every(0.25, Clock(writer, hub.set_paused).tick)
        self._every(0.25, self.presence.report)
        self._every(0.5, hub.beat)
        self._every(2, hub.check_versions)
        self._every(2, hub.close_revoked)
        self._every(600, database_sync_to_async(close_abandoned, thread_sensitive=False))
        self._every(2, keep_score)
        self._every(10, lambda: read(warm_open_tables))
        self._every(30, callers.forget_absent)

    def _every(self, seconds: float, chore: Callable[[], object]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    if inspect.isawaitable(result := chore()):
                        await result
                except (OperationalError, InterfaceError):
                    pass  # the clock reports an outage, once
                except Exception:
                    logger.exception("%s failed", chore.__qualname__)
                await asyncio.sleep(seconds)

        self._spawn(repeat())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A context of its own, in case a socket's task was the one to start the room.
        self._tasks.append(asyncio.create_task(work, context=contextvars.Context()))


room = Room()
