"""What a round of seven keeps on disk, with nobody running `prune`."""

import json

from benchmarks.bench import Bench, Figures

TABLES = 3


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    # The difference between two rooms leaves out what an empty one takes.
    small, large = (
        json.loads(bench.populate(TABLES, rounds).run("benchmarks.next_day"))
        for rounds in (100, 500)
    )
    rounds = large["rounds"] - small["rounds"]
    return {
        "disk_per_round_first_day_kb": (large["today"] - small["today"]) / rounds / 1024,
        "disk_per_round_kb": (large["later"] - small["later"]) / rounds / 1024,
    }
