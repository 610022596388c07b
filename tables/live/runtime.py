"""One process's share of the room: its writer, hub and clock, and the chores that they repeat."""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import Callable, Coroutine
from typing import Any, cast

from channels.layers import get_channel_layer
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from tables.live.broadcast.hub import Hub
from tables.live.broadcast.relay import Relay
from tables.live.metrics import Metrics
from tables.live.store.db_errors import ignoring_outage
from tables.live.store.gate import Gate
from tables.live.store.reader import Reader
from tables.live.store.snapshots import Snapshots
from tables.live.store.trimming import keep_trimmed
from tables.live.store.writer import Writer
from tables.live.timers.bots import BotMover
from tables.live.timers.clock import Clock
from tables.live.timers.crowding import Crowding
from tables.live.timers.presence import Presence
from tables.live.timers.returning import Returning
from tables.odds.cache import AnalysisCache

logger = logging.getLogger(__name__)

Chore = Callable[[], object]


class Runtime:
    """Built once, in casino/application.py, and passed to whatever needs it."""

    def __init__(self, analyses: AnalysisCache) -> None:
        self.analyses = analyses
        self.metrics = metrics = Metrics()
        self.reader = Reader()
        self.writer = Writer(metrics)
        self.gate = Gate(self.reader)
        self.snapshots = Snapshots()
        self.crowding = Crowding()
        self.hub = hub = Hub(self.reader, self.gate)
        self.presence = Presence(self.writer)
        bots = BotMover(self.writer, self.reader, analyses)
        returning = Returning(self.presence.is_connected)
        self.clock = Clock(self.writer, self.reader, bots, returning, hub.set_paused)
        self._tasks: list[asyncio.Task[None]] = []
        self._chores: list[tuple[float, Chore]] = [
            (0.005, self.clock.wait_and_tick),
            (0.25, self.presence.report),
            (0.5, hub.send_heartbeats),
            (0.5, lambda: hub.set_stuck(self.writer.stuck_tables)),
            (2, hub.check_versions),
            (2, hub.close_revoked),
            (60, keep_trimmed),
        ]
        metrics.watch("soft17_paused", "1 while the room cannot save.", lambda: hub.paused)
        metrics.watch(
            "soft17_tables_watched", "Tables with a socket open.", lambda: len(hub.tables)
        )

    def every(self, seconds: float, chore: Chore) -> None:
        """Add a chore, before `start`. The next run begins this long after the last has ended."""
        self._chores.append((seconds, chore))

    def start(self) -> None:
        """Call it on the event loop. Only the first call does anything."""
        if self._tasks:
            return
        hub = self.hub
        self.writer.publish_to(hub.publish)
        self.writer.on_due = self.clock.wake_at
        if layer := get_channel_layer():
            hub.relay = relay = Relay(layer, hub.deliver)
            self.metrics.watch("soft17_redis_up", "1 while Redis answers.", lambda: relay.up)
            self._spawn(relay.keep_sending())
            self.every(1, hub.follow_tables)
            self.every(0.5, hub.poll_while_redis_is_down)
        for seconds, chore in self._chores:
            self._spawn(_repeat(seconds, chore))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A context of its own, in case a socket's task was the one to start the room.
        self._tasks.append(asyncio.create_task(work, context=contextvars.Context()))


def runtime_of(request: HttpRequest) -> Runtime:
    runtime: Runtime = cast(ASGIRequest, request).scope["runtime"]
    return runtime


async def _repeat(seconds: float, chore: Chore) -> None:
    last_fault = None
    while True:
        try:
            with ignoring_outage():
                if inspect.isawaitable(result := chore()):
                    await result
            last_fault = None
        except Exception as error:
            if repr(error) != last_fault:  # the same fault on every run would flood the log
                logger.exception("%s failed", chore.__qualname__)
            last_fault = repr(error)
        await asyncio.sleep(seconds)
