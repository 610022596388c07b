"""Which job is worked out next. Visitors take turns, and only so many jobs may wait."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from time import monotonic
from typing import NamedTuple

from tables.odds.worker import AnalysisFailed

MOST_WAITING = 8  # of each priority that a guest can bring about
MOST_RUNNING = 2  # the second starts only if the first seems to be stuck


class Priority(IntEnum):
    """The lowest number goes first. Only rules that an admin chose come before `PRIVATE_PLAY`."""

    ROOM = 0  # an admin is waiting, or a lobby table's page, bots or rounds are
    WARMING = 1  # a lobby table, ahead of need
    PRIVATE_PLAY = 2  # a private table's bots, coach and rounds
    GUEST_PAGE = 3  # a private table's chart and edge, and its host's previews
    LIST = 4  # an edge in a list of tables, which nobody waits for
    INDICES = 5  # they have a line of their own, since each takes as long as ten analyses
    RUN = 6  # the planner's simulations, which are longer still, have a line of their own too


class TooManyWaiting(AnalysisFailed):
    """Nothing is wrong with these rules, so they may be asked for again soon."""


class VisitorKey(NamedTuple):
    """Addresses take turns, and then the players at each, since anyone can become many guests."""

    address: str = ""
    player: int | None = None


THE_ROOM = VisitorKey()


@dataclass(eq=False)
class Ticket:
    priority: Priority
    visitor: VisitorKey = THE_ROOM


class Turns:
    """Jobs run one at a time, unless one has taken longer than `patience` seconds."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._waiting: list[Ticket] = []  # the earliest first
        self._running: dict[Ticket, float] = {}  # since when
        self._last_turn: dict[str | VisitorKey, float] = {}  # kept only while there is a line
        self._changed = threading.Condition()

    def hurry(self, ticket: Ticket, priority: Priority) -> None:
        """Move a ticket up, if that priority has room for it."""
        with self._changed:
            if priority < ticket.priority and self._has_room(priority):
                ticket.priority = priority
                self._changed.notify_all()

    @contextmanager
    def take(self, ticket: Ticket) -> Iterator[None]:
        """Block until it is this ticket's turn. Raises `TooManyWaiting`."""
        with self._changed:
            self._join(ticket)
            while ticket in self._waiting and not (self._is_free() and self._next() is ticket):
                self._changed.wait(self._patience / 5)
            if ticket not in self._waiting:
                raise TooManyWaiting("Too many rules are waiting to be analysed.")
            self._waiting.remove(ticket)
            visitor, now = ticket.visitor, monotonic()
            self._running[ticket] = now
            self._last_turn[visitor.address] = self._last_turn[visitor] = now
        try:
            yield
        finally:
            with self._changed:
                del self._running[ticket]
                if not self._waiting:
                    self._last_turn.clear()
                self._changed.notify_all()

    def _join(self, ticket: Ticket) -> None:
        """If the line is full, whoever has the most places in it loses their latest."""
        is_full = not self._has_room(ticket.priority)
        self._waiting.append(ticket)
        if is_full:
            alike = [each for each in reversed(self._waiting) if each.priority is ticket.priority]
            places = Counter(key for each in alike for key in (each.visitor.address, each.visitor))
            self._waiting.remove(
                max(alike, key=lambda each: (places[each.visitor.address], places[each.visitor]))
            )
            self._changed.notify_all()

    def _is_free(self) -> bool:
        long_ago = monotonic() - self._patience
        all_are_stuck = all(since < long_ago for since in self._running.values())
        return all_are_stuck and len(self._running) < MOST_RUNNING

    def _next(self) -> Ticket:
        def order(ticket: Ticket) -> tuple[Priority, float, float]:
            last, visitor = self._last_turn, ticket.visitor
            return ticket.priority, last.get(visitor.address, 0), last.get(visitor, 0)

        return min(self._waiting, key=order)

    def _has_room(self, priority: Priority) -> bool:
        alike = sum(ticket.priority is priority for ticket in self._waiting)
        return priority < Priority.PRIVATE_PLAY or alike < MOST_WAITING
