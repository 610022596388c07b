"""How often real play lands inside the range that the room says chance allows."""

from collections.abc import Sequence
from itertools import islice

from benchmarks.bench import Bench, Figures
from benchmarks.dealt import deal_rounds
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.odds.breakdown import break_down
from tables.engine.blackjack.odds.grades import Tally, grade_round
from tables.engine.blackjack.presets import PRESETS
from tables.engine.blackjack.rules import Rules

ROUNDS = 40_000
ROUNDS_PER_STRETCH = 40  # rounds that are judged together

TABLES = {
    "alone": (Rules(), [10], 0.0),
    "full": (Rules(), [10] * 7, 0.0),
    "careless": (PRESETS["European"], [5, 10, 25, 100], 0.3),
    "side_bets": (
        Rules.parse({"perfect_pairs": True, "twenty_one_plus_three": True}),
        [5] * 3,
        0.1,
    ),
}


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    figures = {}
    for name, (rules, bets, slips) in TABLES.items():
        analysis = analyse(rules)
        records = islice(deal_rounds(rules, analysis, bets, slips), ROUNDS)
        tallies = [grade_round(record, analysis).tally for record in records]
        figures[f"chance_{name}_covered_pct"] = 100 * share_covered(tallies, ROUNDS_PER_STRETCH)
    return figures


def share_covered(tallies: Sequence[Tally], stretch: int) -> float:
    stretches = [tallies[start : start + stretch] for start in range(0, len(tallies), stretch)]
    return sum(map(_within_chance, stretches)) / len(stretches)


def _within_chance(tallies: Sequence[Tally]) -> bool:
    total = Tally._make(map(sum, zip(*tallies, strict=True)))
    parts = break_down(
        total.net, total.expected, total.mistakes, total.lapses, total.variance, total.fine_points
    )
    return parts.within_chance
