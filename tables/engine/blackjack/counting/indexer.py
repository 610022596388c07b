"""Works out every system's indices from a table's rules. See docs/developers/odds.md."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.effects import CARD, Effects, StartingHand
from tables.engine.blackjack.counting.indices import (
    ANY_HAND,
    CellIndices,
    EverySystem,
    Index,
    Indices,
    Option,
    Trend,
    cell_name,
)
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.chart import UPCARDS, ChartRow, HandKind
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.odds.draws import Floats
from tables.engine.blackjack.odds.holdings import ACE
from tables.engine.blackjack.rules import Rules

# A player asks of each in turn whether it beats all that come after it.
ORDER = (
    *(Action.INSURE, Action.SURRENDER, Action.DECLINE),
    *(Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT),
)
# How far from 0 to look, in standard deviations of a card's tag: a true count of 10 in Hi-Lo.
REACH = 11.5
_SPAN = np.linspace(-REACH, REACH, 2301)


class _Decision(NamedTuple):
    chance: float
    actions: tuple[Action, ...]
    curves: Floats
    best: Action  # from a fresh shoe
    cards: int


class _Spot(NamedTuple):
    row: ChartRow
    upcard: int
    is_offer: bool


def find_indices(rules: Rules, systems: Collection[System] = SYSTEMS.values()) -> EverySystem:
    """This takes a few seconds, or half that for one system, so cache the result."""
    effects = Effects(rules, np.array([system.tags for system in systems], dtype=float))
    decisions: dict[_Spot, list[_Decision]] = defaultdict(list)
    for upcard in UPCARDS:
        for holding in effects.holdings(upcard):
            for spot, decision in _decisions(effects, holding, upcard):
                decisions[spot].append(decision)
    return {
        system.key: _Indexer(effects, number, system).indices(decisions)
        for number, system in enumerate(systems)
    }


def _decisions(
    effects: Effects, holding: StartingHand, upcard: int
) -> list[tuple[_Spot, _Decision]]:
    fresh, cards = effects.fresh, holding.cards
    turn = advise(fresh, cards, CARD[upcard])
    row = ChartRow.of(fresh.rules, cards, turn.values)
    if row.kind is not HandKind.PAIR and not fresh.chart.codes(row):
        return []
    spots = {_Spot(row, upcard, False): [*turn.values]}
    if row.kind is HandKind.PAIR and turn.best is not Action.SPLIT:
        unsplit: list[Action] = [action for action in turn.values if action is not Action.SPLIT]
        if fresh.chart.codes(total := ChartRow.of(fresh.rules, cards, unsplit)):
            spots[_Spot(total, upcard, False)] = unsplit
    if len(cards) == 2 and upcard in fresh.chart.before_peek:
        spots |= {s._replace(is_offer=True): [Action.SURRENDER, Action.DECLINE] for s in spots}
    if len(cards) == 2 and upcard == ACE:
        spots[_Spot(ANY_HAND, upcard, True)] = [Action.INSURE, Action.DECLINE]

    found = []
    for spot, legal in spots.items():
        actions = tuple(sorted(legal, key=ORDER.index))
        played = 1 if spot.is_offer else 1 - fresh.upcards[upcard].dealer.natural
        curves = effects.curves(holding, upcard, actions)
        found.append(
            (spot, _Decision(holding.chance * played, actions, curves, turn.best, len(cards)))
        )
    return found


class _Indexer:
    def __init__(self, effects: Effects, number: int, system: System) -> None:
        self._effects, self._number, self._system = effects, number, system
        self._fresh = effects.fresh
        self._covariance = np.cov(system.tags, effects.on_edge, fweights=effects.shoe, bias=True)
        self._points_per_count = -float(effects.edge_slopes()[number])
        deviation = self._covariance[0, 0] ** 0.5
        self._span = _SPAN * deviation

    def indices(self, decisions: dict[_Spot, list[_Decision]]) -> Indices:
        cells = {spot: self._cell(spot, found) for spot, found in decisions.items()}
        turns, offers = (
            {cell_name(*spot[:2]): cell for spot, cell in cells.items() if spot.is_offer is offer}
            for offer in (False, True)
        )
        correlation = -self._covariance[0, 1] / np.diag(self._covariance).prod() ** 0.5
        return Indices(
            system_key=self._system.key,
            house_edge_pct=self._fresh.house_edge_pct,
            points_per_count=self._points_per_count,
            betting_correlation=float(correlation),
            reach=float(self._span[-1]),
            turns=turns,
            offers=offers,
        )

    def _cell(self, spot: _Spot, decisions: list[_Decision]) -> CellIndices:
        dealt = [each for each in decisions if each.cards == 2] or decisions
        actions = dealt[0].actions
        # Hitting or standing is decided on any number of cards, once nothing else is chosen.
        kept = [each for each in decisions if each.best in (Action.HIT, Action.STAND)] or dealt
        asked = [
            self._option(spot, actions[at:], kept if action is Action.STAND else dealt)
            for at, action in enumerate(actions)
            if self._is_asked(spot, action)
        ]
        options = [option for option in asked if option]
        if spot.row.kind is HandKind.PAIR and not spot.is_offer:
            # The rest is as for its total, and so is all of it if the pair is never split.
            splits = [at for at, option in enumerate(options) if option[0] is Action.SPLIT]
            options = options[: splits[0] + 1] if splits else []
        curves = zip(actions, self._mean(dealt, actions).tolist(), strict=True)
        return CellIndices(tuple(options), {action: Trend(*curve[1:]) for action, curve in curves})

    def _is_asked(self, spot: _Spot, action: Action) -> bool:
        settled = not spot.is_offer and spot.upcard in self._fresh.chart.before_peek
        return not (settled and action is Action.SURRENDER)

    def _option(
        self, spot: _Spot, actions: Sequence[Action], decisions: list[_Decision]
    ) -> Option | None:
        """When the first of these actions beats the others, if it ever does."""
        action, *others = actions
        if not others:
            return action, None
        curves = self._mean(decisions, actions)
        values = polyval(self._span, curves.T)
        wins = values[0] > values[1:].max(axis=0)
        if wins.all() or not wins.any():
            return (action, None) if wins.all() else None

        # A bent line may cross back, far out where it is least to be trusted.
        at = min(np.flatnonzero(np.diff(wins)), key=lambda at: abs(self._span[at]))
        rival = 1 + int(values[1:, at].argmax())
        upper, lower = (rival, 0) if wins[at] else (0, rival)
        usual = action if action in self._chart_plays(spot) else actions[rival]
        count = self._index_of(float(self._span[at]))
        gain = (curves[upper] - curves[lower]) * sum(each.chance for each in decisions)
        index = Index(
            spot.row, spot.upcard, count, actions[upper], actions[lower], usual, (*gain.tolist(),)
        )
        return action, index

    def _mean(self, decisions: list[_Decision], actions: Sequence[Action]) -> Floats:
        """These actions' curves, averaged over the hands by their chances."""
        curves = [
            each.curves[self._number, [each.actions.index(action) for action in actions]]
            for each in decisions
        ]
        mean: Floats = np.average(curves, axis=0, weights=[each.chance for each in decisions])
        return mean

    def _chart_plays(self, spot: _Spot) -> tuple[Action, ...]:
        chart = self._fresh.chart
        if spot.is_offer:
            return chart.answers(spot.row, spot.upcard)
        return chart.plays(self._fresh.rules, spot.row, spot.upcard)

    def _index_of(self, true_count: float) -> int:
        """A running count means less early in a shoe and more late. Its index is for halfway."""
        if self._system.balanced:
            return round(true_count)
        return ceil(self._system.playing_halfway(true_count, self._fresh.rules.decks))
