"""200 entrants join a tournament within a minute, with the big screen open, and play.

The party is in `entrants.py`, and runs in a process of its own. Ordinary tables play meanwhile, as
in `slowdown.py`, and are compared with their own waits before it came.

Standings are timed from the frame that settles a round until the big screen has that round. That
includes the time for which it is held back, while the dealer's cards land at the table.
"""

import multiprocessing
import os
import time
from multiprocessing.connection import Connection
from statistics import median

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import Crowd
from benchmarks.entrants import Party
from benchmarks.result import Result
from benchmarks.slowdown import ACTIONS_PER_SECOND, NICENESS, TABLES
from benchmarks.wire import BrokenRun

ENTRANTS = 200
JOINING_SECONDS, PLAYING_SECONDS, QUIET_SECONDS = 55, 30, 4


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    processes = multiprocessing.get_context("spawn")
    reports, line = processes.Pipe(duplex=False)
    figures: Figures = {}
    with bench.room(TABLES, rounds=2) as room, Crowd(room) as crowd:
        crowd.play(QUIET_SECONDS, ACTIONS_PER_SECOND)  # a new room is working out its odds
        quiet = crowd.play(QUIET_SECONDS * 2, ACTIONS_PER_SECOND)
        party = processes.Process(target=_hold_party, args=(room.port, line), daemon=True)
        party.start()
        line.close()
        throughout = Result()
        for spell in ("entrants_joining", "a_tournament_starting", "a_tournament_in_play"):
            beside = Result()
            while not (beside.waits and reports.poll()):
                beside += crowd.play(0.5, ACTIONS_PER_SECOND)
            figures |= _report(reports)
            throughout += beside
            figures[f"p50_beside_{spell}_vs_quiet"] = beside.p50_ms / quiet.p50_ms
            figures[f"p99_beside_{spell}_ms"] = beside.p99_ms
        while not reports.poll():
            crowd.play(0.5, ACTIONS_PER_SECOND)
        figures |= _report(reports)
        party.join()
    figures["p50_beside_a_tournament_vs_quiet"] = throughout.p50_ms / quiet.p50_ms
    return {"p50_without_a_tournament_ms": quiet.p50_ms} | figures


def _report(reports: Connection) -> Figures:
    try:
        figures: Figures = reports.recv()
    except EOFError:
        raise BrokenRun("The tournament's party failed.") from None
    return figures


def _hold_party(port: int, line: Connection) -> None:
    os.nice(NICENESS)
    party, began = Party(port), time.monotonic()
    party.gather(ENTRANTS, JOINING_SECONDS)
    line.send({"entrants_all_joined_s": time.monotonic() - began})
    line.send({"entrants_all_hold_cards_s": party.start()})

    end = time.monotonic() + PLAYING_SECONDS
    party.wait(lambda: time.monotonic() > end, PLAYING_SECONDS + 1)
    settled = dict(party.settled_at)
    party.wait(lambda: settled.keys() <= party.shown_at.keys(), 30)
    lags = [party.shown_at[round_] - at for round_, at in settled.items()]
    line.send(
        {
            "standings_rounds_timed": len(lags),
            "standings_median_lag_s": median(lags),
            "standings_longest_lag_s": max(lags),
        }
    )
    line.send({"entrants_all_in_the_rematch_s": party.play_again()})
