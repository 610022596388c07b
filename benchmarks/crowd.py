"""Players at every table of one server."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from benchmarks.parties import Party
from benchmarks.result import Result
from benchmarks.server import Server
from benchmarks.wire import BrokenRun, listen

TABLES_CONNECTING_AT_ONCE = 8
ARRIVAL_TIMEOUT_SECONDS = 240
ANSWER_TIMEOUT_SECONDS = 8  # for the last answers after a turn


class Crowd:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.all_in_at_cpu = 0.0  # the server's own CPU seconds when the last socket got in
        self._parties: list[Party] = []
        self._ready: deque[Party] = deque()
        self._due_at: dict[Party, float] = {}
        self._waits: list[float] = []

    def __enter__(self) -> Self:
        _let_in([self])
        return self

    def __exit__(self, *_: object) -> None:
        while self._parties:
            self._parties.pop().close()

    def arrive(self) -> bool:
        """Connect a few more tables, if the server has kept up. True once all are in."""
        server, ready = self.server, len(self._ready)
        for table in server.tables[len(self._parties) : ready + TABLES_CONNECTING_AT_ONCE]:
            self._parties.append(Party(server.port, table, self._settled, server.languages))
        all_in = ready == len(server.tables)
        if all_in and not self.all_in_at_cpu:
            self.all_in_at_cpu = server.own_cpu_seconds()
        return all_in

    def play(self, seconds: float, per_second: float | None = None) -> Result:
        """Play at a steady rate whatever the server does, or else as fast as it answers."""
        server, self._waits = self.server, []
        self._due_at.clear()
        cpu, services_cpu = server.cpu_seconds(), server.services_cpu_seconds()
        start = time.monotonic()
        unsent = self._steadily(seconds, per_second) if per_second else self._flat_out(seconds)
        _listen_until(lambda: not self._due_at, start + seconds + ANSWER_TIMEOUT_SECONDS)
        end = time.monotonic()
        unanswered = [end - due_at for due_at in (*self._due_at.values(), *unsent)]
        return Result(
            end - start,
            server.cpu_seconds() - cpu,
            server.services_cpu_seconds() - services_cpu,
            self._waits + unanswered,
            len(unanswered),
        )

    def _flat_out(self, seconds: float) -> list[float]:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            while self._ready:
                self._move(now)
            listen(end - now)
        return []

    def _steadily(self, seconds: float, per_second: float) -> list[float]:
        """Gives the due times of the actions that were never sent, because no table was free."""
        start = time.monotonic()
        schedule = [start + n / per_second for n in range(round(seconds * per_second))]
        for index, due_at in enumerate(schedule):
            _listen_until(lambda: False, due_at)
            if not _listen_until(
                lambda: bool(self._ready), start + seconds + ANSWER_TIMEOUT_SECONDS
            ):
                return schedule[index:]
            self._move(due_at)
        return []

    def _move(self, due_at: float) -> None:
        party = self._ready.popleft()
        self._due_at[party] = due_at
        party.move()

    def _settled(self, party: Party) -> None:
        if party in self._due_at:
            self._waits.append(time.monotonic() - self._due_at.pop(party))
        self._ready.append(party)


@contextmanager
def crowds_at(servers: list[Server]) -> Iterator[list[Crowd]]:
    """A crowd for each server, all arriving at once."""
    crowds = [Crowd(server) for server in servers]
    _let_in(crowds)
    try:
        yield crowds
    finally:
        for crowd in crowds:
            crowd.__exit__()


def _let_in(crowds: list[Crowd]) -> None:
    def all_in() -> bool:
        return sum(crowd.arrive() for crowd in crowds) == len(crowds)

    try:
        if not _listen_until(all_in, time.monotonic() + ARRIVAL_TIMEOUT_SECONDS):
            raise BrokenRun(
                f"A server had not let everybody in after {ARRIVAL_TIMEOUT_SECONDS} seconds."
            )
    except BaseException:
        for crowd in crowds:
            crowd.__exit__()
        raise


def take_turns(
    crowds: list[Crowd], turns: int, seconds: float, per_second: float | None = None
) -> list[Result]:
    """Each crowd's play, interleaved so that the machine's noise affects all alike."""
    results = [Result() for _ in crowds]
    before = [crowd.server.cpu_seconds() for crowd in crowds]
    for _ in range(turns):
        for index, crowd in enumerate(crowds):
            results[index] += crowd.play(seconds, per_second)
    # Work that a server puts off until after its turn counts too, and so does idling.
    for crowd, result, cpu_seconds in zip(crowds, results, before, strict=True):
        result.cpu_seconds = crowd.server.cpu_seconds() - cpu_seconds
    return results


def _listen_until(condition: Callable[[], bool], deadline: float) -> bool:
    while not condition():
        if (left := deadline - time.monotonic()) <= 0:
            return False
        listen(left)
    return True
