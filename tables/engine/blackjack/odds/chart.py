"""The strategy chart: one code for each total or pair against each upcard."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card

# The order of a printed chart's columns and of its pair rows, in points: the ace comes last.
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
HARD_TOTALS = range(5, 21)
SOFT_TOTALS = range(13, 21)


Rows = dict[int, tuple[ChartCode, ...]]


class HandKind(StrEnum):
    """The section of the chart that a hand is looked up in."""

    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    ANY = "any"  # insurance is declined whatever is held


class ChartRow(NamedTuple):
    kind: HandKind
    total: int  # for a pair, the points of one card

    @classmethod
    def of(cls, rules: Rules, cards: Sequence[Card], legal: Collection[Action]) -> "ChartRow":
        """A pair that cannot be split is played by its total."""
        splits = Action.SPLIT in legal
        if Action.DECLINE in legal:
            if Action.SURRENDER not in legal:
                return cls(HandKind.ANY, 0)
            splits = rules.max_hands > 1 and POINTS[cards[0]] == POINTS[cards[1]]
        if splits:
            return cls(HandKind.PAIR, POINTS[cards[0]])
        total, soft, _ = score(cards)
        return cls(HandKind.SOFT if soft else HandKind.HARD, total)


class Chart(Struct, frozen=True):
    """Rows of codes, one per upcard in the order of `UPCARDS`. Pairs are keyed by points."""

    hard: Rows
    soft: Rows
    pairs: Rows
    by_cards: dict[int, "Chart"] = {}  # with a Charlie: hit or stand on three cards, and so on
    before_peek: dict[int, tuple[ChartRow, ...]] = {}  # what to surrender early, by upcard

    def resolved(self, rules: Rules) -> "Chart":
        """The chart as a player at this table should read it."""

        def resolve(rows: Rows) -> Rows:
            return {hand: tuple(code.resolved(rules) for code in row) for hand, row in rows.items()}

        return replace(
            self, hard=resolve(self.hard), soft=resolve(self.soft), pairs=resolve(self.pairs)
        )

    def play(
        self, rules: Rules, cards: Sequence[Card], upcard: Card, legal: Collection[Action]
    ) -> Action | None:
        """The first legal action in a hand's cell, if it has one."""
        row = ChartRow.of(rules, cards, legal)
        if Action.DECLINE in legal:
            plays = self.answers(row, POINTS[upcard])
        else:
            plays = self.plays(rules, row, POINTS[upcard], len(cards))
        return next((action for action in plays if action in legal), None)

    def plays(
        self, rules: Rules, row: ChartRow, upcard: int, card_count: int = 2
    ) -> tuple[Action, ...]:
        """What one cell says, first choice first. There is no row for hard 4, soft 12 or 21."""
        codes = self.by_cards.get(card_count, self).codes(row)
        return codes[UPCARDS.index(upcard)].resolved(rules).actions if codes else ()

    def answers(self, row: ChartRow, upcard: int) -> tuple[Action, ...]:
        """What to say to the offer of insurance or early surrender."""
        if row in self.before_peek.get(upcard, ()):
            return (Action.SURRENDER,)
        return (Action.DECLINE,) if row.kind is HandKind.ANY or self.codes(row) else ()

    def codes(self, row: ChartRow) -> tuple[ChartCode, ...]:
        if row.kind is HandKind.HARD:
            return self.hard.get(row.total, ())
        return (self.soft if row.kind is HandKind.SOFT else self.pairs).get(row.total, ())
