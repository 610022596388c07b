"""The one door: every change to a table goes through its process's writer."""

import asyncio
import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future

from django.db import InterfaceError, OperationalError, connection

from tables.engine.blackjack.commands import Command
from tables.engine.blackjack.refusal import Refusal
from tables.live.batch import Answer, Batch, Cached, Job
from tables.live.protocol import Frame, Trouble

logger = logging.getLogger(__name__)

LARGEST_BATCH = 100
CACHED_TABLES = 5000

UNAVAILABLE = Refusal(
    Trouble.UNAVAILABLE, "The room cannot save just now. Play will resume by itself."
)
INTERNAL = Refusal(Trouble.INTERNAL, "Something went wrong, and nothing was changed.")


class Writer:
    """Has a thread of its own, so that the event loop never waits for the database."""

    def __init__(self) -> None:
        self.failures = 0  # counts the batches that the database would not take
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._cache: dict[int, Cached] = {}
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._publish: Callable[[Frame], None] = lambda frame: None

    def publish_to(self, publish: Callable[[Frame], None]) -> None:
        """From now on, hand out frames and answers on the running event loop."""
        self._loop, self._publish = asyncio.get_running_loop(), publish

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
                future.set_exception(Refusal(answer.code, answer.message))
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
            # Take what is waiting, but never wait for more.
            jobs = [self._jobs.get()]
            while len(jobs) < LARGEST_BATCH and not self._jobs.empty():
                jobs.append(self._jobs.get())
            if len(self._cache) > CACHED_TABLES:
                self._cache.clear()
            self._write(jobs)

    def _write(self, jobs: list[Job]) -> None:
        batch = Batch(self._cache)
        try:
            answers = batch.commit(jobs)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database would not save: %s", error)
            self.failures += 1
            connection.close()
            self._finish([], jobs, [UNAVAILABLE] * len(jobs))
        except Exception:
            if len(jobs) > 1:  # find the one at fault, so that it fails alone
                for job in jobs:
                    self._write([job])
                return
            kind = type(jobs[0].command).__name__
            logger.exception("%s failed at table %s", kind, jobs[0].table_id)
            self._finish([], jobs, [INTERNAL])
        else:
            self._finish(batch.frames, jobs, answers)

    def _finish(self, frames: list[Frame], jobs: list[Job], answers: list[Answer]) -> None:
        def hand_out() -> None:
            for frame in frames:
                self._publish(frame)
            for job, answer in zip(jobs, answers, strict=True):
                job.answer(answer)

        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(hand_out)
        else:
            hand_out()


writer = Writer()
