"""What one shoe's exact edge costs, and what learners and the planner's runs cost the tables.

Those people are in `learners.py` and `planners.py`. `slowdown.py` measures the tables' waits.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from statistics import median

from benchmarks.bench import Bench, Figures
from benchmarks.server import ROOT
from benchmarks.slowdown import TABLES, clients, slowdown
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK
from tables.odds.worker import ONE_THREAD

LEARNERS = 20
TURNS, TURN_SECONDS = 3, 10
SHOES = 7


def measure(bench: Bench) -> Figures:
    command = [sys.executable, "-m", __name__]
    figures = json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | ONE_THREAD))
    if bench.quick:
        return dict(figures)
    edges: list[int] = []
    runs: list[int] = []

    def learners(turn: int) -> AbstractContextManager[None]:
        return clients(edges, "benchmarks.learners", room.port, LEARNERS, TURN_SECONDS, turn)

    def planners(turn: int) -> AbstractContextManager[None]:
        return clients(runs, "benchmarks.planners", room.port, TURN_SECONDS, turn)

    with bench.room(TABLES, rounds=2) as room:
        waits = slowdown(room, {"learners": learners, "planners": planners}, TURNS, TURN_SECONDS)
    return {
        **figures,
        **waits,
        "exact_edges_shown_a_second": sum(edges) / TURNS / TURN_SECONDS,
        "planner_runs_played": sum(runs),
    }


def _side_by_side() -> Figures:
    """A full analysis and a part-dealt shoe's edge by turns, in one warm process."""
    from tables.engine.blackjack.odds.analyser import analyse, house_edge_pct

    def cpu_seconds(work: Callable[[], object]) -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    rules, chance = Rules(), random.Random(17)
    analyse(rules)
    analyses, edges = [], []
    for number in range(1, SHOES + 1):
        shoe = unseen_after(rules.decks, chance.sample(DECK * rules.decks, 30 * number))
        analyses.append(cpu_seconds(partial(analyse, rules)))
        edges.append(cpu_seconds(partial(house_edge_pct, rules, shoe)))
    return {
        "shoe_edge_cpu_s": median(edges),
        "shoe_edge_cpu_vs_analysis": median(edges) / median(analyses),
    }


if __name__ == "__main__":
    print(json.dumps(_side_by_side()))
