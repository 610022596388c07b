"""Roughly how long a tournament lasts."""

from math import ceil

from tables.engine.blackjack.rules import Rules
from tables.engine.table.state import Pace
from tables.engine.tournament.seating import table_count
from tables.engine.tournament.state import Format

MOVE_SECONDS = 3


def seconds(entrants: int, plan: Format, rules: Rules, pace: Pace) -> int:
    largest = ceil(entrants / table_count(entrants))
    total = plan.rounds * (6 + largest * 4)
    if plan.minutes:
        total = min(total, plan.minutes * 60)
    if plan.has_final(entrants):
        total += plan.final_rounds * (3 + plan.final_seats * 7)
    return total
