"""`python -m benchmarks [--quick] [--json] [--only SECTION]`"""

import argparse
import importlib
import json
import resource
import signal
import sys
from subprocess import CalledProcessError

from benchmarks.bench import Bench, Figures
from benchmarks.wire import BrokenRun

# Each is a module here with `measure(bench: Bench) -> Figures`.
SECTIONS = [
    "cpu",
    "sockets",
    "lobby",
    "restart",
    "traffic",
    "backers",
    "fans",
    "pace",
    "history",
    "disk",
    "flood",
    "pages",
    "first_visit",
    "tournament",
    "practice",
    "odds",
    "simulator",
    "stats",
    "clubs",
    "chance",
]

TARGETS = {
    "cpu_vs_plain_channels": 0.3,
    "cpu_vs_plain_channels_postgres": 0.3,
    "disk_per_round_kb": 7,
    "lobby_kb_per_seat_change": 5,
    "kb_per_socket": 22,
    "join_cpu_vs_plain_channels": 0.5,
    "restart_vs_patient": 1.3,
    "restart_clocks_run_out": 0,
    "kb_per_round": 10,
    "kb_per_round_with_backers": 25,
    "p50_with_backers_vs_alone": 2,
    "p50_with_fans_vs_alone": 2,
    "p99_vs_plain_channels": 0.1,
    "slow_line_live_vs_unbundled": 0.5,
    "slow_line_naming_s": 3,
    "second_visit_requests": 5,
    "second_visit_cpu_vs_html": 2,
    "p50_beside_arrivals_vs_quiet": 2,
    "p50_beside_sign_ins_vs_quiet": 2,
    "p50_beside_exports_vs_quiet": 2,
    "p50_beside_strategy_pages_vs_quiet": 2,
    "entrants_all_joined_s": 60,
    "entrants_all_hold_cards_s": 5,
    "standings_longest_lag_s": 2,
    "entrants_all_in_the_rematch_s": 5,
    "p50_beside_a_tournament_vs_quiet": 2,
    "p50_beside_entrants_joining_vs_quiet": 2,
    "p50_beside_a_tournament_starting_vs_quiet": 2,
    "p50_beside_a_tournament_in_play_vs_quiet": 2,
    "shoe_edge_cpu_vs_analysis": 0.7,  # half of the first release's slower analysis
    "p50_beside_learners_vs_quiet": 2,
    "p50_beside_planners_vs_quiet": 2,
    "club_page_vs_a_tenth": 1.5,
    "analysis_cpu_s": 1,
    "analysis_peak_mb": 200,
}
# These are to be reached, where the others are not to be passed.
FLOORS = {
    "simulator_vs_engine": 1300,
    "rounds_a_minute_fast_alone": 22,
    "rounds_a_minute_fast_with_bots": 13,
    "rounds_a_minute_instant_alone": 100,
    "rounds_a_minute_instant_with_bots": 60,
}
OPEN_FILES = 11_000


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure the room.")
    parser.add_argument("--quick", action="store_true", help="take under three minutes")
    parser.add_argument("--json", action="store_true", help="end with the figures as one object")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run just this section")
    arguments = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers are stopped
    allow_open_files()
    figures: Figures = {}
    failed = False
    with Bench(arguments.quick) as bench:
        for name in arguments.only or SECTIONS:
            section = importlib.import_module(f"benchmarks.{name}")
            print(f"\n{name}: {str(section.__doc__).splitlines()[0]}", flush=True)
            try:
                with bench.optional(name):
                    measured = section.measure(bench)
                    show(measured)
                    figures |= measured
            except (BrokenRun, OSError, CalledProcessError) as error:
                print(f"  Failed: {error}")
                failed = True
    for reason in bench.left_out:
        print(f"Left out {reason}.")
    if arguments.json:
        print(json.dumps({key: round(value, 4) for key, value in figures.items()}))
    return int(failed)


def allow_open_files() -> None:
    """Servers inherit the limit. If it stays too low, the section that needs more says so."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def show(figures: Figures) -> None:
    if not figures:
        print("  Not part of a quick run.")
    for key, value in figures.items():
        line = f"  {key:<48}{value:>10.3f}"
        if (target := TARGETS.get(key)) is not None:
            line += f"  {'meets' if value <= target else 'MISSES'} the target of {target}"
        elif (floor := FLOORS.get(key)) is not None:
            line += f"  {'meets' if value >= floor else 'MISSES'} the target of at least {floor}"
        print(line, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
