"""How much longer ordinary tables wait while something else goes on in the room.

Full tables play at a steady rate. Short turns with and without each load are interleaved, so that
the machine's noise affects all alike.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from benchmarks.bench import Figures
from benchmarks.crowd import Crowd
from benchmarks.result import Result
from benchmarks.server import ROOT, Server
from benchmarks.wire import BrokenRun

TABLES = 10
ACTIONS_PER_SECOND = 50
NICENESS = 10  # real clients have computers of their own, and take no core from the room

# Given a turn's number, it keeps the room busy from when it is entered until it is left.
Load = Callable[[int], AbstractContextManager[object]]


def slowdown(room: Server, loads: dict[str, Load], turns: int, seconds: float) -> Figures:
    """`p50_beside_NAME_vs_quiet` and `p99_beside_NAME_ms` for each load, at `room.tables`."""
    quiet, beside = Result(), dict.fromkeys(loads, Result())
    with Crowd(room) as crowd:
        crowd.play(seconds, ACTIONS_PER_SECOND)  # a new room is working out its odds
        for turn in range(turns):
            quiet += crowd.play(seconds, ACTIONS_PER_SECOND)
            for name, load in loads.items():
                with load(turn):
                    beside[name] += crowd.play(seconds, ACTIONS_PER_SECOND)
    figures = {f"p50_without_{next(iter(loads))}_ms": quiet.p50_ms}
    for name, result in beside.items():
        figures[f"p50_beside_{name}_vs_quiet"] = result.p50_ms / quiet.p50_ms
        figures[f"p99_beside_{name}_ms"] = result.p99_ms
    return figures


@contextmanager
def clients(done: list[int], module: str, *arguments: object) -> Iterator[None]:
    """A load in a process of its own, where it cannot delay the players who are being timed.

    The module prints a line as it begins. At its end it prints how much it got done, which is added
    to `done`: a room that served nobody would have no slowdown at all.
    """
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + NICENESS)
            process.stdout.readline()
            yield
            if not (count := process.stdout.readline()):
                raise BrokenRun(f"{module} failed.")
            done.append(int(count))
        finally:
            process.kill()
