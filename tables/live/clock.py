"""Submits the deadlines that have fallen due. Every process runs one; firing twice is harmless."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from django.db import Error

from tables.engine.blackjack.commands import Command, Resume, Tick
from tables.live import reader
from tables.live.bots import move_bots
from tables.live.moments import now_ms
from tables.live.reader import read
from tables.live.writer import Writer

logger = logging.getLogger(__name__)

# A silence of this many seconds is an outage: a stuck database, a frozen process, a laptop asleep.
LONGEST_GAP = 5
BETWEEN_TRIES = 0.75


class Clock:
    """After any outage, it gives every table time to recover before it fires another deadline."""

    def __init__(self, writer: Writer, set_paused: Callable[[bool], None]) -> None:
        self._writer = writer
        self._set_paused = set_paused
        self._paused = False
        self._ticked_at = 0  # so the first tick knows that the room has been down
        self._failures_seen = 0

    async def tick(self) -> None:
        alarm = asyncio.get_running_loop().call_later(LONGEST_GAP, self._pause)
        try:
            if self._cannot_save():
                self._pause()
            if self._interrupted():
                await self._resume()
            else:
                due = await read(reader.due_tables, now_ms())
                if not (self._interrupted() or self._cannot_save()):  # while that was being read
                    self._ticked_at = now_ms()
                    await self._submit(due, Tick())
                    await move_bots(due)
        except Error:
            self._pause()
        finally:
            alarm.cancel()
        if self._paused:
            await asyncio.sleep(BETWEEN_TRIES)

    def _cannot_save(self) -> bool:
        return self._writer.failures != self._failures_seen or self._writer.busy_for > LONGEST_GAP

    def _interrupted(self) -> bool:
        return now_ms() - self._ticked_at > LONGEST_GAP * 1000

    def _pause(self) -> None:
        if not self._paused:
            logger.warning("Play is paused until the database can be read and written.")
        self._failures_seen, self._ticked_at, self._paused = self._writer.failures, 0, True
        self._set_paused(True)

    async def _resume(self) -> None:
        await self._submit(await read(reader.tables_in_use), Resume())
        if not self._cannot_save():
            if self._paused:
                logger.info("Play has resumed.")
            self._ticked_at, self._paused = now_ms(), False
            self._set_paused(False)

    async def _submit(self, table_ids: Iterable[int], command: Command) -> None:
        # The writer flags a table that refuses these, and it is then no longer listed.
        asked = [self._writer.ask(table_id, command) for table_id in table_ids]
        await asyncio.gather(*asked, return_exceptions=True)
