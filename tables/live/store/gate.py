"""Lets arriving sockets read the database a few at a time, so that the clock's reads get a turn."""

import asyncio
import contextvars
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tables.live.store.db_errors import is_outage
from tables.live.store.reader import Reader

T = TypeVar("T")

AT_A_TIME = 16


class _Waiting(NamedTuple):
    query: Callable[[], Any]
    has_left: Callable[[], bool]
    answer: asyncio.Future[Any]


class Gate:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._queue: deque[_Waiting] = deque()
        self._reading: asyncio.Task[None] | None = None

    async def read(self, query: Callable[[], T], has_left: Callable[[], bool] = lambda: False) -> T:
        """The caller is cancelled if its socket has left by the time its turn comes."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(query, has_left, answer))
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_all(), context=contextvars.Context())
        return await answer

    async def _read_all(self) -> None:
        while group := self._take(AT_A_TIME):
            try:
                outcomes = await self._reader.read(_run, [waiting.query for waiting in group])
            except Exception as outage:
                group += self._take(len(self._queue))  # each would only time out in its turn
                outcomes = [outage] * len(group)
            for waiting, outcome in zip(group, outcomes, strict=True):
                if waiting.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    waiting.answer.set_exception(outcome)
                else:
                    waiting.answer.set_result(outcome)

    def _take(self, most: int) -> list[_Waiting]:
        group: list[_Waiting] = []
        while self._queue and len(group) < most:
            waiting = self._queue.popleft()
            if waiting.has_left():
                waiting.answer.cancel()
            else:
                group.append(waiting)
        return group


def _run(queries: list[Callable[[], Any]]) -> list[Any]:
    """Each query's result, or its exception. Only an outage fails them all."""
    outcomes = []
    for query in queries:
        try:
            outcomes.append(query())
        except Exception as error:
            if is_outage(error):
                raise
            outcomes.append(error)
    return outcomes
