"""Hands each committed frame to every socket at its table, and finds the ones that went astray."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import Error

from tables.live import reader
from tables.live.audience import Audience, Viewer
from tables.live.batch import DAMAGED, NO_SUCH_TABLE
from tables.live.mishaps import flag_damaged
from tables.live.moments import now_ms, to_datetime
from tables.live.protocol import Close, Frame
from tables.live.reader import read
from tables.live.relay import Relay
from tables.models.live import DamagedState, LiveState

QUIET_TIME = 10_000
REVOCATION_WINDOW = 60_000


class Hub:
    def __init__(self) -> None:
        self.relay: Relay | None = None
        self.paused = False
        self.audiences: dict[int, Audience] = {}
        self._catching_up: dict[Audience, asyncio.Task[None]] = {}

    def viewers(self) -> Iterator[Viewer]:
        for audience in self.audiences.values():
            yield from audience.viewers

    def subscribe(self, table_id: int, viewer: Viewer) -> Audience:
        if table_id not in self.audiences:
            self.audiences[table_id] = Audience(table_id)
        self.audiences[table_id].subscribe(viewer)
        return self.audiences[table_id]

    async def welcome(self, audience: Audience, viewer: Viewer) -> None:
        """Send a subscribed viewer its snapshot. Nothing can fall between the two."""
        if self.relay and self.relay.up:
            await self.follow_tables()
        try:
            snapshot = await read(reader.snapshot, audience.table_id)
        except DamagedState:
            await database_sync_to_async(flag_damaged)(audience.table_id)
            raise
        audience.welcome(viewer, snapshot)
        if self.paused:
            viewer.outbox.push(audience.heartbeat(paused=True))
        self.catch_up(audience, snapshot.version)

    def unsubscribe(self, audience: Audience, viewer: Viewer) -> None:
        audience.viewers.discard(viewer)
        if not audience.viewers:
            del self.audiences[audience.table_id]

    def publish(self, frame: Frame) -> None:
        """A frame that this process committed. Its own sockets never wait for Redis."""
        self.deliver(frame)
        if self.relay:
            self.relay.send(frame)

    def deliver(self, frame: Frame) -> None:
        if audience := self.audiences.get(frame.table_id):
            if audience.misses_before(frame):
                self.catch_up(audience, frame.version)
            else:
                audience.show(frame)

    def catch_up(self, audience: Audience, version: int) -> None:
        """Bring an audience up to a committed version, from the database if it is behind."""
        if audience.version is not None and audience.version < version:
            audience.wanted = max(version, audience.wanted)
            if audience not in self._catching_up:
                self._catching_up[audience] = asyncio.create_task(self._read_missed(audience))

    async def _read_missed(self, audience: Audience) -> None:
        try:
            while (since := audience.version or 0) < audience.wanted:
                frame = await read(reader.missed_frame, audience.table_id, since)
                if frame.version <= since:
                    return
                if audience.version == since:  # or it would tell some events a second time
                    audience.show(frame)
        except DamagedState:
            with suppress(Error):
                await database_sync_to_async(flag_damaged)(audience.table_id)
        except (Error, LiveState.DoesNotExist):
            pass  # the next check of the versions sees to it
        finally:
            del self._catching_up[audience]

    async def follow_tables(self) -> None:
        if self.relay:
            await self.relay.follow(set(self.audiences))

    async def stand_in_for_redis(self) -> None:
        if self.relay and not self.relay.up:
            await self.check_versions()

    async def check_versions(self) -> None:
        """Finds the frames that never came: Redis lost them, or their sender died first."""
        if not (audiences := dict(self.audiences)):
            return
        versions = await read(reader.versions, list(audiences))
        for table_id, audience in audiences.items():
            if table_id not in versions:
                audience.turn_away(NO_SUCH_TABLE, Close.NO_SUCH_TABLE)
            elif (version := versions[table_id]) is None:
                audience.turn_away(DAMAGED, Close.TRY_AGAIN)
            else:
                self.catch_up(audience, version)

    async def close_revoked(self) -> None:
        if not self.audiences:
            return
        if revoked := await read(reader.revocations, to_datetime(now_ms() - REVOCATION_WINDOW)):
            for viewer in self.viewers():
                if viewer.connected_at < revoked.get(viewer.player or 0, 0):
                    viewer.outbox.close(Close.SIGNED_OUT)

    def beat(self) -> None:
        """Each table counts its own quiet time, so heartbeats do not all go at once."""
        quiet_since = now_ms() - QUIET_TIME
        for audience in self.audiences.values():
            if audience.spoke_at <= quiet_since:
                audience.beat(self.paused)

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            for audience in self.audiences.values():
                audience.beat(paused)
