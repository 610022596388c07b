"""Tournaments under kills, for as long as you like: python -m tests.faults.long_tournaments"""

import argparse
import random
import time
from contextlib import ExitStack

from tests.faults.long import open_room, report  # first, as it sets Django up

# isort: split
from tests.faults.entrant import TournamentChecker
from tests.faults.field import play_tournament


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--sqlite", action="store_true", help="one process, and no Redis")
    arguments = parser.parse_args()
    chance, checker, began = random.Random(arguments.seed), TournamentChecker(), time.monotonic()
    with ExitStack() as stack:
        room, _ = open_room(stack, arguments.sqlite, arguments.processes)
        stack.callback(report, checker.counts)
        for _ in range(arguments.tournaments):
            shape = {
                "people": chance.randint(7, 16),
                "bots": chance.randint(0, 2),
                "rounds": chance.randint(2, 5),
                "final_rounds": chance.randint(1, 5),
                "final_seats": chance.randint(2, 7),
                "min_doubles_every": chance.randint(0, 3),
                "knock_outs": chance.random() < 0.5,
                "rebuys": chance.randint(0, 1),
            }
            play_tournament(room, checker, chance, kills_in_play=2, **shape)
            print(f"{time.monotonic() - began:5.0f} s: {shape}: sound", flush=True)


if __name__ == "__main__":
    main()
