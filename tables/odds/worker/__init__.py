"""Analyses a set of rules in a child process, `__main__`, so that this one never loads numpy."""

import os
import subprocess
import sys
from pathlib import Path

import msgspec

from tables.engine.blackjack.rules import Rules
from tables.odds.worker.run_order import RunOrder

COMMAND = [sys.executable, "-m", "tables.odds.worker"]
PACKAGE_ROOT = Path(__file__).parents[3]  # the child runs here, to import this very package
TIMEOUT_SECONDS = 60
LONG_TIMEOUT_SECONDS = 300
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# Only Windows has this flag. Elsewhere the child lowers its own priority.
LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class AnalysisFailed(Exception):
    """The odds could not be worked out this time."""


def start_child(job: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*COMMAND, job],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=PACKAGE_ROOT,
        env=os.environ | ONE_THREAD,
        creationflags=LOW_PRIORITY,
    )


def analyse_in_child(subject: Rules | RunOrder, *job: str) -> bytes:
    """As MessagePack: an `Analysis`, an `EverySystem` for the job "indices", or a "run"'s `Run`."""
    seconds = LONG_TIMEOUT_SECONDS if job else TIMEOUT_SECONDS
    try:
        child = subprocess.run(
            [*COMMAND, *job],
            input=msgspec.msgpack.encode(subject),
            capture_output=True,
            timeout=seconds,
            cwd=PACKAGE_ROOT,
            env=os.environ | ONE_THREAD,
            creationflags=LOW_PRIORITY,
        )
    except subprocess.TimeoutExpired:
        raise AnalysisFailed(f"The analysis took over {seconds} seconds.") from None
    except OSError as error:
        raise AnalysisFailed(f"The analysis could not start: {error.strerror}.") from error
    if child.returncode < 0:
        raise AnalysisFailed(f"The analysis was killed by signal {-child.returncode}.")
    if child.returncode:
        lines = child.stderr.decode(errors="replace").splitlines() or ["no reason given"]
        raise AnalysisFailed(f"The analysis failed: {lines[-1]}")
    return child.stdout
