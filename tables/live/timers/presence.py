"""Tells each table who is connected to this process."""

import random
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from tables.engine.table.commands import Attend
from tables.engine.table.presence import LEASE_MS
from tables.live.store.batch import DAMAGED, Answer, Job
from tables.live.store.writer import UNAVAILABLE, Writer

# A closed socket still counts for this long, so that reloading the page is not going away.
LINGER_MS = 3000


@dataclass
class _Table:
    sockets: Counter[int | None] = field(default_factory=Counter)  # by player
    reported: Attend | None = None
    renew_at: int = 0


class Presence:
    def __init__(self, writer: Writer) -> None:
        self.server = secrets.token_hex(4)
        self._writer = writer
        self._tables: dict[int, _Table] = {}
        self._changed: set[int] = set()
        self._leaving: list[tuple[int, int, int | None]] = []

    def arrive(self, table_id: int, player: int | None) -> None:
        self._tables.setdefault(table_id, _Table()).sockets[player] += 1
        self._changed.add(table_id)

    def depart(self, table_id: int, player: int | None) -> None:
        self._leaving.append((_monotonic_ms() + (LINGER_MS if player else 0), table_id, player))

    def is_connected(self, table_id: int, player: int) -> bool:
        return table_id in self._tables and player in self._tables[table_id].sockets

    def report(self) -> None:
        """Report what has changed, and renew the reports that would otherwise lapse."""
        now = _monotonic_ms()
        for at, table_id, player in self._leaving:
            if at <= now:
                self._tables[table_id].sockets -= Counter([player])
                self._changed.add(table_id)
        self._leaving = [leaver for leaver in self._leaving if leaver[0] > now]
        for table_id, table in self._tables.items():
            if table_id in self._changed or table.renew_at <= now:
                self._report(table_id, table, now)
        self._changed.clear()

    def _report(self, table_id: int, table: _Table, now: int) -> None:
        players = frozenset(player for player in table.sockets if player)
        command = Attend(self.server, players, table.sockets[None])
        if command != table.reported or table.renew_at <= now:
            table.reported = command
            # Spread out, so that tables opened together are not all renewed together.
            table.renew_at = now + random.randint(LEASE_MS // 3, LEASE_MS // 2)
            self._writer.post(Job(table_id, command, partial(self._answered, table_id)))

    def _answered(self, table_id: int, answer: Answer) -> None:
        table = self._tables.get(table_id)
        if table is None:
            return
        if answer is UNAVAILABLE or (answer is DAMAGED and table.sockets):
            table.renew_at = _monotonic_ms() + 1000
        elif not table.sockets and table_id not in self._changed:
            del self._tables[table_id]


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
