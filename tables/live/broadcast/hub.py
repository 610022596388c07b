"""Hands each committed frame to every socket at its table, and fetches the ones that never came."""

import asyncio
import logging
import time
from collections.abc import Iterator
from functools import partial

from channels.db import database_sync_to_async

from tables.live.broadcast.relay import Relay
from tables.live.broadcast.subscribers import Subscriber, Subscribers
from tables.live.models.state import LiveState
from tables.live.models.timestamps import now_ms, to_datetime
from tables.live.protocol import Close, Frame
from tables.live.store import queries
from tables.live.store.batch import DAMAGED, NO_SUCH_TABLE
from tables.live.store.db_errors import flag_damaged, ignoring_outage, is_outage
from tables.live.store.gate import Gate
from tables.live.store.queries import DamagedTable
from tables.live.store.reader import Reader
from tables.live.store.snapshots import Snapshot, read_snapshot

logger = logging.getLogger(__name__)

HEARTBEAT_MS = 10_000
REVOCATION_WINDOW_MS = 60_000


class Hub:
    def __init__(self, reader: Reader, gate: Gate) -> None:
        self._reader = reader
        self._gate = gate
        self.relay: Relay | None = None
        self.paused = False
        self._stuck: frozenset[int] = frozenset()  # the tables that are paused by themselves
        self.tables: dict[int, Subscribers] = {}
        self._revoked_read_at = now_ms()
        self._delivered: dict[int, int] = {}  # each table's last version, with sockets or without
        self._catching_up: dict[Subscribers, asyncio.Task[None]] = {}

    def subscribers(self) -> Iterator[Subscriber]:
        for table in self.tables.values():
            yield from table.sockets

    def has_play(self) -> bool:
        """Whether anyone is at a table where cards may be dealt."""
        tables = list(self.tables.values())  # a copy, since the pages' threads ask
        return not all(table.only_chat for table in tables)

    def subscribe(self, table_id: int, subscriber: Subscriber) -> Subscribers:
        if table_id not in self.tables:
            self.tables[table_id] = Subscribers(table_id)
        self.tables[table_id].subscribe(subscriber)
        return self.tables[table_id]

    async def send_snapshot(
        self, table: Subscribers, subscriber: Subscriber, snapshot: Snapshot | None = None
    ) -> None:
        """Call it after `subscribe`. An earlier snapshot will do, if no frame can have followed."""
        table_id = table.table_id
        if self.relay and self.relay.up and not self.relay.follows(table_id):
            await self.follow_tables()
            snapshot = None
        latest = max(self._delivered.get(table_id, 0), table.version or 0)
        if snapshot is None or snapshot.version < latest:
            try:
                read = partial(read_snapshot, table_id, subscriber.player)
                snapshot = await self._gate.read(read)
            except DamagedTable:
                await database_sync_to_async(flag_damaged)(table_id)
                raise
        table.send_snapshot(subscriber, snapshot)
        if self.is_paused(table):
            table.answer(subscriber, table.heartbeat(paused=True))
        self.catch_up(table, snapshot.version)

    def unsubscribe(self, table: Subscribers, subscriber: Subscriber) -> None:
        table.sockets.discard(subscriber)
        if not table.sockets:
            del self.tables[table.table_id]

    def publish(self, frame: Frame) -> None:
        """A frame that this process committed. Its own sockets never wait for Redis."""
        self.deliver(frame)
        if self.relay:
            self.relay.send(frame)

    def deliver(self, frame: Frame) -> None:
        self._delivered[frame.table_id] = frame.version
        if table := self.tables.get(frame.table_id):
            if table.misses_before(frame):
                self.catch_up(table, frame.version)
            else:
                table.show(frame)

    def catch_up(self, table: Subscribers, version: int) -> None:
        """Bring a table's sockets up to a committed version, from the database if need be."""
        if table.version is not None and table.version < version:
            table.wanted = max(version, table.wanted)
            if table not in self._catching_up:
                self._catching_up[table] = asyncio.create_task(self._read_missed(table))

    async def _read_missed(self, table: Subscribers) -> None:
        try:
            while (since := table.version or 0) < table.wanted:
                frame = await self._reader.read(queries.missed_frame, table.table_id, since)
                if frame.version <= since:
                    return
                if table.version == since:  # or some events would be sent twice
                    table.show(frame)
        except DamagedTable:
            with ignoring_outage():
                await database_sync_to_async(flag_damaged)(table.table_id)
        except Exception as error:
            # `check_versions` tries again after an outage, and disconnects a deleted table.
            if not (is_outage(error) or isinstance(error, LiveState.DoesNotExist)):
                logger.exception("Table %s's missed frames could not be read", table.table_id)
        finally:
            del self._catching_up[table]

    async def follow_tables(self) -> None:
        if self.relay:
            await self.relay.follow(set(self.tables))

    async def poll_while_redis_is_down(self) -> None:
        if self.relay and not self.relay.up:
            await self.check_versions()

    async def check_versions(self) -> None:
        """Finds the frames that never came: Redis lost them, or their sender died first."""
        if not (tables := dict(self.tables)):
            return
        versions = await self._reader.read(queries.versions, list(tables))
        for table_id, table in tables.items():
            if table_id not in versions:
                table.disconnect_all(NO_SUCH_TABLE, Close.NO_SUCH_TABLE)
            elif (version := versions[table_id]) is None:
                table.disconnect_all(DAMAGED, Close.TRY_AGAIN)
            else:
                self.catch_up(table, version)

    async def close_revoked(self) -> None:
        """Times are compared only for equality, because the system's clock may be set back."""
        now, revoked = now_ms(), {}
        if self.tables:
            since = to_datetime(min(now, self._revoked_read_at) - REVOCATION_WINDOW_MS)
            revoked = await self._reader.read(queries.revocations, since)
        self._revoked_read_at = now
        if revoked:
            for subscriber in self.subscribers():
                known = subscriber.revoked_at
                if revoked.get(subscriber.player or 0, known) != known:
                    subscriber.outbox.close(Close.SIGNED_OUT)

    def send_heartbeats(self) -> None:
        """Each table counts its own quiet time, so heartbeats do not all go at once."""
        quiet_since = time.monotonic() - HEARTBEAT_MS / 1000
        for table in self.tables.values():
            if table.last_sent_at <= quiet_since:
                table.send_heartbeat(self.is_paused(table))

    def set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            for table in self.tables.values():
                table.send_heartbeat(self.is_paused(table))

    def set_stuck(self, table_ids: frozenset[int]) -> None:
        changed, self._stuck = self._stuck ^ table_ids, table_ids
        for table_id in changed:
            if table := self.tables.get(table_id):
                table.send_heartbeat(self.is_paused(table))

    def is_paused(self, table: Subscribers) -> bool:
        return self.paused or table.table_id in self._stuck
