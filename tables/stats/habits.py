"""The mistakes that have cost a player most."""

from collections import defaultdict
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.breakdown import to_tenths
from tables.engine.blackjack.words import action_words
from tables.engine.text import OneOf, Text, counted_chips, msg, nmsg
from tables.stats.models import Habit

COSTLIEST = 5


class ListedHabit(NamedTuple):
    name: Text
    times: int
    cost: int
    better: tuple[Text, ...]
    slug: str

    @property
    def toll(self) -> Text:
        cost = counted_chips(self.cost) if self.cost else msg("under 0.1 chips")
        if self.times == 1:
            # Translators: A mistake was made once, and cost this much, such as "2.5 chips".
            return msg("Once, cost %(chips)s", chips=cost)
        # Translators: How often a mistake was made, and its cost in all, such as "2.5 chips".
        return nmsg(
            "%(count)s time, cost %(chips)s",
            "%(count)s times, cost %(chips)s",
            self.times,
            chips=cost,
        )

    @property
    def advice(self) -> Text:
        # Translators: What to do in place of a mistake, such as "Better: Double or Hit".
        return msg("Better: %(actions)s", actions=OneOf(self.better))


def costliest_habits(player: int) -> list[ListedHabit]:
    """One for each wrong action in a cell of the chart.

    The cell's right play can vary, with the table's rules or with whether a double was allowed,
    and each is stored apart.
    """
    by_name: dict[Text, list[Habit]] = defaultdict(list)
    for habit in Habit.objects.filter(player=player).order_by("-cost"):
        by_name[habit.words].append(habit)
    listed = [
        ListedHabit(
            name,
            sum(habit.times for habit in habits),
            to_tenths(sum(habit.cost for habit in habits)),
            tuple(dict.fromkeys(map(_better_action, habits))),
            habits[0].slug,
        )
        for name, habits in by_name.items()
    ]
    return sorted(listed, key=lambda habit: -habit.cost)[:COSTLIEST]


def _better_action(habit: Habit) -> Text:
    return action_words(Action(habit.better), legal=[Action(habit.chosen)])
