"""Submits the deadlines that have fallen due. Every process runs one; firing twice is harmless."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from django.db import Error

from tables.engine.blackjack.commands import Command, Resume, Tick
from tables.engine.blackjack.refusal import Refusal
from tables.live import reader
from tables.live.moments import now_ms
from tables.live.protocol import Trouble
from tables.live.reader import read
from tables.live.writer import Writer

logger = logging.getLogger(__name__)

# A gap this long between ticks means that the process was frozen, or the computer asleep.
LONGEST_GAP = 5000
RETRY_FAULTY = 10_000


class Clock:
    def __init__(self, writer: Writer, set_paused: Callable[[bool], None]) -> None:
        self._writer = writer
        self._set_paused = set_paused
        self._ticked_at = 0  # so the first tick knows that the room has been down
        self._failures_seen = 0
        self._faulty_until: dict[int, int] = {}

    async def tick(self) -> None:
        try:
            if self._writer.failures != self._failures_seen:
                self._pause()
            if now_ms() - self._ticked_at > LONGEST_GAP:
                await self._resume()
            else:
                due = await read(reader.due_tables, now_ms())
                # A slow answer is an outage too, and those deadlines passed during it.
                if now_ms() - self._ticked_at <= LONGEST_GAP:
                    self._ticked_at = now_ms()
                    await self._submit(due, Tick())
        except Error:
            self._pause()

    def _pause(self) -> None:
        self._failures_seen = self._writer.failures
        self._ticked_at = 0
        self._set_paused(True)

    async def _resume(self) -> None:
        await self._submit(await read(reader.tables_in_use), Resume())
        if self._writer.failures == self._failures_seen:
            self._ticked_at = now_ms()
            self._set_paused(False)

    async def _submit(self, table_ids: Iterable[int], command: Command) -> None:
        now = now_ms()
        sound = [pk for pk in table_ids if self._faulty_until.get(pk, 0) <= now]
        await asyncio.gather(*(self._submit_one(table_id, command) for table_id in sound))

    async def _submit_one(self, table_id: int, command: Command) -> None:
        try:
            await self._writer.ask(table_id, command)
        except Refusal as refusal:
            if refusal.code == Trouble.INTERNAL:  # step over it, and let the others go on
                self._faulty_until[table_id] = now_ms() + RETRY_FAULTY
