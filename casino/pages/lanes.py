"""Queues in front of Django. A page's thread takes the interpreter lock from the tables' threads.

So pages run one after another, and while there is play they leave most of the time to it.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

MOST_WAITING = 500
LONGEST_WAIT_SECONDS = 20
# Work that takes longer is probably waiting for something, so the next starts beside it.
PATIENCE_SECONDS = 0.05
# While there is play, a lane gets this share of one core. It may spend a burst ahead of that.
SHARE_OF_CPU = 0.25
BURST_SECONDS = 0.1


class Busy(Exception):
    """The lane's queue is full, or the wait was too long. The work has not begun."""


class Lane:
    """First come, first served. Work that is cancelled while it waits is never begun."""

    def __init__(
        self,
        name: str,
        threads: int,
        in_play: Callable[[], bool],
        longest_wait: float = LONGEST_WAIT_SECONDS,
    ) -> None:
        self.waiting = 0
        self._longest_wait = longest_wait
        self._most_running = threads
        self._in_play = in_play
        self._threads = ThreadPoolExecutor(threads, name)
        self._front = asyncio.Lock()
        self._running: set[asyncio.Future[Any]] = set()
        self._paid_off_at = 0.0  # when the CPU used so far will be within the lane's share

    async def run(self, work: Callable[[], T]) -> T:
        """Raises `Busy`."""
        if self.waiting >= MOST_WAITING:
            raise Busy
        try:
            async with asyncio.timeout(self._longest_wait):
                running = await self._begin(work)
        except TimeoutError:
            raise Busy from None
        return await asyncio.shield(running)

    async def run_however_late(self, work: Callable[[], T]) -> T:
        return await asyncio.shield(await self._begin(work))

    async def _begin(self, work: Callable[[], T]) -> asyncio.Future[T]:
        self.waiting += 1
        try:
            async with self._front:
                await self._wait_for_room()
                loop = asyncio.get_running_loop()
                running = loop.run_in_executor(self._threads, self._charged, work)
                self._running.add(running)
                running.add_done_callback(self._running.discard)
                return running
        finally:
            self.waiting -= 1

    async def _wait_for_room(self) -> None:
        if self._running:
            full = len(self._running) >= self._most_running
            patience = None if full else PATIENCE_SECONDS
            await asyncio.wait(self._running, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        if (rest := self._paid_off_at - BURST_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(rest)

    def _charged(self, work: Callable[[], T]) -> T:
        began, cpu_before = time.monotonic(), time.thread_time()
        try:
            return work()
        finally:
            if self._in_play():
                cost = (time.thread_time() - cpu_before) / SHARE_OF_CPU
                self._paid_off_at = max(self._paid_off_at, began) + cost
