"""Roughly how long a tournament lasts. The tests compare it with simulated ones of many shapes."""

from math import ceil, erf, log, sqrt
from typing import NamedTuple

from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.table.assignments import BEFORE_THE_FINAL_MS
from tables.engine.table.scoresheet import LEFT_BY_KNOCK_OUTS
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
    total = _stage(plan.rounds, most_people, size, plan, rules, pace, in_turn=False)
    total *= 1 + 0.035 * log(tables)
    if plan.minutes:
        total = min(total, plan.minutes * 60 + total / plan.rounds / 2)
    for stage in plan.stages(entrants)[1:]:
        size, finalists = plan.final_seats, plan.final_seats * people / entrants
        total += BEFORE_THE_FINAL_MS / 1000
        total += _stage(stage.rounds, finalists, size, plan, rules, pace, in_turn=stage.final)
    last = plan.stages(entrants)[-1]
    if last.final or tables == 1:
        knock_outs = sum(map(last.knocks_out_after, range(1, last.rounds)))
        knock_outs = min(knock_outs, max(plan.final_seats - LEFT_BY_KNOCK_OUTS, 0))
        total += (1 + knock_outs) * _SHOWDOWN_SECONDS[pace]
    return round(total)


def _stage(
    rounds: int, people: float, size: int, plan: Format, rules: Rules, pace: Pace, in_turn: bool
) -> float:
    takes = _PACES[Pace.FAST if pace is Pace.INSTANT and people > 1 else pace]
    thinking = people * MOVE_SECONDS + (size - people) * takes.bots_move
    shared, by_seats = takes.dealer, size * takes.seat + thinking * DECISIONS_A_ROUND
    if in_turn:
        by_seats += thinking
    else:
        shared += MOVE_SECONDS if people else takes.bots_move
    return sum(shared + by_seats * _share_still_in(n, plan, rules) for n in range(rounds))


def _share_still_in(rounds: int, plan: Format, rules: Rules) -> float:
    """By a random walk, in steps of a twentieth of the stack if the limits allow."""
    bet = min(max(plan.chips / 20, rules.min_bet * CHIP), rules.max_bet * CHIP)
    return erf(plan.chips / (1.15 * bet * sqrt(2 * rounds))) if rounds else 1
