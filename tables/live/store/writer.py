"""Every change to a table goes through its process's writer."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress

from django.db import Error
from django.db.models import BigIntegerField

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Command, Resume, Tick
from tables.engine.text import msg
from tables.live.metrics import Metrics
from tables.live.protocol import Frame
from tables.live.store import db_errors
from tables.live.store.batch import LOCKED_OUT, Answer, Batch, Cached, Job
from tables.live.store.lock_waits import LockWaits

logger = logging.getLogger(__name__)

LARGEST_BATCH = 100
CACHED_TABLES = 5000
# How long every table may wait for a row that one of them needs, at first and on later tries.
LOCK_WAIT_MS, RETRY_LOCK_WAIT_MS = 50, 1

UNAVAILABLE = Refusal(
    ErrorCode.UNAVAILABLE, msg("The room cannot save just now. Play will resume by itself.")
)
INTERNAL = Refusal(ErrorCode.INTERNAL, msg("Something went wrong, and nothing was changed."))


class Writer:
    """Has a thread of its own, so that the event loop never waits for the database."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self.failures = 0  # counts the batches that the database would not take
        self.on_due: Callable[[int], None] = lambda at: None  # told when a quick table is next due
        self._failing = False
        self._began: float | None = None
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._cache: dict[int, Cached] = {}
        self._last_old_shoe = 0
        self._lock_waits = LockWaits()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._publish: Callable[[Frame], None] = lambda frame: None

    def publish_to(self, publish: Callable[[Frame], None]) -> None:
        """From now on, hand out frames and answers on the running event loop."""
        self._loop, self._publish = asyncio.get_running_loop(), publish

    def distrust_shoes(self, up_to: int = BigIntegerField.MAX_BIGINT) -> None:
        """Deal no further round from the shoes with ids up to this one.

        A room that has been down cannot tell whether it is a copy, whose original has dealt on
        and shown their seeds. Each table is checked when it is next loaded.
        """
        self._last_old_shoe = up_to
        self._cache = {}  # a new one, since a batch may be using the old

    @property
    def busy_for(self) -> float:
        """How many seconds the current batch has taken so far."""
        began = self._began
        return 0 if began is None else time.perf_counter() - began

    @property
    def stuck_tables(self) -> frozenset[int]:
        """Those that someone else has kept locked for some seconds."""
        return self._lock_waits.stuck

    def post(self, job: Job) -> None:
        if self._thread is None:
            self._start()
        self._jobs.put(job)

    def submit(self, table_id: int, command: Command, receipt: str | None = None) -> Future[int]:
        """The version after the command, or its `Refusal`.

        Never wait for it inside a transaction: the writer may be waiting for that one's lock.
        """
        future: Future[int] = Future()
        future.set_running_or_notify_cancel()

        def resolve(answer: Answer) -> None:
            if isinstance(answer, Refusal):
                future.set_exception(Refusal(answer.code, answer.text))
            else:
                future.set_result(answer)

        self.post(Job(table_id, command, resolve, receipt))
        return future

    async def ask(self, table_id: int, command: Command, receipt: str | None = None) -> int:
        return await asyncio.wrap_future(self.submit(table_id, command, receipt))

    def _start(self) -> None:
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            if len(self._cache) > CACHED_TABLES:
                self._cache.clear()
            if jobs := self._next_jobs():
                self._write(jobs, LOCK_WAIT_MS)
            if jobs := self._lock_waits.take_due():
                self._write(jobs, RETRY_LOCK_WAIT_MS)
                self._lock_waits.tidy()
            self._began = None

    def _next_jobs(self) -> list[Job]:
        """What is waiting, with no wait for more. A locked table's jobs keep their order."""
        try:
            first = self._jobs.get(timeout=self._lock_waits.seconds_to_retry())
        except queue.Empty:
            return []
        jobs = []
        for job in (first, *self._waiting(LARGEST_BATCH - 1)):
            if job.table_id in self._lock_waits:
                self._wait_for_lock(job.table_id, job)
            else:
                jobs.append(job)
        return jobs

    def _waiting(self, most: int) -> list[Job]:
        return [self._jobs.get() for _ in range(min(most, self._jobs.qsize()))]

    def _write(self, jobs: list[Job], lock_wait_ms: int) -> None:
        batch = Batch(self._cache, lock_wait_ms, self._last_old_shoe)
        self._began = time.perf_counter()
        try:
            answers = batch.commit(jobs)
        except Exception as error:
            self._recover(jobs, error)
            return
        self._metrics.committed(len(jobs), self.busy_for)
        self._failing = False
        done = [pair for pair in zip(jobs, answers, strict=True) if pair[1] is not LOCKED_OUT]
        self._finish(batch.frames, done, batch.due_soon)
        for table_id, job in batch.locked_out:
            self._wait_for_lock(table_id, job)

    def _recover(self, jobs: list[Job], error: Exception) -> None:
        """Try smaller batches, so that only the table or the job that is at fault suffers."""
        table_ids = dict.fromkeys(job.table_id for job in jobs)
        if db_errors.is_locked_out(error) and len(table_ids) > 1:
            for table_id in table_ids:
                self._write([job for job in jobs if job.table_id == table_id], RETRY_LOCK_WAIT_MS)
        elif db_errors.is_locked_out(error):
            for job in jobs:
                self._wait_for_lock(job.table_id, job)
        elif db_errors.is_outage(error):
            self._fail_for_outage(jobs, error)
        elif len(jobs) > 1:
            for job in jobs:
                self._write([job], RETRY_LOCK_WAIT_MS)
        else:
            self._fail_for_fault(jobs[0], error)

    def _wait_for_lock(self, table_id: int, job: Job) -> None:
        if not self._lock_waits.add(table_id, job):
            self._finish([], [(job, UNAVAILABLE)])

    def _fail_for_outage(self, jobs: list[Job], error: Exception) -> None:
        """Nothing is retried: if the connection broke during the commit, it may have been saved."""
        if not self._failing:
            logger.warning("The database would not save: %s", error)
        self._failing = True
        self.failures += 1
        self._cache.clear()  # a replica that takes over may have older rows
        jobs += self._waiting(self._jobs.qsize())  # each would only time out in its turn
        self._finish([], [(job, UNAVAILABLE) for job in jobs])
        with suppress(Error):
            db_errors.drop_connections()

    def _fail_for_fault(self, job: Job, error: Exception) -> None:
        kind = type(job.command).__name__
        logger.error("%s failed at table %s", kind, job.table_id, exc_info=error)
        self._cache.pop(job.table_id, None)
        if isinstance(job.command, Tick | Resume):  # without its clock, a round might never end
            with suppress(Error):  # the writer's thread must go on
                db_errors.flag_damaged(job.table_id)
        self._finish([], [(job, INTERNAL)])

    def _finish(
        self, frames: list[Frame], answers: list[tuple[Job, Answer]], due: Sequence[int] = ()
    ) -> None:
        def hand_out() -> None:
            try:
                for frame in frames:
                    self._publish(frame)
                for at in due:
                    self.on_due(at)
            finally:
                for job, answer in answers:
                    try:
                        job.answer(answer)
                    except Exception:
                        logger.exception("An answer from table %s was not taken", job.table_id)

        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(hand_out)
        else:
            hand_out()
