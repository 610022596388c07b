"""The fault harness, for as long as you like: python -m tests.faults.long --kills 200 --seed 1"""

import argparse
import itertools
import os
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import django

# The harness imports the room's models, and here there is no pytest to set Django up first.
# ruff: noqa: E402
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.faults import faults
from tests.faults.crowd import Crowd
from tests.support import once
from tests.support.room import Room
from tests.support.services import Postgres, Redis

KILLS_BETWEEN_OTHER_FAULTS = 12


def open_room(stack, sqlite, processes):
    """A room, and what else can go wrong in it besides a kill."""
    once.begin_run()
    folder = Path(tempfile.mkdtemp(prefix="soft17-faults-"))
    print(f"The servers' logs are in {folder}", flush=True)
    others = {"network": faults.disrupt_network, "deadlines": faults.race_deadlines}
    if sqlite:
        room = Room(folder)
        others["disk"] = faults.fill_disk
    else:
        stack.callback((postgres := Postgres()).remove)
        stack.callback((redis := Redis()).stop)
        room = Room(folder, processes, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
        others["redis"] = partial(faults.lose_redis, redis=redis)
        others["postgres"] = partial(faults.lose_postgres, postgres=postgres)
        others["freeze"] = faults.freeze_one
    stack.callback(room.close)
    return room, others


def run(crowd, others, kills):
    counts, began = crowd.checker.counts, time.monotonic()
    for turn, (name, fault) in enumerate(itertools.cycle(others.items()), 1):
        while counts["kills"] < min(kills, turn * KILLS_BETWEEN_OTHER_FAULTS):
            with crowd.at_play():
                (faults.kill_one if crowd.random.random() < 0.2 else faults.kill_all)(crowd)
        with crowd.at_play():
            fault(crowd)
        if name == "redis":
            lags = crowd.checker.lags
            print(f"Without Redis, the latest of {len(lags)} frames was {max(lags):.2f} s behind.")
        seconds = time.monotonic() - began
        print(f"{seconds:5.0f} s: {counts['kills']} kills, then {name}: sound", flush=True)
        if counts["kills"] >= kills:
            break


def report(counts):
    for what, count in sorted(counts.items()):
        print(f"{count:9,}  {what}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--sqlite", action="store_true", help="one process, and no Redis")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        room, others = open_room(stack, arguments.sqlite, arguments.processes)
        stack.callback((crowd := Crowd(room, arguments.seed)).close)
        stack.callback(report, crowd.checker.counts)
        run(crowd, others, arguments.kills)


if __name__ == "__main__":
    main()
