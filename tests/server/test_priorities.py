"""Heavy work gives way to play. Every other test turns this off: see support/same_priority."""

import os
import subprocess
import sys

import msgspec
import pytest

from tables.engine.blackjack.rules import Rules
from tables.odds import worker

LOWEST = 19
HASHING_THREADS_NICENESS = """
import os
from casino.pages.passwords import _hashing
print(_hashing.submit(os.nice, 0).result())
"""


@pytest.fixture
def niceness(monkeypatch):
    """This process's. The processes that it starts may now lower their priority."""
    monkeypatch.delenv("PYTHONPATH")
    return os.getpriority(os.PRIO_PROCESS, 0)


def test_the_odds_worker_runs_at_low_priority(niceness):
    with worker.start_child("edges") as child:
        child.stdin.write(msgspec.json.encode([Rules(), []]) + b"\n")
        child.stdin.flush()
        assert child.stdout.readline()
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == min(niceness + 10, LOWEST)


def test_on_linux_passwords_are_hashed_at_low_priority(niceness):
    printed = subprocess.check_output([sys.executable, "-c", HASHING_THREADS_NICENESS])
    assert int(printed) == (min(niceness + 5, LOWEST) if sys.platform == "linux" else niceness)
