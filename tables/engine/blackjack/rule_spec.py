"""What a rule's declaration says about it, and how a value is checked against that."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any

from tables.engine.blackjack.side_pays import InvalidPays, SidePays, read_side_pays
from tables.engine.text import ENGLISH, Language, OneOf, Text, msg
from tables.engine.typed_numbers import InvalidNumber, Unit, read_number, read_whole_number


def problem_with(name: Text | str, problem: Text) -> Text:
    # Translators: a field's label, and then whole sentences about what is wrong with its value.
    return msg("%(label)s: %(problem)s", label=name, problem=problem)


class InvalidRule(ValueError):
    """A rule that does not exist, or a value that it cannot take."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule

    def worded(self, name_of: Callable[[str], Text | str]) -> Text | str:
        """The message, with the rule called what `name_of` calls it, such as its label or flag."""
        return str(self)


class InvalidValue(InvalidRule):
    """A value that a rule cannot take."""

    def __init__(self, rule: str, problem: Text) -> None:
        super().__init__(rule, str(problem_with(rule, problem)))
        self._problem = problem

    def worded(self, name_of: Callable[[str], Text | str]) -> Text:
        return problem_with(name_of(self.rule), self._problem)


class Group(Enum):
    """The headings of a form, in order."""

    STAKES = msg("Stakes and seats")
    # Translators: the box that the cards are dealt from.
    SHOE = msg("The shoe")
    DEALER = msg("The dealer")
    PLAYS = msg("Double, split, surrender, Charlie")
    SIDE_BETS = msg("Side bets")
    # Translators: how quickly the game is played.
    PACE = msg("Pace")


class Shown(Enum):
    """Where players read a rule's words. They are also told whenever the words change."""

    HEADLINE = auto()
    LIMITS = auto()
    DETAILS = auto()
    DETAILS_IF_ON = auto()  # "on" is any value but the default
    CLOCKS = auto()
    ONLY_AS_A_CHANGE = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSpec:
    label: Text
    group: Group
    help: Text
    words: Callable[[Any], Text]  # takes the `Rules`
    shown: Shown
    changes_odds: bool  # of the main bet, for perfect play from a fresh shoe
    range: tuple[float, float] | None = None
    unit: Unit = Unit.NONE
    choices: Mapping[str, Text] = field(default_factory=dict)  # each value as text, with its label
    applies: Callable[[Any], bool] = lambda rules: True  # False where other rules make it moot


def read_value(
    name: str, kind: Any, spec: RuleSpec, value: Any, language: Language = ENGLISH
) -> Any:
    """The value as the rule's own type, from that or from how people write it."""
    if kind is SidePays:
        try:
            return read_side_pays(value, language)
        except InvalidPays as error:
            raise InvalidValue(name, error.text) from None
    if kind is bool or issubclass(kind, StrEnum):
        return value if type(value) is kind else _read_choice(name, kind, value)
    if spec.choices:
        return _read_listed_number(name, spec, value)
    # Stored rules are read for every command at a table, so the usual case is kept quick.
    if type(value) is kind and spec.range and spec.range[0] <= value <= spec.range[1]:
        return value
    read = read_number if kind is float else read_whole_number
    try:
        return kind(read(value, spec.unit, spec.range, language))
    except InvalidNumber as error:
        raise InvalidValue(name, error.text) from None


def _read_listed_number(name: str, spec: RuleSpec, value: Any) -> int:
    with suppress(InvalidNumber):
        number = value if type(value) is int else read_whole_number(value)
        if str(number) in spec.choices:
            return number
    raise _none_of(name, spec.choices, value)


def _read_choice(name: str, kind: Any, value: object) -> Any:
    text = "null" if value is None else str(value).strip().lower()  # "none" is a choice
    if kind is bool:
        choices: dict[str, Any] = {"true": True, "false": False}
        text = {"1": "true", "0": "false"}.get(text, text)
    else:
        choices = {choice.value: choice for choice in kind}
    for spelling, choice in choices.items():
        if spelling.lower() == text:
            return choice
    raise _none_of(name, choices, value)


def _none_of(name: str, choices: Iterable[str], value: object) -> InvalidValue:
    given = "null" if value is None else repr(value)  # as the file has it
    return InvalidValue(
        name, msg("Write %(choices)s, not %(typed)s.", choices=OneOf(tuple(choices)), typed=given)
    )
