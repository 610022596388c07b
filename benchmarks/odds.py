"""What a six-deck analysis costs, and whether analyses delay the tables."""

import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import Crowd
from benchmarks.result import Result
from benchmarks.server import ROOT
from benchmarks.services import Missing
from benchmarks.wire import SESSION_COOKIE, BrokenRun
from tables.engine.blackjack.rule_values import BlackjackPays, DealerRule, DoubleOn, Surrender
from tables.engine.blackjack.rules import Rules
from tables.odds.worker import ONE_THREAD, TIMEOUT_SECONDS

TABLES = 50
ACTIONS_PER_SECOND = 100
TURN_SECONDS = 3
STATUS = Path("/proc/self/status")


def measure(bench: Bench) -> Figures:
    if not STATUS.exists():
        raise Missing("peak memory is read from Linux's /proc")
    command = [sys.executable, "-m", __name__, "analyse"]
    runs = [
        json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | ONE_THREAD))
        for _ in range(1 if bench.quick else 5)
    ]
    figures = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    return figures if bench.quick else figures | _delay(bench, turns=10)


def _delay(bench: Bench, turns: int) -> Figures:
    """The same play by turns, with and without an admin who previews one new rule after another."""
    quiet, busy = Result(), Result()
    with bench.room(TABLES) as room:
        admin = Admin(room.port, room.run(__name__, "admin").strip())
        with Crowd(room) as crowd:
            admin.preview()  # waits its turn behind the analyses of the room's own tables
            for _ in range(turns):
                quiet += crowd.play(TURN_SECONDS, ACTIONS_PER_SECOND)
                with admin.previewing():
                    busy += crowd.play(TURN_SECONDS, ACTIONS_PER_SECOND)
    return {
        "analyses_during_play": admin.previews - 1,
        "p50_without_analyses_ms": quiet.p50_ms,
        "p99_without_analyses_ms": quiet.p99_ms,
        "p50_with_analyses_vs_without": busy.p50_ms / quiet.p50_ms,
        "p99_with_analyses_vs_without": busy.p99_ms / quiet.p99_ms,
    }


class Admin:
    """Asks the table form for the odds of rules that the room has never analysed."""

    def __init__(self, port: int, session: str) -> None:
        self.previews = 0
        self._port = port
        self._headers = {"Cookie": f"{SESSION_COOKIE}={session}"}
        choices: dict[str, list[object]] = {
            "decks": [6, 7, 8, 5, 4, 3],
            "dealer_rule": list(DealerRule),
            "blackjack_pays": list(BlackjackPays),
            "double_on": list(DoubleOn),
            "surrender": list(Surrender),
        }
        self._queries = (
            urlencode(dict(zip(choices, values, strict=True), hit_split_aces=True))
            for values in itertools.product(*choices.values())
        )

    def preview(self) -> None:
        path = f"/admin/tables/table/add/odds/?{next(self._queries)}"
        give_up_at = time.monotonic() + TIMEOUT_SECONDS
        status, page = self._get(path)
        while status == HTTPStatus.SERVICE_UNAVAILABLE and time.monotonic() < give_up_at:
            status, page = self._get(path)
        if b"perfect play" not in page:
            raise BrokenRun(f"The form's preview gave no odds: {status} {page[:200]!r}")
        self.previews += 1

    @contextmanager
    def previewing(self) -> Iterator[None]:
        done = threading.Event()

        def keep_previewing() -> None:
            while not done.is_set():
                self.preview()

        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(keep_previewing)
            try:
                yield
            finally:
                done.set()
            work.result()

    def _get(self, path: str) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=60)) as connection:
            connection.request("GET", path, headers=self._headers)
            response = connection.getresponse()
            return response.status, response.read()


def _analyse_once() -> str:
    """In a process of its own, so that its peak memory is the analysis's."""
    from tables.engine.blackjack.odds.analyser import analyse

    start = time.process_time()
    analyse(Rules())
    end = time.process_time()
    (peak_kb,) = re.findall(r"VmHWM:\s*(\d+)", STATUS.read_text())
    return json.dumps(
        {
            "analysis_cpu_s": end - start,
            "analysis_process_cpu_s": end,
            "analysis_peak_mb": int(peak_kb) / 1024,
        }
    )


def _make_admin() -> str:
    from benchmarks.populate import sign_in  # sets Django up
    from tables.accounts.models import Player

    session = sign_in(Player.objects.create(username="admin", is_staff=True, is_superuser=True))
    session.save()
    return session.session_key


if __name__ == "__main__":
    print({"analyse": _analyse_once, "admin": _make_admin}[sys.argv[1]]())
