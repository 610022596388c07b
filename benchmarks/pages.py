"""What a second visit costs, and what people who use the pages cost those who are playing.

A visit is a page and all that it refers to, loaded with a browser's cache. Its CPU is the server's
own. The visitors are in `visitors.py`, and the tables' waits are measured by `slowdown.py`.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from benchmarks.bench import Bench, Figures
from benchmarks.browser import Browser
from benchmarks.moves import SEATS
from benchmarks.server import Server
from benchmarks.slowdown import TABLES, Load, clients, slowdown
from benchmarks.visitors import ARRIVALS_PER_SECOND, KINDS

EXPORTED_ROUNDS = 5000
VISITS_PER_TURN = 30


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    turns, seconds = 3, 3
    room = bench.populate(TABLES, rounds=2)
    empty_tables = turns * seconds * ARRIVALS_PER_SECOND // SEATS + 1
    session = room.run("benchmarks.pages_data", empty_tables, EXPORTED_ROUNDS).strip()
    served: dict[str, list[int]] = {kind: [] for kind in KINDS}

    def visitors(kind: str, turn: int) -> AbstractContextManager[None]:
        return clients(served[kind], "benchmarks.visitors", kind, room.port, seconds, turn, session)

    loads: dict[str, Load] = {kind: partial(visitors, kind) for kind in KINDS}
    with bench.serve(room):
        figures = _second_visit(room, session, turns) | slowdown(room, loads, turns, seconds)
    return figures | {f"{kind}_served": sum(counts) for kind, counts in served.items()}


def _second_visit(room: Server, session: str, turns: int) -> Figures:
    def cpu_ms(load: Callable[[str], str]) -> float:
        before = room.own_cpu_seconds()
        for _ in range(VISITS_PER_TURN):
            load(path)
        return 1000 * (room.own_cpu_seconds() - before) / VISITS_PER_TURN / turns

    path = "/tables/empty-0/"
    with Browser(room.port, session=session) as browser:
        browser.visit(path)
        first = browser.requests
        browser.visit(path)
        second = browser.requests - first
        costs = [(cpu_ms(browser.visit), cpu_ms(browser.get)) for _ in range(turns)]
    visit_ms, html_ms = map(sum, zip(*costs, strict=True))
    return {
        "first_visit_requests": first,
        "second_visit_requests": second,
        "table_html_cpu_ms": html_ms,
        "second_visit_cpu_vs_html": visit_ms / html_ms,
    }
