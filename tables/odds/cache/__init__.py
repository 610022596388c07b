"""Each set of rules' analysis: from memory, else from the database, else from a child process.

Anything new costs about a second of CPU, so a guest's request goes through `visitors`.
"""

import logging
import threading
import time
from collections import Counter, OrderedDict
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest

from tables.engine.blackjack.odds.analysis import Analysis, cache_key
from tables.engine.blackjack.rules import Rules
from tables.models import Table
from tables.models.table import IN_LOBBY
from tables.odds.cache import stored
from tables.odds.cache.turns import Priority, Ticket, TooManyWaiting, Turns
from tables.odds.worker import AnalysisFailed, analyse_in_child

KEPT_IN_MEMORY = 128
RETRY_SECONDS = 30  # doubled with each failure in a row
LONGEST_RETRY_SECONDS = 900
BUSY_SECONDS = 2
PAGE_SECONDS = 5
MOST_WAITING_PAGES = 2  # each holds one of the few threads that make pages

logger = logging.getLogger(__name__)


@dataclass
class _Request:
    ticket: Ticket
    answer: Future[Analysis] = field(default_factory=Future)
    retry_at: float = inf
    turned_away: bool = False

    def is_stale(self, priority: Priority) -> bool:
        """A guest who was turned away must not keep the room from asking for the same rules."""
        outranked = self.turned_away and priority < self.ticket.priority
        return outranked or self.retry_at <= time.monotonic()


class AnalysisCache:
    """One process's analyses, finished or not."""

    def __init__(self) -> None:
        self._edges: dict[str, float] = {}  # a float for each that was ever ready
        self._requests: OrderedDict[str, _Request] = OrderedDict()
        self._failures: Counter[str] = Counter()
        self._turns = Turns()
        self._lock = threading.Lock()
        self._loading = threading.Lock()  # so that loading takes one connection from the pool
        self._waiting_pages = threading.Semaphore(MOST_WAITING_PAGES)

    def wait_for(
        self, rules: Rules, timeout: float | None = None, priority: Priority = Priority.ROOM
    ) -> Analysis:
        """Block this thread until it is ready. Raises `AnalysisFailed` or `TimeoutError`."""
        return _result(self._request(rules, priority), timeout)

    def if_ready(self, rules: Rules, priority: Priority = Priority.LIST) -> Analysis | None:
        """What is in memory, fetching it for next time if need be. Safe on the event loop."""
        answer = self._request(rules, priority)
        return answer.result() if answer.done() and not answer.exception() else None

    def edge_if_ready(self, rules: Rules) -> float | None:
        """The house edge alone, for lists of more tables than there is room for analyses."""
        edge = self._edges.get(cache_key(rules))
        if edge is None and (analysis := self.if_ready(rules)):
            return analysis.house_edge_pct
        return edge

    def for_page(self, rules: Rules, priority: Priority = Priority.ROOM) -> Analysis | None:
        """None if a short wait is not enough. Raises `AnalysisFailed`."""
        answer = self._request(rules, priority)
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

    def knows(self, rules: Rules) -> bool:
        """Whether these rules are in memory or were asked for lately."""
        return cache_key(rules) in self._requests

    def warm_open_tables(self) -> None:
        """Start on the odds that the lobby's players are about to want."""
        lobby = stored.rule_sets(Table.objects.filter(IN_LOBBY, is_open=True))
        for number, rules in enumerate(lobby):
            if number < KEPT_IN_MEMORY // 2 or cache_key(rules) not in self._edges:
                self._request(rules, Priority.WARMING)

    def _request(self, rules: Rules, priority: Priority) -> Future[Analysis]:
        key = cache_key(rules)
        with self._lock:
            request = self._requests.get(key)
            if request is None or request.is_stale(priority):
                self._requests.pop(key, None)
                self._make_room()
                request = _Request(Ticket(priority))
                threading.Thread(
                    target=self._fetch, args=(key, rules, request), name="analysis", daemon=True
                ).start()
                self._requests[key] = request
            self._requests.move_to_end(key)
        if not request.answer.done():
            self._turns.hurry(request.ticket, priority)
        return request.answer

    def _make_room(self) -> None:
        finished = [key for key, request in self._requests.items() if request.answer.done()]
        for key in finished[: max(len(finished) + 1 - KEPT_IN_MEMORY, 0)]:
            del self._requests[key]

    def _fetch(self, key: str, rules: Rules, request: _Request) -> None:
        try:
            analysis, data = self._load_or_analyse(key, rules, request.ticket)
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
        self._edges[key] = analysis.house_edge_pct
        # Answer before storing: whoever waits may hold SQLite's write lock.
        request.answer.set_result(analysis)
        if data:
            with self._lock:
                lately_used = list(self._requests)
            stored.store(key, data, lately_used)
        return None

    def _load_or_analyse(self, key: str, rules: Rules, ticket: Ticket) -> tuple[Analysis, bytes]:
        """The analysis and, if it is new, the bytes to store."""
        with self._loading:
            if analysis := stored.load(key):
                return analysis, b""
        with self._turns.take(ticket):
            # Another process may have done the work while this one waited.
            if analysis := stored.load(key):
                return analysis, b""
            data = analyse_in_child(rules)
        return stored.DECODER.decode(data), data


def _result(answer: Future[Analysis], timeout: float | None) -> Analysis:
    if error := answer.exception(timeout):
        raise type(error)(*error.args)  # raising the same one again would pile up tracebacks
    return answer.result()


def analyses_of(request: HttpRequest) -> AnalysisCache:
    analyses: AnalysisCache = cast(ASGIRequest, request).scope["analyses"]
    return analyses
