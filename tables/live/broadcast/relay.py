"""Carries frames between processes through Redis. A lost one is read from the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from redis.asyncio.connection import parse_url

from tables.live.protocol import Frame
from tables.room.models.identity import room_id

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2.0
PING_SECONDS = 2.0
LONGEST_QUEUE = 1000


class Relay:
    """One subscription for each table that this process has sockets at."""

    def __init__(self, layer: Any, deliver: Callable[[Frame], None]) -> None:
        self.up = False  # until Redis answers
        self._reported_down = False
        self._prefix: str | None = None
        self._layer = layer
        self._deliver = deliver
        self._channel: str | None = None
        self._receiving: asyncio.Task[None] | None = None
        self._subscribed: set[int] = set()
        self._subscribing = asyncio.Lock()
        self._outgoing: asyncio.Queue[Frame] = asyncio.Queue(LONGEST_QUEUE)

    def send(self, frame: Frame) -> None:
        if not self._outgoing.full():
            self._outgoing.put_nowait(frame)

    async def keep_sending(self) -> None:
        await asyncio.gather(self._keep_sending_frames(), self._keep_pinging())

    async def _keep_pinging(self) -> None:
        """Keeps `up` true to life while no table is playing. Nobody listens to this group."""
        while True:
            await self._attempt(self._publish("ping", {}))
            await asyncio.sleep(PING_SECONDS)

    async def _keep_sending_frames(self) -> None:
        while True:
            if await self._attempt(self._send([await self._outgoing.get(), *self._waiting()])):
                continue
            # Others find what they missed in the database, so stale frames are not worth keeping.
            await asyncio.sleep(1)
            self._waiting()

    def _waiting(self) -> list[Frame]:
        return [self._outgoing.get_nowait() for _ in range(self._outgoing.qsize())]

    async def _send(self, frames: list[Frame]) -> None:
        for frame in frames:
            await self._publish(f"table.{frame.table_id}", {"f": frame})

    async def _publish(self, topic: str, message: dict[str, Frame]) -> None:
        """The only proof that Redis is up: subscribing does not wait for its answer."""
        await self._layer.group_send(await self._group(topic), message)
        if self._reported_down:
            logger.info("Redis is back.")
        self.up, self._reported_down = True, False

    def follows(self, table_id: int) -> bool:
        return table_id in self._subscribed

    async def follow(self, table_ids: set[int]) -> None:
        """Subscribe to these tables and no others, as far as Redis allows just now."""
        if table_ids != self._subscribed:
            await self._attempt(self._follow(table_ids))

    async def _follow(self, table_ids: set[int]) -> None:
        async with self._subscribing:
            if self._channel is None:
                self._channel = await self._layer.new_channel()
                self._receiving = asyncio.create_task(self._keep_receiving())
            for table_id in table_ids - self._subscribed:
                await self._layer.group_add(await self._group(f"table.{table_id}"), self._channel)
                self._subscribed.add(table_id)
            for table_id in self._subscribed - table_ids:
                self._subscribed.remove(table_id)
                await self._layer.group_discard(
                    await self._group(f"table.{table_id}"), self._channel
                )

    async def _keep_receiving(self) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                self._deliver(Frame(*message["f"]))
            except Exception:
                logger.exception("A frame from Redis was not delivered")

    async def _attempt(self, call: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await call
        except Exception as error:
            if not self._reported_down:
                cause = type(error).__name__
                logger.warning("Redis is not answering (%s); using the database.", cause)
            self.up, self._reported_down = False, True
            return False
        return True

    async def _group(self, topic: str) -> str:
        """Redis has one set of channels for all its rooms, whatever their database numbers.

        The number is in the name too, because a room restored from a backup has the original's id.
        """
        if self._prefix is None:
            number = parse_url(settings.REDIS_URL).get("db", 0)
            room = await database_sync_to_async(room_id, thread_sensitive=False)()
            self._prefix = f"{room}.{number}"
        return f"{self._prefix}.{topic}"
