"""Commands whose table someone else has locked. They wait here, so that other tables play on."""

import time
from dataclasses import dataclass, field

from tables.engine.table.commands import Resume
from tables.live.store.batch import Job

SHORTEST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.002, 0.25
# After this long its players are shown a pause, and get their time back when it ends.
STUCK_SECONDS = 3
# Longer than PostgreSQL lets a frozen process keep its locks.
GIVE_UP_SECONDS = 15


@dataclass
class _Wait:
    since: float
    retry_at: float = 0
    jobs: list[Job] = field(default_factory=list)
    locked: bool = False  # as far as the last try showed


class LockWaits:
    """For the writer's thread alone, except that any may read `stuck`."""

    def __init__(self) -> None:
        self.stuck: frozenset[int] = frozenset()
        self._waits: dict[int, _Wait] = {}

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._waits

    def add(self, table_id: int, job: Job) -> bool:
        """Keep a job until this table is free. False if it has been locked for too long."""
        now = time.monotonic()
        wait = self._waits.setdefault(table_id, _Wait(now))
        if not wait.locked:
            pause = min(max((now - wait.since) / 4, SHORTEST_RETRY_SECONDS), LONGEST_RETRY_SECONDS)
            wait.locked, wait.retry_at = True, now + pause
        if job.answer is _ignore or now - wait.since > GIVE_UP_SECONDS:
            return False
        wait.jobs.append(job)
        return True

    def seconds_to_retry(self) -> float | None:
        if not self._waits:
            return None
        return max(0, min(wait.retry_at for wait in self._waits.values()) - time.monotonic())

    def take_due(self) -> list[Job]:
        """The jobs to try again. `add` those that are still locked out, then call `tidy`."""
        now, due = time.monotonic(), []
        for table_id, wait in self._waits.items():
            if wait.retry_at <= now:
                if now - wait.since > STUCK_SECONDS:
                    due.append(Job(table_id, Resume(), _ignore))
                due += wait.jobs
                wait.locked, wait.jobs = False, []
        return due

    def tidy(self) -> None:
        long_ago = time.monotonic() - STUCK_SECONDS
        self._waits = {table_id: wait for table_id, wait in self._waits.items() if wait.locked}
        self.stuck = frozenset(pk for pk, wait in self._waits.items() if wait.since < long_ago)


def _ignore(answer: object) -> None:
    pass
