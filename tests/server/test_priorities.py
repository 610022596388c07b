"""Heavy work gives way to play. Other tests turn this off: see support/same_priority."""

import os
import subprocess
import sys

import msgspec
import pytest

from tables.engine.blackjack.rules import Rules
from tables.odds import worker

LOWEST = 19
PRINTS_NICENESS_WHILE_HASHING = """
import os
from django.conf import settings
from django.contrib.auth import hashers
from casino.pages.passwords import OneAtATimeHasher
settings.configure()
hashers.pbkdf2 = lambda *args, **options: print(os.nice(0)) or b"hash"
OneAtATimeHasher().encode("password", "salt")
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
    printed = subprocess.check_output([sys.executable, "-c", PRINTS_NICENESS_WHILE_HASHING])
    assert int(printed) == (min(niceness + 5, LOWEST) if sys.platform == "linux" else niceness)
