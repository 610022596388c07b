"""People at the planner: `planners PORT SECONDS TURN`.

Each asks for a game that the room has never simulated, and then another, so a run is always being
played. Meanwhile each retypes the bankroll of a finished plan. It prints a line once that plan is
ready, and at the end, when no run is left to disturb the next turn, how many were played.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

from benchmarks.browser import Browser

PLANNERS = 3
KEY_SECONDS = 1
FIGURES = "/planner/figures/?decks=6"


def plan(port: int, number: int, seconds: float, turn: int, ready: Barrier) -> int:
    with Browser(port, f"10.4.{turn}.{number}") as browser:
        while json.loads(browser.get(FIGURES))["again"]:
            time.sleep(KEY_SECONDS)
        ready.wait(120)
        end, runs, bankrolls = time.monotonic() + seconds, 0, count(5000, 100)
        while time.monotonic() < end:
            new_game = f"{FIGURES}&penetration=0.7{turn}{number}{runs}1"
            while json.loads(browser.get(new_game))["again"]:
                browser.get(f"{FIGURES}&bankroll={next(bankrolls)}")
                time.sleep(KEY_SECONDS)
            runs += 1
    return runs


if __name__ == "__main__":
    port, seconds, turn = map(int, sys.argv[1:])
    ready = Barrier(PLANNERS, lambda: print("begun", flush=True))
    with ThreadPoolExecutor(PLANNERS) as threads:
        print(sum(threads.map(lambda n: plan(port, n, seconds, turn, ready), range(PLANNERS))))
