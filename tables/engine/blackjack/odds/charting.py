"""Makes the strategy chart. A cell is the best action over its hands, weighted by their chances."""

from collections.abc import Mapping, Sequence
from math import factorial

import numpy as np

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.legal import surrenders_before_peek
from tables.engine.blackjack.odds.chart import (
    HARD_TOTALS,
    SOFT_TOTALS,
    UPCARDS,
    Chart,
    ChartRow,
    HandKind,
    Rows,
)
from tables.engine.blackjack.odds.chart_codes import ChartCode, choose_code
from tables.engine.blackjack.odds.draws import Counts, Floats
from tables.engine.blackjack.odds.hands import CARDS, SIZE, SOFT, TOTAL, Hands
from tables.engine.blackjack.odds.holdings import ACE, TEN, pair_row
from tables.engine.blackjack.odds.splits import Split
from tables.engine.blackjack.rules import Rules

_ROWS = [
    *(ChartRow(HandKind.HARD, total) for total in HARD_TOTALS),
    *(ChartRow(HandKind.SOFT, total) for total in SOFT_TOTALS),
    *(ChartRow(HandKind.PAIR, points) for points in UPCARDS),
]
_SOFT_21 = ChartRow(HandKind.SOFT, 21)
_FACTORIALS = np.array([float(factorial(count)) for count in range(SIZE.max() + 1)])
_ORDERS = _FACTORIALS[SIZE] / _FACTORIALS[CARDS].prod(axis=1)


class Column:
    """The chart's plays against one upcard."""

    def __init__(self, hands: Hands, splits: Mapping[int, Split]) -> None:
        self.upcard = hands.dealer.upcard
        self._hands, self._splits = hands, splits
        self._chances = _ORDERS * hands.in_order

    def on_turn(self, row: ChartRow) -> ChartCode:
        """After a peek there is no natural left for an early surrender to escape."""
        rules = self._hands.rules
        return self._code(row, early=rules.surrender.is_early and not surrenders_before_peek(rules))

    def gives_up_before_peek(self, row: ChartRow) -> bool:
        return self._code(row, early=True).resolved(self._hands.rules).action is Action.SURRENDER

    def with_cards(self, row: ChartRow, count: int) -> ChartCode:
        """Whether to hit a total of this many cards."""
        held = _holdings(row, count)
        gain = self._chances[held] @ (self._hands.hit[held] - self._hands.stand[held])
        if not self._chances[held].any() and count > 2:  # the upcard was one of the cards needed
            return self.with_cards(row, count - 1)
        return ChartCode.HIT if gain > 0 else ChartCode.STAND

    def _code(self, row: ChartRow, early: bool) -> ChartCode:
        hands, rules = self._hands, self._hands.rules
        held = _holdings(row, 2)
        tables: dict[Action, Floats] = {Action.STAND: hands.stand, Action.HIT: hands.hit}
        if hands.may_double[held].all():
            tables[Action.DOUBLE] = hands.double
        # Surrender is charted even where there is none, since the notation covers both.
        if rules.surrender.allows(self.upcard) or not rules.surrender.is_early:
            tables[Action.SURRENDER] = hands.early_surrender if early else hands.late_surrender
        is_pair = row.kind is HandKind.PAIR
        weights = np.ones(1) if is_pair else self._chances[held]
        values = {action: float(weights @ table[held]) for action, table in tables.items()}
        if is_pair and (split := self._splits.get(row.total)):
            splits = {das: split.value(das, rules.max_hands) for das in (True, False)}
            return choose_code(rules, values, splits)
        return choose_code(rules, values)


def make_chart(rules: Rules, columns: Sequence[Column]) -> Chart:
    main = _sections({row: tuple(column.on_turn(row) for column in columns) for row in _ROWS})
    by_cards = {
        count: Chart(*_sections(_with_cards(rules, columns, count)))
        for count in range(3, rules.charlie)
    }
    before_peek = {
        column.upcard: tuple(filter(column.gives_up_before_peek, _ROWS))
        for column in columns
        if surrenders_before_peek(rules)
        and column.upcard in (ACE, TEN)
        and rules.surrender.allows(column.upcard)
    }
    return Chart(*main, by_cards, before_peek)


def _with_cards(
    rules: Rules, columns: Sequence[Column], count: int
) -> dict[ChartRow, tuple[ChartCode, ...]]:
    rows = [row for row in _ROWS if row.kind is not HandKind.PAIR and len(_holdings(row, count))]
    if count == rules.charlie - 1:
        rows.append(_SOFT_21)
    return {row: tuple(column.with_cards(row, count) for column in columns) for row in rows}


def _sections(codes: Mapping[ChartRow, tuple[ChartCode, ...]]) -> tuple[Rows, Rows, Rows]:
    hard, soft, pairs = (
        {row.total: cells for row, cells in codes.items() if row.kind is kind}
        for kind in (HandKind.HARD, HandKind.SOFT, HandKind.PAIR)
    )
    return hard, soft, pairs


def _holdings(row: ChartRow, count: int) -> Counts:
    if row.kind is HandKind.PAIR:
        return np.array([pair_row(row.total)])
    soft = row.kind is HandKind.SOFT
    return np.flatnonzero((count == SIZE) & (row.total == TOTAL) & (soft == SOFT))
