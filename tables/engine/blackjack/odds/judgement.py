"""Whether a choice is a mistake. The coach, the stats and the drills all use a `Judgement`.

The chart goes by a hand's total, and the exact cards sometimes favour another action. A mistake is
a choice that does worse than the chart's. What the exact cards would gain besides is a fine point.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import ChartRow
from tables.engine.blackjack.odds.coach import Advice, NoAdvice, advise
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import Card
from tables.engine.text import Text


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


class Departure(NamedTuple):
    """A counter's index that overrules the strategy chart."""

    system_key: str
    index_key: str
    words: Text  # such as "stand at 0 or more"


class Judgement(NamedTuple):
    advice: Advice
    row: ChartRow
    chart: Action  # the chart's play, or the best one where the chart offers none that is legal
    departure: Departure | None = None  # if there is one, `chart` is the play that it calls for

    def cost(self, chosen: Action) -> Cost:
        whole = self.advice.cost(chosen)
        fine_point = min(whole, self.advice.cost(self.chart))
        return Cost(whole - fine_point, fine_point)

    def value_at(self, stake: int, action: Action) -> int:
        return round(self.advice.values[action] * stake)

    def cost_at(self, stake: int, chosen: Action) -> int:
        """What a mistake gives up against the chart's play, or a fine point against the best.

        It is the difference between two rounded values, so it matches the figures on the buttons.
        """
        better = self.chart if self.cost(chosen).mistake else self.advice.best
        return self.value_at(stake, better) - self.value_at(stake, chosen)


Judgements = dict[int, Judgement]  # by the decision's place in its round


def judge(
    analysis: Analysis,
    cards: Sequence[Card],
    upcard: Card,
    legal: Collection[Action] | None = None,
    hands: int = 1,
) -> Judgement:
    """Takes the same arguments as `advise`, and raises `NoAdvice` when that does."""
    advice = advise(analysis, cards, upcard, legal, hands)
    chart = analysis.chart.play(analysis.rules, cards, upcard, advice.values)
    return Judgement(
        advice, ChartRow.of(analysis.rules, cards, advice.values), chart or advice.best
    )


def judge_round(analysis: Analysis, record: RoundRecord) -> Judgements:
    """Leaves out any decision that there is no advice for."""
    found = {}
    for place, decision in enumerate(record.decisions):
        upcard = record.result.dealer[0]
        with suppress(NoAdvice):
            found[place] = judge(
                analysis, decision.cards, upcard, decision.legal, decision.hand_count
            )
    return found
