"""A big room starts after ten minutes down, and everyone comes back at once.

It has 715 full tables on SQLite, all in mid-round and past their deadlines. The 5,005 sockets make
their first tries within three seconds. As the page does, they ask the room why a socket is slow to
open, give up on it, and try again. In another run, the patient one, they only wait. A socket is
back once it has its snapshot. A clock has run out on it if that shows that its table has moved on.
"""

import heapq
import itertools
import json
import random
import time
from collections.abc import Callable

from benchmarks.bench import Bench, Figures
from benchmarks.server import Server
from benchmarks.wire import BrokenRun, Wire, fetch, listen

TABLES = 715
# As in static/play/connection.js.
RETRY_WAITS_SECONDS = [0.2, 0.5, 1, 2, 3]
OPEN_TIMEOUT_SECONDS = 8
HANG_SECONDS = 5  # as in static/js/socket-check.js
GIVE_UP_SECONDS = 150


class Timers:
    def __init__(self) -> None:
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def after(self, seconds: float, then: Callable[[], None]) -> None:
        heapq.heappush(self._due, (time.monotonic() + seconds, next(self._order), then))

    def run_due(self) -> None:
        while self._due and self._due[0][0] <= time.monotonic():
            heapq.heappop(self._due)[2]()


class Page:
    """A player's page, trying to get back to its table."""

    def __init__(self, address: tuple[int, str, str], timers: Timers, patient: bool) -> None:
        self.is_back = False
        self.failures = self.questions = 0
        self.snapshot = b""
        self._address = address
        self._timers = timers
        self._patient = patient
        self._wire: Wire | None = None

    def open(self) -> None:
        wire = self._wire = Wire(*self._address, self._hear, self._lost)
        if not self._patient:
            self._timers.after(HANG_SECONDS, lambda: self._ask_why(wire))
            self._timers.after(OPEN_TIMEOUT_SECONDS, lambda: self._give_up_on(wire))

    def close(self) -> None:
        if self._wire:
            self._wire.close()
        self._wire = None

    def found(self, position: dict[str, object]) -> bool:
        """Whether its table was still at this point when it got back."""
        view = json.loads(self.snapshot)["view"]
        return all(view[key] == value for key, value in position.items())

    def _hear(self, message: bytes) -> None:
        if message.startswith(b'{"type":"snapshot"'):
            self.is_back, self.snapshot = True, message
        elif message.startswith(b'{"type":"error"'):
            self._lost()

    def _ask_why(self, wire: Wire) -> None:
        if wire is self._wire and not wire.is_open:
            self.questions += 1
            fetch(self._address[0], "/socket-check")

    def _give_up_on(self, wire: Wire) -> None:
        if wire is self._wire and not self.is_back:
            self._lost()

    def _lost(self) -> None:
        self.close()
        wait = RETRY_WAITS_SECONDS[min(self.failures, len(RETRY_WAITS_SECONDS) - 1)]
        self.is_back, self.failures = False, self.failures + 1
        self._timers.after(wait * (1 - random.random() / 4), self.open)


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    populated = bench.populate(TABLES)
    positions = json.loads(populated.run("benchmarks.restart_tables"))
    figures: Figures = {}
    for name, patient in (("restart_patient", True), ("restart", False)):
        with bench.serve_copy(populated) as server:
            measured = come_back(server, patient, positions)
        figures |= {f"{name}_{key}": value for key, value in measured.items()}
    figures["restart_vs_patient"] = figures["restart_s"] / figures["restart_patient_s"]
    return figures


def come_back(server: Server, patient: bool, positions: dict[str, dict[str, object]]) -> Figures:
    timers = Timers()
    pages = {
        Page((server.port, f"/ws/tables/{table.slug}/", session), timers, patient): table.slug
        for table in server.tables
        for session in table.sessions
    }
    # Pages that have been refused for a while are trying at the longest interval, out of step.
    for page in pages:
        timers.after(random.uniform(0, RETRY_WAITS_SECONDS[-1]), page.open)
    start, cpu_seconds = time.monotonic(), server.own_cpu_seconds()
    try:
        while away := [page for page in pages if not page.is_back]:
            if time.monotonic() > start + GIVE_UP_SECONDS:
                raise BrokenRun(f"{len(away)} of {len(pages)} sockets never got back.")
            for _ in range(20):
                timers.run_due()
                listen(0.002)
        return {
            "s": time.monotonic() - start,
            "cpu_ms": 1000 * (server.own_cpu_seconds() - cpu_seconds) / len(pages),
            "retries": sum(page.failures for page in pages),
            "questions": sum(page.questions for page in pages),
            "clocks_run_out": sum(not page.found(positions[slug]) for page, slug in pages.items()),
        }
    finally:
        for page in pages:
            page.close()
