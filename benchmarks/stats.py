"""Whether the pages about past play stay quick with a million stored rounds."""

import json
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from benchmarks.bench import Bench, Figures
from benchmarks.wire import SESSION_COOKIE, BrokenRun

# Rounds and players. One more player, who requests the pages, is in a third of the rounds.
LARGE = 1_000_000, 20_000
SMALL = 1_000, 20
REQUESTS = 15

PAGES = {
    "record": "/me/",
    "leaderboard_week": "/leaderboard/",
    "leaderboard_all_time": "/leaderboard/?period=all",
    "history": "/history/",
    "admin_table": "/admin/tables/table/1/change/",
    "admin_rounds": "/admin/tables/round/",
    "admin_ledger": "/admin/tables/ledgerentry/",
}


class Visitor:
    def __init__(self, client: httpx.Client, report: str) -> None:
        self.client, self.past = client, json.loads(report)

    def time(self, path: str) -> float:
        session = self.past["admin" if path.startswith("/admin/") else "regular"]
        start = time.perf_counter()
        response = self.client.get(path, headers={"Cookie": f"{SESSION_COOKIE}={session}"})
        if response.status_code != httpx.codes.OK:
            raise BrokenRun(f"{path} answered {response.status_code}.")
        return 1000 * (time.perf_counter() - start)


@contextmanager
def visit(bench: Bench, rounds: int, players: int) -> Iterator[Visitor]:
    room = bench.populate(tables=0)
    report = room.run("benchmarks.past", rounds, players)
    url = f"http://127.0.0.1:{room.port}"
    with bench.serve(room), httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield Visitor(client, report)


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    with visit(bench, *LARGE) as large, visit(bench, *SMALL) as small:
        return {**large.past["grading"], **compare(large, small)}


def compare(large: Visitor, small: Visitor) -> Figures:
    figures = {}
    for name, path in PAGES.items():
        turns = [(large.time(path), small.time(path)) for _ in range(REQUESTS)]
        large_ms, small_ms = map(statistics.median, zip(*turns, strict=True))
        figures[f"{name}_ms"] = large_ms
        figures[f"{name}_vs_small_room"] = large_ms / small_ms
    return figures
