"""Submits the deadlines that have fallen due. Every process runs one; firing twice is harmless."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from django.db import Error

from tables.engine.refusal import Refusal
from tables.engine.table.commands import Resume, Tick
from tables.live.models.timestamps import now_ms
from tables.live.store import queries
from tables.live.store.db_errors import is_outage
from tables.live.store.reader import Reader
from tables.live.store.writer import Writer
from tables.live.timers.bots import BotMover
from tables.live.timers.returning import Returning

logger = logging.getLogger(__name__)

# This long between ticks is an outage: a stuck database, a frozen process or a laptop asleep.
OUTAGE_SECONDS = 5
# So is the system's clock being set back by this much, which leaves every deadline too far off.
STEP_BACK_SECONDS = 2
POLL_SECONDS = 0.25
RETRY_SECONDS = 0.75


class Clock:
    """After any outage, it gives every table time to recover before it fires another deadline."""

    def __init__(
        self,
        writer: Writer,
        reader: Reader,
        bots: BotMover,
        returning: Returning,
        set_paused: Callable[[bool], None],
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._bots = bots
        self._returning = returning
        self._set_paused = set_paused
        self._paused = False
        # By both clocks: the system's can be set, and the monotonic one stops during sleep.
        self._ticked_at: tuple[int, float] | None = None  # so start-up is treated as an outage
        self._failures_seen = 0
        # Each table has a task of its own, so that a stuck one holds up no other.
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._owed_time: set[int] = set()  # the tables that get a `Resume` before any `Tick`
        self._fault: BaseException | None = None  # of such a task, for the next tick to raise
        self._woken = asyncio.Event()
        self._woken.set()

    def wake_at(self, at: int) -> None:
        """For a table that cannot wait for the next poll."""
        asyncio.get_running_loop().call_later((at + 1 - now_ms()) / 1000, self._woken.set)

    async def wait_and_tick(self) -> None:
        poll = asyncio.get_running_loop().call_later(POLL_SECONDS, self._woken.set)
        await self._woken.wait()
        poll.cancel()
        self._woken.clear()
        await self.tick()

    async def tick(self) -> None:
        alarm = asyncio.get_running_loop().call_later(OUTAGE_SECONDS, self._pause)
        try:
            if self._cannot_save():
                self._pause()
            if self._interrupted():
                await self._resume()
            else:
                due = await self._reader.read(queries.due_tables, now_ms())
                if not (self._interrupted() or self._cannot_save()):  # the read took time
                    self._note_time()
                    self._give_time(self._returning.tables_to_hold())
                    self._serve(due)
            fault, self._fault = self._fault, None
            if fault:
                raise fault
        except Error as error:
            if not is_outage(error):
                raise
            self._pause()
        finally:
            alarm.cancel()
        if self._paused:
            await asyncio.sleep(RETRY_SECONDS)

    async def wait_for_tables(self) -> None:
        """Until all that the ticks have submitted is saved, or is found to be stuck."""
        while self._serving.keys() - self._writer.stuck_tables and not self._cannot_save():
            await asyncio.wait(self._serving.values(), timeout=POLL_SECONDS)

    def _cannot_save(self) -> bool:
        return (
            self._writer.failures != self._failures_seen or self._writer.busy_for > OUTAGE_SECONDS
        )

    def _note_time(self) -> None:
        self._ticked_at = now_ms(), time.monotonic()

    def _interrupted(self) -> bool:
        if self._ticked_at is None:
            return True
        by_system = (now_ms() - self._ticked_at[0]) / 1000
        by_monotonic = time.monotonic() - self._ticked_at[1]
        return max(by_system, by_monotonic) > OUTAGE_SECONDS or by_system < -STEP_BACK_SECONDS

    def _pause(self) -> None:
        if not self._paused:
            logger.warning("Play is paused until the database can be read and written.")
            self._writer.distrust_shoes()  # commands may get through before `_resume` does
        self._failures_seen, self._ticked_at, self._paused = self._writer.failures, None, True
        self._set_paused(True)

    async def _resume(self) -> None:
        self._writer.distrust_shoes(up_to=await self._reader.read(queries.last_shoe))
        seats = await self._reader.read(queries.seated_people)
        self._give_time(await self._reader.read(queries.tables_in_use))
        await self.wait_for_tables()
        if not self._cannot_save():
            if self._paused:
                logger.info("Play has resumed.")
            self._returning.expect(seats)
            self._note_time()
            self._paused = False
            self._set_paused(False)

    def _give_time(self, table_ids: Collection[int]) -> None:
        self._owed_time.update(table_ids)
        self._serve(table_ids)

    def _serve(self, table_ids: Collection[int]) -> None:
        for table_id in table_ids:
            if task := self._serving.get(table_id):  # look again as soon as it has ended
                task.remove_done_callback(self._wake)
                task.add_done_callback(self._wake)
            else:
                self._serving[table_id] = task = asyncio.create_task(self._serve_table(table_id))
                task.add_done_callback(partial(self._served, table_id))

    def _wake(self, _: object) -> None:
        self._woken.set()

    async def _serve_table(self, table_id: int) -> None:
        # A refused table is tried again while it is due. The writer flags a damaged one.
        with suppress(Refusal):
            if table_id in self._owed_time:
                await self._writer.ask(table_id, Resume())
                self._owed_time.discard(table_id)
            else:
                await self._writer.ask(table_id, Tick())
                await self._bots.move([table_id])

    def _served(self, table_id: int, task: asyncio.Task[None]) -> None:
        del self._serving[table_id]
        fault = None if task.cancelled() else task.exception()
        if isinstance(fault, Error) and is_outage(fault):
            self._pause()
        elif fault:
            self._fault = fault
