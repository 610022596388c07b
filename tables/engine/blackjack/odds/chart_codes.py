"""The codes in a strategy chart's cells, and which one a hand's values call for."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import product
from math import inf

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.rule_values import Surrender
from tables.engine.blackjack.rules import Rules


class ChartCode(StrEnum):
    """The usual notation: one chart serves with or without surrender and double after split."""

    HIT = "H"
    STAND = "S"
    SPLIT = "P"
    DOUBLE_OR_HIT = "Dh"
    DOUBLE_OR_STAND = "Ds"
    SURRENDER_OR_HIT = "Rh"
    SURRENDER_OR_STAND = "Rs"
    SURRENDER_OR_SPLIT = "Rp"
    # These depend on doubling after a split, and no resolved chart has them.
    SPLIT_OR_HIT = "Ph"
    SPLIT_OR_DOUBLE = "Pd"
    SPLIT_OR_STAND = "Ps"
    SPLIT_OR_SURRENDER = "Rpn"

    @property
    def action(self) -> Action:
        """The first choice of a resolved code."""
        return _ACTIONS[self[0]]

    @property
    def actions(self) -> tuple[Action, ...]:
        """The first choice of a resolved code, and then its "or else"."""
        return tuple([_ACTIONS[letter] for letter in self.upper()])

    def resolved(self, rules: Rules) -> "ChartCode":
        """The code without the choices that this table does not offer."""
        return _resolve(self, rules.double_after_split, rules.surrender is not Surrender.NONE)


_ACTIONS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}
_WITHOUT_DOUBLE_AFTER_SPLIT = {
    ChartCode.SPLIT_OR_HIT: ChartCode.HIT,
    ChartCode.SPLIT_OR_DOUBLE: ChartCode.DOUBLE_OR_HIT,
    ChartCode.SPLIT_OR_STAND: ChartCode.STAND,
    ChartCode.SPLIT_OR_SURRENDER: ChartCode.SURRENDER_OR_SPLIT,
}
_WITHOUT_SURRENDER = {
    ChartCode.SURRENDER_OR_HIT: ChartCode.HIT,
    ChartCode.SURRENDER_OR_STAND: ChartCode.STAND,
    ChartCode.SURRENDER_OR_SPLIT: ChartCode.SPLIT,
}
_WITH_SURRENDER = {plain: code for code, plain in _WITHOUT_SURRENDER.items()}


def _resolve(code: ChartCode, double_after_split: bool, surrender: bool) -> ChartCode:
    if code in _WITHOUT_DOUBLE_AFTER_SPLIT:
        code = ChartCode.SPLIT if double_after_split else _WITHOUT_DOUBLE_AFTER_SPLIT[code]
    return code if surrender else _WITHOUT_SURRENDER.get(code, code)


def choose_code(
    rules: Rules, values: Mapping[Action, float], split: Mapping[bool, float] | None = None
) -> ChartCode:
    """The code for a hand's values. `split` is a pair's, with and without doubling after it.

    No code may be right under all four mixes of surrender and double after split. Of the codes that
    are right at this table, it takes the one that is right under most of them.
    """
    best = {
        (doubling, surrender): _best_code(values, split[doubling] if split else None, surrender)
        for doubling, surrender in product((True, False), repeat=2)
    }
    here = best[rules.double_after_split, rules.surrender is not Surrender.NONE]
    return max(
        (code for code in ChartCode if code.resolved(rules) is here),
        key=lambda code: sum(_resolve(code, *table) is right for table, right in best.items()),
    )


def _best_code(values: Mapping[Action, float], split: float | None, surrender: bool) -> ChartCode:
    hits = values[Action.HIT] > values[Action.STAND]
    choices = (
        {ChartCode.HIT: values[Action.HIT]} if hits else {ChartCode.STAND: values[Action.STAND]}
    )
    if Action.DOUBLE in values:
        choices[ChartCode.DOUBLE_OR_HIT if hits else ChartCode.DOUBLE_OR_STAND] = values[
            Action.DOUBLE
        ]
    if split is not None:
        choices[ChartCode.SPLIT] = split
    code = max(choices, key=choices.__getitem__)
    if surrender and values.get(Action.SURRENDER, -inf) > choices[code]:
        return _WITH_SURRENDER[code]
    return code
