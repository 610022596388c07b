"""Whether an action costs more at a table with a long past."""

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import Crowd, take_turns

TABLES = 10
# An evening at a full table: two hours of fifty rounds.
USUAL_ROUNDS = 100


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    with (
        bench.room(TABLES, 10 * USUAL_ROUNDS) as old_room,
        bench.room(TABLES, USUAL_ROUNDS) as usual_room,
        Crowd(old_room) as old_crowd,
        Crowd(usual_room) as usual_crowd,
    ):
        crowds = [old_crowd, usual_crowd]
        take_turns(crowds, turns=1, seconds=4, per_second=50)  # a new room is working out its odds
        # Slowly enough that the measuring adds little history of its own.
        old, usual = take_turns(crowds, turns=10, seconds=2, per_second=200)
    return {
        "usual_history_cpu_ms": usual.cpu_ms,
        "tenfold_history_cpu_ms": old.cpu_ms,
        "cpu_tenfold_vs_usual_history": old.cpu_ms / usual.cpu_ms,
    }
