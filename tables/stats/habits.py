"""The mistakes that have cost a player most."""

from collections import defaultdict
from typing import NamedTuple

from tables.engine.blackjack.odds.breakdown import to_tenths
from tables.stats.models import Habit

COSTLIEST = 5


class ListedHabit(NamedTuple):
    name: str
    times: int
    cost: int
    instead: str  # such as "double or hit"
    slug: str


def costliest_habits(player: int) -> list[ListedHabit]:
    """One for each wrong action in a cell of the chart.

    The cell's right play can vary, with the table's rules or with whether a double was allowed,
    and each is stored apart.
    """
    by_name: dict[str, list[Habit]] = defaultdict(list)
    for habit in Habit.objects.filter(player=player).order_by("-cost"):
        by_name[str(habit)].append(habit)
    listed = [
        ListedHabit(
            name,
            sum(habit.times for habit in habits),
            to_tenths(sum(habit.cost for habit in habits)),
            " or ".join(dict.fromkeys(habit.better for habit in habits)),
            habits[0].slug,
        )
        for name, habits in by_name.items()
    ]
    return sorted(listed, key=lambda habit: -habit.cost)[:COSTLIEST]
