"""Which analysis is worked out next. They run one at a time, and only so many may wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum

from tables.odds.worker import AnalysisFailed

MOST_WAITING = 8  # of each priority that a guest can bring about


class Priority(IntEnum):
    """The lowest number goes first. Only rules that an admin chose come before `PRIVATE_PLAY`."""

    ROOM = 0  # an admin is waiting, or a lobby table's page, bots or rounds are
    WARMING = 1  # a lobby table, ahead of need
    PRIVATE_PLAY = 2  # a private table's bots, coach and rounds
    GUEST_PAGE = 3  # a private table's chart and edge, and its host's previews
    LIST = 4  # an edge in a list of tables, which nobody waits for
    INDICES = 5  # each takes as long as ten analyses


class TooManyWaiting(AnalysisFailed):
    """Nothing is wrong with these rules, so they may be asked for again soon."""


@dataclass(eq=False)
class Ticket:
    priority: Priority


class Turns:
    def __init__(self) -> None:
        self._waiting: list[Ticket] = []  # the earliest first
        self._taken = False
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
            if not self._has_room(ticket.priority):
                raise TooManyWaiting("Too many rules are waiting to be analysed.")
            self._waiting.append(ticket)
            self._changed.wait_for(lambda: not self._taken and self._next() is ticket)
            self._waiting.remove(ticket)
            self._taken = True
        try:
            yield
        finally:
            with self._changed:
                self._taken = False
                self._changed.notify_all()

    def _next(self) -> Ticket:
        return min(self._waiting, key=lambda ticket: ticket.priority)

    def _has_room(self, priority: Priority) -> bool:
        alike = sum(ticket.priority is priority for ticket in self._waiting)
        return priority < Priority.PRIVATE_PLAY or alike < MOST_WAITING
