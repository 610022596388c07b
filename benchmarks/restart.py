"""A big room is killed and started again, and everyone comes back at once."""

import heapq
import itertools
import random
import time
from collections.abc import Callable

from benchmarks.bench import Bench, Figures
from benchmarks.server import Server
from benchmarks.wire import BrokenRun, Wire, listen

TABLES, QUICK_TABLES = 715, 100
# As in static/play/connection.js.
RETRY_WAITS_SECONDS = [0.2, 0.5, 1, 2, 3]
OPEN_TIMEOUT_SECONDS = 8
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
        self.failures = 0
        self._address = address
        self._timers = timers
        self._patient = patient
        self._wire: Wire | None = None

    def open(self) -> None:
        wire = self._wire = Wire(*self._address, self._hear, self._lost)
        if not self._patient:
            self._timers.after(OPEN_TIMEOUT_SECONDS, lambda: self._give_up_on(wire))

    def close(self) -> None:
        if self._wire:
            self._wire.close()
        self._wire = None

    def _hear(self, message: bytes) -> None:
        if message.startswith(b'{"type":"snapshot"'):
            self.is_back = True
        elif message.startswith(b'{"type":"error"'):
            self._lost()

    def _give_up_on(self, wire: Wire) -> None:
        if wire is self._wire and not self.is_back:
            self._lost()

    def _lost(self) -> None:
        self.close()
        wait = RETRY_WAITS_SECONDS[min(self.failures, len(RETRY_WAITS_SECONDS) - 1)]
        self.is_back, self.failures = False, self.failures + 1
        self._timers.after(wait * (1 - random.random() / 4), self.open)


def measure(bench: Bench) -> Figures:
    populated = bench.populate(QUICK_TABLES if bench.quick else TABLES)
    figures: Figures = {}
    for name, patient in (("restart_patient", True), ("restart", False)):
        with bench.serve_without("", populated) as server:
            figures |= {f"{name}_{key}": value for key, value in come_back(server, patient).items()}
    figures["restart_vs_patient"] = figures["restart_s"] / figures["restart_patient_s"]
    return figures


def come_back(server: Server, patient: bool) -> Figures:
    timers = Timers()
    pages = [
        Page((server.port, f"/ws/tables/{table.slug}/", session), timers, patient)
        for table in server.tables
        for session in table.sessions
    ]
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
        }
    finally:
        for page in pages:
            page.close()
