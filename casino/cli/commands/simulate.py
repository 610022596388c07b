"""`soft17 simulate`: play a strategy for millions of rounds, and report what it wins and risks."""

import argparse
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing

from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress, TextColumn

from casino.cli.commands.simulate_report import Report
from casino.cli.errors import CommandError
from casino.cli.rule_flags import (
    add_rule_flags,
    analyse_here,
    find_indices_here,
    number,
    read_rules,
    whole_number,
)
from tables.engine.blackjack.counting.ramp import InvalidRamp, Ramp
from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.counting.systems import (
    HI_LO,
    SYSTEMS,
    System,
    UnknownSystem,
    find_system,
)
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.simulator.strategy import Strategy
from tables.engine.typed_numbers import Unit

USUAL_ROUNDS = 100_000_000
MOST_ROUNDS = 1_000_000_000_000
MOST_WORKERS = 61 if sys.platform == "win32" else 256  # Windows cannot wait on more
LOGGED_ROUNDS = 50_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Before Python 3.14, argparse takes a ramp that starts with a minus sign for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument(
        "--rounds",
        type=whole_number(),
        default=USUAL_ROUNDS,
        metavar="N",
        help=f"how many to play (default: {USUAL_ROUNDS:,})",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(),
        metavar="N",
        help="the same seed deals the same cards (default: random)",
    )
    parser.add_argument(
        "--workers",
        type=whole_number(),
        default=min(os.cpu_count() or 1, MOST_WORKERS),
        metavar="N",
        help="processes to play in; the result does not depend on it (default: one per core)",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")

    player = parser.add_argument_group("the player")
    player.add_argument(
        "--system",
        metavar="NAME",
        help=f"count cards, and play and insure by the indices: {', '.join(SYSTEMS)}"
        " (default: hi-lo with a ramp, or else no counting)",
    )
    player.add_argument(
        "--ramp",
        nargs="+",
        action="extend",
        metavar="COUNT:UNITS",
        help="2:2,3:4,4:8 bets one unit below a true count of 2, two from 2, and so on;"
        " KO goes by its running count (default: always one unit)",
    )
    player.add_argument("--no-indices", action="store_true", help="keep to the chart")
    player.add_argument(
        "--bankroll",
        type=number((1, 10**9)),
        metavar="UNITS",
        help="report the risk of losing this many units",
    )
    player.add_argument(
        "--risk",
        type=number((0.0001, 0.99), Unit.SHARE),
        default=0.05,
        metavar="SHARE",
        help="report the bankroll for this risk of ruin (default: 5%%)",
    )
    player.add_argument(
        "--rounds-per-hour", type=number((1, 10_000)), default=100, metavar="N", help="default: 100"
    )
    add_rule_flags(
        parser,
        penetration="deal to a cut card, up to 85%; default: for a counter, 75% or the table's,"
        " and otherwise a fresh shoe for every round",
    )


def run(arguments: argparse.Namespace) -> int:
    if not 2 <= arguments.rounds <= MOST_ROUNDS:
        raise CommandError(f"--rounds must be from 2 to {MOST_ROUNDS:,}, not {arguments.rounds}.")
    if not 1 <= arguments.workers <= MOST_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}, not {arguments.workers}.")
    system, ramp, rules = _read_system(arguments), _read_ramp(arguments), read_rules(arguments)
    if arguments.penetration is None and not system:
        rules = replace(rules, penetration=0)
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed

    strategy = _strategy(rules, system, by_chart=arguments.no_indices)
    played = _play(rules, strategy, arguments.rounds, seed, arguments.workers)
    stakes = arguments.bankroll, arguments.risk, arguments.rounds_per_hour
    report = Report(rules, strategy, ramp, seed, played, *stakes)
    print(report.as_json() if arguments.json else report.as_text())
    return 0


def _read_system(arguments: argparse.Namespace) -> System | None:
    if arguments.system is None:
        return HI_LO if arguments.ramp else None
    try:
        return find_system(arguments.system)
    except UnknownSystem as error:
        raise CommandError(f"--system: {error}") from error


def _read_ramp(arguments: argparse.Namespace) -> Ramp:
    try:
        return Ramp.parse(" ".join(arguments.ramp or ()))
    except InvalidRamp as error:
        raise CommandError(f"--ramp: {error}") from error


def _strategy(rules: Rules, system: System | None, by_chart: bool) -> Strategy:
    analysis = analyse_here(rules)
    if by_chart:
        return Strategy(analysis, system)
    if system:
        return Strategy(analysis, system, find_indices_here(rules, system))
    return Strategy(analysis, exact_cards=True)


def _play(rules: Rules, strategy: Strategy, rounds: int, seed: int, workers: int) -> Run:
    # These import numpy, which `analyse_here` has by now kept to one thread.
    from tables.engine.blackjack.simulator.machine import build_machine
    from tables.odds.simulation import WorkerDied, simulate

    try:
        with closing(simulate(build_machine(rules, strategy), rounds, seed, workers)) as runs:
            return _follow(runs, rounds)
    except WorkerDied as error:
        raise CommandError("A worker process died, so the run is incomplete.") from error


def _follow(runs: Iterator[Run], rounds: int) -> Run:
    so_far, logged, console = Run(), 0, Console(stderr=True)
    columns = (*Progress.get_default_columns(), TextColumn("{task.completed:,} of {task.total:,}"))
    with Progress(*columns, console=console, refresh_per_second=2) as progress:
        task = progress.add_task("Playing", total=rounds)
        for so_far in runs:
            progress.update(task, completed=so_far.rounds)
            if not console.is_terminal and logged + LOGGED_ROUNDS <= so_far.rounds < rounds:
                console.print(progress)  # a file cannot show a moving bar, so print lines
                logged = so_far.rounds
    return so_far
