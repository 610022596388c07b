"""`soft17 simulate`: measure the house edge by playing, beside the exact figure."""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor

from msgspec.structs import replace
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from casino.cli.errors import CommandError
from casino.cli.rule_flags import add_rule_flags, analyse_here, read_rules, whole_number
from tables.engine.blackjack import words
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.rules import Rules
from tables.odds.simulation import CONFIDENCE, Sample, simulate

MOST_ROUNDS = 1_000_000_000
MOST_WORKERS = 61 if sys.platform == "win32" else 256  # Windows cannot wait on more
LOGGED_ROUNDS = 250_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rounds", type=whole_number(), required=True, metavar="N", help="how many to play"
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
    add_rule_flags(
        parser, penetration="deal to a cut card, up to 85%; default: a fresh shoe for every round"
    )


def run(arguments: argparse.Namespace) -> int:
    if not 2 <= arguments.rounds <= MOST_ROUNDS:
        raise CommandError(f"--rounds must be from 2 to {MOST_ROUNDS:,}, not {arguments.rounds}.")
    if not 1 <= arguments.workers <= MOST_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}, not {arguments.workers}.")
    rules = read_rules(arguments)
    if arguments.penetration is None:
        rules = replace(rules, penetration=0)
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed

    analysis = analyse_here(rules)
    samples = simulate(rules, analysis, arguments.rounds, seed, arguments.workers)
    try:
        sample = _follow(samples, arguments.rounds)
    except BrokenExecutor as error:
        raise CommandError("A worker process died, so the run is incomplete.") from error
    report = _as_json if arguments.json else _as_text
    print(report(rules, seed, sample, analysis.house_edge_pct))
    return 0


def _follow(samples: Iterator[Sample], rounds: int) -> Sample:
    sample, console = Sample(), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, refresh_per_second=2) as progress:
        task = progress.add_task("Playing", total=rounds)
        for sample in samples:
            progress.update(task, completed=sample.rounds)
            if not console.is_terminal and sample.rounds % LOGGED_ROUNDS == 0:
                console.print(progress)  # a file cannot show a moving bar, so print lines
    return sample


def _as_json(rules: Rules, seed: int, sample: Sample, exact: float) -> str:
    edge, margin = sample.house_edge_pct, sample.margin_pct
    return json.dumps(
        {
            "rounds": sample.rounds,
            "seed": seed,
            "measured_edge_pct": round(edge, 5),
            "interval_pct": [round(edge - margin, 5), round(edge + margin, 5)],
            "house_edge_pct": round(exact, 5),
            "cut_card_pct": round(cut_card_effect(rules), 3),
        }
    )


def _as_text(rules: Rules, seed: int, sample: Sample, exact: float) -> str:
    edge, margin, cut_card = sample.house_edge_pct, sample.margin_pct, cut_card_effect(rules)
    dealing = f"dealt to a cut card at {rules.penetration:.0%}" if cut_card else "from fresh shoes"
    lines = [
        words.summary(rules),
        f"{sample.rounds:,} rounds {dealing}, seed {seed}.",
        "",
        f"Measured edge  {edge:.3f}% ± {margin:.3f}"
        f" ({CONFIDENCE:.0%} confidence interval: {edge - margin:.3f}% to {edge + margin:.3f}%)",
        f"Exact edge     {exact:.3f}%",
    ]
    if cut_card:
        lines[-1] += f" from a fresh shoe; the cut card adds about {cut_card:.2f} points"
    expected = "That sum" if cut_card else "The exact edge"
    if abs(exact + cut_card - edge) <= margin:
        return "\n".join([*lines, f"{expected} is inside the interval."])
    by_chance = f"as it is by chance in 1 run of {1 / (1 - CONFIDENCE):.0f}"
    return "\n".join([*lines, f"{expected} is outside the interval, {by_chance}."])
