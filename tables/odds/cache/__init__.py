"""Analyses, indices and simulated runs: from memory, the database, or a child process.

A new analysis costs up to a second of CPU and the others several, so a guest's request goes through
`visitors`.
"""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from typing import Generic, TypeVar, cast

from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest
from msgspec.msgpack import Decoder

from tables.engine.blackjack.counting.indices import EverySystem, indices_key
from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.odds.analysis import Analysis, cache_key
from tables.engine.blackjack.rules import Rules
from tables.live.models.table import IN_LOBBY, Table
from tables.odds.cache import stored
from tables.odds.cache.turns import THE_ROOM, Priority, Ticket, TooManyWaiting, Turns, VisitorKey
from tables.odds.worker import AnalysisFailed, analyse_in_child
from tables.odds.worker.edges import EdgeWorker
from tables.odds.worker.run_order import RunOrder

KEPT_IN_MEMORY = 128
INDICES_IN_MEMORY = 24  # of 2 MB each
RETRY_SECONDS = 30  # doubled with each failure in a row
LONGEST_RETRY_SECONDS = 900
BUSY_SECONDS = 2
# A job that takes longer than this seems to be stuck, so the next starts beside it.
ANALYSIS_PATIENCE_SECONDS = 3
INDICES_PATIENCE_SECONDS = 30
RUN_PATIENCE_SECONDS = 120
PAGE_SECONDS = 5
MOST_WAITING_PAGES = 2  # each holds one of the few threads that make pages

logger = logging.getLogger(__name__)
S = TypeVar("S")
T = TypeVar("T")


@dataclass
class _Request(Generic[T]):
    ticket: Ticket
    answer: Future[T] = field(default_factory=Future)
    retry_at: float = inf
    turned_away: bool = False

    def is_stale(self, priority: Priority) -> bool:
        """A guest who was turned away must not keep the room from asking for the same rules."""
        outranked = self.turned_away and priority < self.ticket.priority
        return outranked or self.retry_at <= time.monotonic()


class Cache(ABC, Generic[S, T]):
    """One process's results of one kind, finished or not. Each has a subject, such as rules."""

    def __init__(self, decoder: Decoder[T], turns: Turns, kept: int) -> None:
        self._decoder, self._turns, self._kept = decoder, turns, kept
        self._requests: OrderedDict[str, _Request[T]] = OrderedDict()
        self._failures: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._loading = threading.Lock()  # so that loading takes one connection from the pool
        self._waiting_pages = threading.Semaphore(MOST_WAITING_PAGES)

    @abstractmethod
    def _key(self, subject: S) -> str: ...

    @abstractmethod
    def _compute(self, subject: S) -> bytes: ...

    def _note_ready(self, key: str, result: T) -> None:
        """Called before anyone is given it."""

    def wait_for(
        self, subject: S, timeout: float | None = None, priority: Priority = Priority.ROOM
    ) -> T:
        """Block this thread until it is ready. Raises `AnalysisFailed` or `TimeoutError`."""
        return _result(self._request(subject, priority), timeout)

    def if_ready(
        self, subject: S, priority: Priority = Priority.LIST, visitor: VisitorKey = THE_ROOM
    ) -> T | None:
        """What is in memory, fetching it for next time if need be. Safe on the event loop."""
        answer = self._request(subject, priority, visitor)
        return answer.result() if answer.done() and not answer.exception() else None

    def for_page(self, subject: S, priority: Priority = Priority.ROOM) -> T | None:
        """None if a short wait is not enough. Raises `AnalysisFailed`."""
        answer = self._request(subject, priority)
        waits = not answer.done() and self._waiting_pages.acquire(blocking=False)
        try:
            if waits and not connection.in_atomic_block:
                connection.close()  # or waiting pages could use up the pool that the writer needs
            return _result(answer, PAGE_SECONDS if waits else 0)
        except (TimeoutError, TooManyWaiting):
            return None
        finally:
            if waits:
                self._waiting_pages.release()

    def knows(self, subject: S) -> bool:
        """Whether it is in memory or was asked for lately."""
        return self._key(subject) in self._requests

    def _request(self, subject: S, priority: Priority, visitor: VisitorKey = THE_ROOM) -> Future[T]:
        key = self._key(subject)
        with self._lock:
            request = self._requests.get(key)
            if request is None or request.is_stale(priority):
                self._requests.pop(key, None)
                self._make_room()
                request = _Request(Ticket(priority, visitor))
                threading.Thread(
                    target=self._fetch, args=(key, subject, request), name="analysis", daemon=True
                ).start()
                self._requests[key] = request
            self._requests.move_to_end(key)
        if not request.answer.done():
            self._turns.hurry(request.ticket, priority)
        return request.answer

    def _make_room(self) -> None:
        finished = [key for key, request in self._requests.items() if request.answer.done()]
        for key in finished[: max(len(finished) + 1 - self._kept, 0)]:
            del self._requests[key]

    def _fetch(self, key: str, subject: S, request: _Request[T]) -> None:
        try:
            analysis, data = self._load_or_analyse(key, subject, request.ticket)
        except TooManyWaiting as error:
            request.retry_at, request.turned_away = time.monotonic() + BUSY_SECONDS, True
            return request.answer.set_exception(error)
        except Exception as error:  # whatever it was, those who wait must be told
            logger.error("No odds for %s: %s", key, error)
            pause = min(RETRY_SECONDS * 2 ** self._failures[key], LONGEST_RETRY_SECONDS)
            self._failures[key] += 1
            request.retry_at = time.monotonic() + pause
            return request.answer.set_exception(AnalysisFailed(str(error)))
        self._failures.pop(key, None)
        self._note_ready(key, analysis)
        # Answer before storing: whoever waits may hold SQLite's write lock.
        request.answer.set_result(analysis)
        if data:
            with self._lock:
                lately_used = list(self._requests)
            stored.store(key, data, lately_used)
        return None

    def _load_or_analyse(self, key: str, subject: S, ticket: Ticket) -> tuple[T, bytes]:
        """The analysis and, if it is new, the bytes to store."""
        with self._loading:
            if analysis := stored.load(key, self._decoder):
                return analysis, b""
        with self._turns.take(ticket):
            # Another process may have done the work while this one waited.
            if analysis := stored.load(key, self._decoder):
                return analysis, b""
            data = self._compute(subject)
        return self._decoder.decode(data), data


class IndexCache(Cache[Rules, EverySystem]):
    def _key(self, rules: Rules) -> str:
        return indices_key(rules)

    def _compute(self, rules: Rules) -> bytes:
        return analyse_in_child(rules, "indices")


class RunCache(Cache[RunOrder, Run]):
    def _key(self, order: RunOrder) -> str:
        return order.key

    def _compute(self, order: RunOrder) -> bytes:
        return analyse_in_child(order, "run")


class AnalysisCache(Cache[Rules, Analysis]):
    def __init__(self) -> None:
        super().__init__(Decoder(Analysis), Turns(ANALYSIS_PATIENCE_SECONDS), KEPT_IN_MEMORY)
        self.indices = IndexCache(
            Decoder(EverySystem), Turns(INDICES_PATIENCE_SECONDS), INDICES_IN_MEMORY
        )
        self.runs = RunCache(Decoder(Run), Turns(RUN_PATIENCE_SECONDS), KEPT_IN_MEMORY)
        self.shoes = EdgeWorker()
        self._edges: dict[str, float] = {}  # a float for each that was ever ready

    def edge_if_ready(self, rules: Rules) -> float | None:
        """The house edge alone, for lists of more tables than there is room for analyses."""
        edge = self._edges.get(cache_key(rules))
        if edge is None and (analysis := self.if_ready(rules)):
            return analysis.house_edge_pct
        return edge

    def warm_open_tables(self) -> None:
        """Start on the odds that the lobby's players are about to want."""
        lobby = stored.rule_sets(Table.objects.filter(IN_LOBBY, is_open=True))
        for number, rules in enumerate(lobby):
            if number < KEPT_IN_MEMORY // 2 or cache_key(rules) not in self._edges:
                self._request(rules, Priority.WARMING)

    def _key(self, rules: Rules) -> str:
        return cache_key(rules)

    def _compute(self, rules: Rules) -> bytes:
        return analyse_in_child(rules)

    def _note_ready(self, key: str, result: Analysis) -> None:
        self._edges[key] = result.house_edge_pct


def _result(answer: Future[T], timeout: float | None) -> T:
    if error := answer.exception(timeout):
        raise type(error)(*error.args)  # raising the same one again would pile up tracebacks
    return answer.result()


def analyses_of(request: HttpRequest) -> AnalysisCache:
    analyses: AnalysisCache = cast(ASGIRequest, request).scope["analyses"]
    return analyses
