"""How the named formats play: python -m benchmarks.tournament_formats [--tournaments 300]

Each tournament is played by the engine itself, on a simulated clock at three seconds a move.
Twenty-five players, five of each style of betting, play their cards by rule of thumb and take any
rebuy. Classic is what a tournament is when no format is named.
"""

import argparse
import random
from collections.abc import Callable
from itertools import pairwise
from statistics import mean
from typing import Any, NamedTuple

from tables.engine.chips import CHIP
from tables.engine.table.scoresheet import Scorecard
from tables.engine.table.view import SeatView, View
from tables.engine.tournament import estimate
from tables.engine.tournament.named_formats import NAMED_FORMATS
from tests.support.simulated_tournament import SimulatedTournament

ENTRANTS, LAST_ROUNDS = 25, 3


def _late_charge(view: View, seat: SeatView, chance: random.Random) -> int:
    """Little until the last rounds, and then enough to pass the table's leader."""
    assert view.tournament
    most = max(each.stack + (each.bet.total if each.bet else 0) for each in view.seats)
    is_late = view.tournament.rounds - view.tournament.played <= LAST_ROUNDS
    if is_late and most > seat.stack:
        return most - seat.stack + 2 * view.rules.min_bet * CHIP
    return seat.stack * 3 // 100


# What each would like to bet, before the table's limits.
STYLES: dict[str, Callable[[View, SeatView, random.Random], int]] = {
    "minimum": lambda view, seat, chance: 0,
    "steady": lambda view, seat, chance: seat.stack // 20,
    "whim": lambda view, seat, chance: chance.randint(1, 5) * view.rules.min_bet * CHIP,
    "bold": lambda view, seat, chance: chance.randint(1, 5) * 100 * CHIP,
    "late charge": _late_charge,
}


def style_of(player: int) -> str:
    return list(STYLES)[player % len(STYLES)]


def _bet(view: View, seat: SeatView, chance: random.Random) -> int:
    wanted = STYLES[style_of(seat.player)](view, seat, chance) // CHIP
    return min(max(wanted, view.rules.min_bet), view.rules.max_bet, seat.stack // CHIP) * CHIP


class Played(NamedTuple):
    """One tournament. Each field is a column of the report."""

    lead_changes_late: bool  # in the final's last three rounds
    minimum_on_podium: bool  # any of the five who always bet the minimum
    minimum_wins: bool
    smallest_last_bet: float  # in the final's last round, as a share of that player's stack
    out_in_qualifying: int
    rebuys: int
    minutes: float
    estimate: float


def play(settings: dict[str, Any], seed: int) -> Played:
    cup = SimulatedTournament.of(settings, ENTRANTS, seed)
    cup.choose_bet, began = _bet, cup.now
    standings = cup.start().play_out().board().standings
    final = cup.state.stages[-1]
    rounds = final.tables[0].played
    leaders = [_leaders(final.scorecards, n) for n in range(rounds - LAST_ROUNDS, rounds + 1)]
    places = [each.place for each in standings if style_of(each.player) == "minimum"]
    last_round = cup.records(final.tables[0].number)[-1].result.seats
    return Played(
        lead_changes_late=any(before.isdisjoint(after) for before, after in pairwise(leaders)),
        minimum_on_podium=min(places) <= 3,
        minimum_wins=min(places) == 1,
        smallest_last_bet=min(seat.bet / seat.stack_before for seat in last_round),
        out_in_qualifying=sum(not each.finalist and each.status == "out" for each in standings),
        rebuys=sum(each.rebuys for each in standings),
        minutes=(cup.now - began) / 60_000,
        estimate=estimate.seconds(ENTRANTS, cup.state.plan, cup.rules, cup.pace) / 60,
    )


def _leaders(scorecards: dict[int, Scorecard], round_: int) -> set[int]:
    stacks = {p: each.stack_after(round_) for p, each in scorecards.items()}
    return {player for player, stack in stacks.items() if stack == max(stacks.values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=300, help="of each format")
    parser.add_argument("--format", action="append", choices=NAMED_FORMATS, help="default: all")
    parser.add_argument("--change", action="append", default=[], help="such as knock_outs=1")
    parser.add_argument("--seed", type=int, default=0, help="the first tournament's")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.tournaments)
    changes = {name: int(value) for name, value in (each.split("=") for each in arguments.change)}
    print("format   ", *Played._fields)
    for key in arguments.format or NAMED_FORMATS:
        settings = NAMED_FORMATS[key].settings | changes
        played = [play(settings, seed) for seed in seeds]
        columns = zip(Played._fields, zip(*played, strict=True), strict=True)
        print(f"{key:9}", *(f"{mean(column):{len(name)}.3f}" for name, column in columns))


if __name__ == "__main__":
    main()
