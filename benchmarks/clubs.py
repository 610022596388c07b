"""Whether a club's page costs more with 200 members and five years of weekly nights."""

import json
import statistics
import time

import httpx

from benchmarks.bench import Bench, Figures
from benchmarks.wire import SESSION_COOKIE, BrokenRun

REQUESTS = 60


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    room = bench.populate(tables=0)
    clubs = json.loads(room.run("benchmarks.clubs_data"))
    url = f"http://127.0.0.1:{room.port}"
    with bench.serve(room), httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        turns = [[time_page(client, *club) for club in clubs] for _ in range(REQUESTS)]
    large_ms, small_ms = map(statistics.median, zip(*turns, strict=True))
    return {"club_page_ms": large_ms, "club_page_vs_a_tenth": large_ms / small_ms}


def time_page(client: httpx.Client, path: str, session: str) -> float:
    start = time.perf_counter()
    response = client.get(path, headers={"Cookie": f"{SESSION_COOKIE}={session}"})
    if "club-table" not in response.text:
        raise BrokenRun(f"A club's page answered {response.status_code}, with no table.")
    return 1000 * (time.perf_counter() - start)
