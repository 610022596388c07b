"""How long 25 players take with the defaults, in real time: python -m benchmarks.tournament_length

It takes a quarter of an hour and little CPU, so it is not one of the sections. The players are
those of `entrants.py`.
"""

import time

from benchmarks.bench import Bench
from benchmarks.entrants import Party
from tables.engine.table.state import Pace
from tables.engine.tournament import estimate
from tables.engine.tournament.state import TOURNAMENT_RULES, Format

ENTRANTS = 25


def main() -> None:
    with Bench(quick=False) as bench, bench.room(tables=0) as room:
        party = Party(room.port)
        party.gather(ENTRANTS, seconds=10)
        began = time.monotonic()
        party.start()
        party.wait(lambda: party.board["about"]["state"] == "finished", 3600)
        seconds = time.monotonic() - began
    expected = estimate.seconds(ENTRANTS, Format(), TOURNAMENT_RULES, Pace.FAST)
    print(f"{ENTRANTS} players took {seconds / 60:.1f} minutes, to the big screen's podium.")
    print(f"The estimate is {expected / 60:.1f} minutes, or {expected / seconds:.2f} of that.")


if __name__ == "__main__":
    main()
