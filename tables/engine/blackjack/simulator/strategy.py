"""How the simulated player decides."""

from collections.abc import Collection, Sequence
from math import inf
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bots import choose_action
from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.judgement import cells_for, play_at
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.cards import Card

Plays = dict[float, Action]  # each holds from its count up to the next; the first is at -inf


class Strategy(NamedTuple):
    """The chart, overruled by any indices. Only an index insures."""

    analysis: Analysis
    system: System | None = None  # what the player counts by
    indices: Indices | None = None  # that system's
    exact_cards: bool = False  # follow the coach instead, as the exact house edge assumes

    def plays(
        self, cards: Sequence[Card], upcard: Card, legal: Collection[Action], hands: int
    ) -> Plays:
        rules = self.analysis.rules
        charted = (
            None if self.exact_cards else self.analysis.chart.play(rules, cards, upcard, legal)
        )
        usual = charted or self._coached(cards, upcard, legal, hands)
        if not (self.indices and (cells := cells_for(rules, self.indices, cards, upcard, legal))):
            return {-inf: usual}
        changes = {index.count for cell in cells for _, index in cell.options if index}
        found = {count: play_at(cells, count, legal) for count in [-inf, *sorted(changes)]}
        return {count: play if play in legal else usual for count, play in found.items()}

    def _coached(
        self, cards: Sequence[Card], upcard: Card, legal: Collection[Action], hands: int
    ) -> Action:
        try:
            return choose_action(self.analysis, cards, upcard, legal, hands)
        except NoAdvice:  # the shoe cannot deal these cards, so the answer is never used
            return Action.STAND
