"""The exact edges of part-dealt shoes, from one long-lived child process. Nobody waits for it.

The child reads a request on each line and writes an answer. It ends when its input closes, so it
cannot outlive the server however that stops.
"""

import logging
import subprocess
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import msgspec

from tables.engine.blackjack.odds.analysis import cache_key
from tables.engine.blackjack.odds.unseen import Unseen, is_enough
from tables.engine.blackjack.rules import Rules
from tables.odds import worker

KEPT_IN_MEMORY = 10_000
BUSY_SECONDS = 2  # a longer wait is likely to outlast the bet
HUNG_SECONDS = 120
IDLE_SECONDS = 900  # after this the child's memory is given back
RETRY_SECONDS = 0.5  # doubled with each failure in a row
LONGEST_RETRY_SECONDS = 60

logger = logging.getLogger(__name__)


class Progress(StrEnum):
    READY = "ready"
    WORKING = "working"
    SKIPPING = "skipping"
    TOO_FEW = "too_few"
    UNAVAILABLE = "unavailable"


class Edge(NamedTuple):
    progress: Progress
    house_edge_pct: float | None = None
    seconds: float = 0  # until it is worth asking again


Job = tuple[Rules, Unseen]


class EdgeWorker:
    """Tables take turns. Each has one place in line, for the shoe that it asked about last."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[str, Unseen], float] = OrderedDict()
        self._next_bets: OrderedDict[int, Job] = OrderedDict()  # by table
        self._reviews: OrderedDict[int, list[Job]] = OrderedDict()  # done when no bet is waiting
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._seconds_each = 0.15
        self._failures = 0

    def before_bet(self, table_id: int, rules: Rules, shoe: Unseen) -> Edge:
        """What is known now. If that is nothing, this replaces the table's last request."""
        with self._changed:
            if settled := self._settled(rules, shoe):
                self._next_bets.pop(table_id, None)
                return settled
            self._next_bets[table_id] = rules, shoe
            self._wake()
            return self._waiting(turns=list(self._next_bets).index(table_id) + 1)

    def for_review(self, table_id: int, jobs: Sequence[Job]) -> list[Edge]:
        """The same for a finished shoe's rounds, of which some may have been skipped."""
        with self._changed:
            edges = [self._settled(*job) for job in jobs]
            if missing := [job for job, edge in zip(jobs, edges, strict=True) if not edge]:
                self._reviews[table_id] = missing
                self._wake()
            return [edge or self._waiting(len(self._next_bets) + 1) for edge in edges]

    def _settled(self, rules: Rules, shoe: Unseen) -> Edge | None:
        if not is_enough(rules, shoe):
            return Edge(Progress.TOO_FEW)
        edge = self._known.get((cache_key(rules), shoe))
        return None if edge is None else Edge(Progress.READY, edge)

    def _waiting(self, turns: int) -> Edge:
        if self._failures > 1:
            return Edge(Progress.UNAVAILABLE, seconds=5)
        seconds = turns * self._seconds_each
        progress = Progress.SKIPPING if seconds > BUSY_SECONDS else Progress.WORKING
        return Edge(progress, seconds=min(1.2 * seconds, 2 * BUSY_SECONDS))

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="edges", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _work(self) -> None:
        while job := self._take_job():
            try:
                edge = self._ask_child(job)
            except (OSError, msgspec.DecodeError, worker.AnalysisFailed) as error:
                logger.error("No edge for the shoe %s: %s", job[1], error)
                self._stop_child()
                self._failures += 1
                time.sleep(min(RETRY_SECONDS * 2 ** min(self._failures, 10), LONGEST_RETRY_SECONDS))
                continue
            with self._changed:
                self._failures = 0
                self._known[cache_key(job[0]), job[1]] = edge
                if len(self._known) > KEPT_IN_MEMORY:
                    self._known.popitem(last=False)

    def _take_job(self) -> Job | None:
        """None once nothing has been asked for a long while."""
        with self._changed:
            while self._changed.wait_for(lambda: self._next_bets or self._reviews, IDLE_SECONDS):
                if self._next_bets:
                    _, job = self._next_bets.popitem(last=False)
                else:
                    table_id, (job, *rest) = self._reviews.popitem(last=False)
                    if rest:
                        self._reviews[table_id] = rest
                if not self._settled(*job):
                    return job
            self._stop_child()
            self._thread = None
            return None

    def _ask_child(self, job: Job) -> float:
        child, began, warm = self._child, time.monotonic(), True
        if child is None or child.poll() is not None:
            self._stop_child()
            child = self._child = worker.start_child("edges")
            warm = False
        assert child.stdin
        assert child.stdout
        watchdog = threading.Timer(HUNG_SECONDS, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            child.stdin.write(msgspec.json.encode(job) + b"\n")
            child.stdin.flush()
            line = child.stdout.readline()
        finally:
            watchdog.cancel()
        if not line:
            raise worker.AnalysisFailed(f"The worker ended with status {child.wait()}.")
        answer: float | str = msgspec.json.decode(line, type=float | str)
        if isinstance(answer, str):
            raise worker.AnalysisFailed(answer)
        if warm:
            self._seconds_each += (time.monotonic() - began - self._seconds_each) / 4
        return answer

    def _stop_child(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError):
                child.communicate()
