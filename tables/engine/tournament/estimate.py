"""Roughly how long a tournament lasts. The tests compare it with simulated ones of many shapes."""

from math import ceil, erf, log, sqrt
from typing import NamedTuple

from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.table.assignments import BEFORE_THE_FINAL_MS
from tables.engine.table.scoresheet import LEFT_BY_KNOCK_OUTS, StageFormat
from tables.engine.table.state import Pace
from tables.engine.tournament.seating import table_count
from tables.engine.tournament.state import Format

MOVE_SECONDS = 3  # what a person is taken to need for each bet and decision
DECISIONS_A_ROUND = 1.28


class _Seconds(NamedTuple):
    """Of one round."""

    dealer: float
    seat: float  # for its cards
    bots_move: float


# What a round takes extra when it stops for the dealer.
_SHOWDOWN_SECONDS = {Pace.NORMAL: 10, Pace.FAST: 11, Pace.INSTANT: 2}

_PACES = {
    Pace.NORMAL: _Seconds(dealer=4.9, seat=0.65, bots_move=0.95),
    Pace.FAST: _Seconds(dealer=2.1, seat=0.21, bots_move=0.31),
    Pace.INSTANT: _Seconds(dealer=0.4, seat=0, bots_move=0),
}


def seconds(entrants: int, plan: Format, rules: Rules, pace: Pace, bots: int = 0) -> int:
    """`entrants` includes the bots."""
    people, tables = entrants - bots, table_count(entrants)
    size = ceil(entrants / tables)
    # Qualifying waits for its slowest table, which the draw gave more than its share of people.
    most_people = min(size, people, people / tables + sqrt(log(tables)))
    qualifying, *later = plan.stages(entrants)
    total = _stage(qualifying, most_people, size, rules, pace)
    total *= 1 + 0.035 * log(tables)
    if plan.minutes:
        total = min(total, plan.minutes * 60 + total / plan.rounds / 2)
    for stage in later:
        size = plan.finalists(entrants)
        total += BEFORE_THE_FINAL_MS / 1000
        total += _stage(stage, size * people / entrants, size, rules, pace)
        total += _knocked_out(stage, stage.rounds, size) * _SHOWDOWN_SECONDS[pace]
    return round(total + _SHOWDOWN_SECONDS[pace])


def _stage(stage: StageFormat, people: float, size: int, rules: Rules, pace: Pace) -> float:
    takes = _PACES[Pace.FAST if pace is Pace.INSTANT and people > 1 else pace]
    thinking = people * MOVE_SECONDS + (size - people) * takes.bots_move
    shared, by_seats = takes.dealer, size * takes.seat + thinking * DECISIONS_A_ROUND
    if stage.final:
        by_seats += thinking
    else:
        shared += MOVE_SECONDS if people else takes.bots_move
    total, variance, still_in = 0.0, 0.0, 1.0
    for played, minimum in enumerate(stage.minimums(rules)):
        # A random walk, in steps of a twentieth of the stack if the limits allow.
        if variance:
            spare = max(stage.chips - minimum, minimum / 2)
            still_in = min(still_in, erf(spare / sqrt(2 * variance)))
        variance += (1.15 * min(max(stage.chips / 20, minimum), rules.max_bet * CHIP)) ** 2
        total += shared + by_seats * min(still_in, 1 - _knocked_out(stage, played, size) / size)
    return total


def _knocked_out(stage: StageFormat, played: int, size: int) -> int:
    due = sum(map(stage.knocks_out_after, range(1, played + 1)))
    return min(due, max(size - LEFT_BY_KNOCK_OUTS, 0))
