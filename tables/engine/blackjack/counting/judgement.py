"""Whether a choice is a mistake for someone who counts. The indices take the chart's place."""

from collections.abc import Collection, Sequence

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.indices import ANY_HAND, CellIndices, Indices, cell_name
from tables.engine.blackjack.counting.shown import unseen_at_decisions
from tables.engine.blackjack.counting.systems import Count
from tables.engine.blackjack.counting.words import rule
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import ChartRow
from tables.engine.blackjack.odds.coach import Advice
from tables.engine.blackjack.odds.judgement import (
    Departure,
    Judgement,
    Judgements,
    judge,
    judge_round,
)
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card


def judge_by_count(
    analysis: Analysis,
    indices: Indices,
    count: Count,
    cards: Sequence[Card],
    upcard: Card,
    legal: Collection[Action] | None = None,
    hands: int = 1,
) -> Judgement:
    """As `judge`, with the values moved to this count, and any index that overrules the chart.

    An index is rounded, so close to it another action may be worth a shade more. That one is given
    the same value, and is no mistake. Nor is it one to follow a running count's index at a depth
    where it does not hold, but there the chart's play is advised.
    """
    usual = judge(analysis, cards, upcard, legal, hands)
    legal, system = usual.advice.values, indices.system
    cells = cells_for(analysis.rules, indices, cards, upcard, legal)
    if not cells:
        return usual

    play = play_at(cells, count.playing, legal)
    if play not in legal:  # no count calls for anything that is allowed
        return usual

    off_the_top = unseen_after(analysis.rules.decks, [*cards, upcard])
    now, then = (
        min(max(true_count, -indices.reach), indices.reach)
        for true_count in (count.true, system.true_count(off_the_top))
    )
    values = {
        action: value + _gain(cells, action, now) - _gain(cells, action, then)
        for action, value in legal.items()
    }
    # KO starts far below 0, which in mid-shoe would mean a poor shoe, not a fresh one.
    holds = play is play_at(cells, system.playing_halfway(count.true, analysis.rules.decks), legal)
    if not (system.balanced or holds) and values[usual.chart] > values[play]:
        values[play], play = values[usual.chart], usual.chart
    values = {action: min(value, values[play]) for action, value in values.items()}
    overruling = (
        Departure(system.key, index.key, rule(index))
        for cell in cells
        for action, index in cell.options
        if index and action in (play, usual.chart) and play is not usual.chart
        if index.play(count.playing) is not index.usual
    )
    return Judgement(Advice(values, play), usual.row, play, next(overruling, None))


def judge_round_by_count(
    analysis: Analysis, indices: Indices, record: RoundRecord, earlier: Sequence[Card]
) -> Judgements:
    """As `judge_round`, each at the count of its moment. Raises `Refusal` if it does not replay.

    `earlier` is what the shoe's earlier rounds showed.
    """
    shoes, found = list(unseen_at_decisions(record, earlier)), {}
    for place in judge_round(analysis, record):
        decision, count = record.decisions[place], indices.system.count_of(shoes[place])
        hand = decision.cards, record.result.dealer[0], decision.legal, decision.hand_count
        found[place] = judge_by_count(analysis, indices, count, *hand)
    return found


def play_at(cells: list[CellIndices], count: float, legal: Collection[Action]) -> Action:
    plays = [play for cell in cells if (play := cell.play(count, legal))]
    return next((play for play in plays if play is not Action.DECLINE), Action.DECLINE)


def cells_for(
    rules: Rules, indices: Indices, cards: Sequence[Card], upcard: Card, legal: Collection[Action]
) -> list[CellIndices]:
    """Where to look, in order. A pair that is not split goes by its total."""
    if rules.charlie and len(cards) > 2:
        return []
    row = ChartRow.of(rules, cards, legal)
    if Action.DECLINE in legal:
        cells, rows = indices.offers, [row, ANY_HAND]
    else:
        cells, rows = indices.turns, [row, ChartRow.of(rules, cards, ())]
    names = dict.fromkeys(cell_name(row, POINTS[upcard]) for row in rows)
    return [cells[name] for name in names if name in cells]


def _gain(cells: list[CellIndices], action: Action, true_count: float) -> float:
    if action is Action.INSURE:  # on top of playing the hand
        return cells[-1].trends[action].at(true_count) + _gain(cells, Action.DECLINE, true_count)
    trend = cells[0].trends.get(action)
    return trend.at(true_count) if trend else 0.0
