"""Whether a choice is a mistake. The coach and the stats both ask here, so that they agree.

The chart goes by a hand's total, and the exact cards sometimes favour another action. A mistake is
a choice that does worse than the chart's. What the exact cards would gain besides is a fine point.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import ChartRow
from tables.engine.blackjack.odds.coach import Advice, advise
from tables.engine.cards import Card


class Verdict(StrEnum):
    BEST = "best"
    FINE_POINT = "fine_point"
    MISTAKE = "mistake"


class Cost(NamedTuple):
    """What a choice gives up against the best action, in two parts, in units of the hand's bet."""

    mistake: float
    fine_point: float

    @property
    def verdict(self) -> Verdict:
        if self.mistake > 0:
            return Verdict.MISTAKE
        return Verdict.FINE_POINT if self.fine_point > 0 else Verdict.BEST


class Judgement(NamedTuple):
    advice: Advice
    row: ChartRow
    chart: Action  # the chart's play, or the best one where the chart offers none that is legal

    def cost(self, chosen: Action) -> Cost:
        whole = self.advice.cost(chosen)
        fine_point = min(whole, self.advice.cost(self.chart))
        return Cost(whole - fine_point, fine_point)


def judge(
    analysis: Analysis,
    cards: Sequence[Card],
    upcard: Card,
    legal: Collection[Action] | None = None,
    hands: int = 1,
) -> Judgement:
    """Takes the same arguments as `advise`, and raises `NoAdvice` when that does."""
    advice = advise(analysis, cards, upcard, legal, hands)
    row = ChartRow.of(analysis.rules, cards, advice.values)
    if Action.DECLINE in advice.values:
        plays = analysis.chart.answers(row, POINTS[upcard])
    else:
        plays = analysis.chart.plays(analysis.rules, row, POINTS[upcard], len(cards))
    chart = next((action for action in plays if action in advice.values), advice.best)
    return Judgement(advice, row, chart)
