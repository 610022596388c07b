"""What an admin sets per table. The names are the same in the model, round files and flags."""

from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any

from msgspec import Struct, structs


class DealerRule(StrEnum):
    S17 = "S17"
    H17 = "H17"


class BlackjackPays(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"

    @property
    def odds(self) -> tuple[int, int]:
        won, staked = self.split(":")
        return int(won), int(staked)


class DoubleOn(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_OR_ELEVEN = "10-11"

    def allows(self, best_total: int) -> bool:
        if self is DoubleOn.ANY:
            return True
        return (9 if self is DoubleOn.NINE_TO_ELEVEN else 10) <= best_total <= 11


class Surrender(StrEnum):
    NONE = "none"
    LATE = "late"


class HoleCard(StrEnum):
    PEEK = "peek"
    NONE = "none"


class InvalidRule(ValueError):
    """A rule that does not exist, or a value that it cannot take."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


RANGES: dict[str, tuple[float, float]] = {
    "decks": (1, 8),
    "max_hands": (1, 4),
    "min_bet": (1, 1_000_000),
    "max_bet": (1, 1_000_000),
    "penetration": (0, 0.85),
    "seat_count": (1, 7),
    "bet_seconds": (1, 600),
    "decision_seconds": (1, 600),
}


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One table's rules. The bet limits are in whole chips."""

    decks: int = 6
    dealer_rule: DealerRule = DealerRule.S17
    blackjack_pays: BlackjackPays = BlackjackPays.THREE_TO_TWO
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Surrender = Surrender.NONE
    hole_card: HoleCard = HoleCard.PEEK
    insurance: bool = True
    perfect_pairs: bool = False
    twenty_one_plus_three: bool = False
    min_bet: int = 5
    max_bet: int = 500
    penetration: float = 0.75
    seat_count: int = 7
    bet_seconds: int = 15
    decision_seconds: int = 20

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if not low <= value <= high:
                raise InvalidRule(name, f"{name} must be from {low:,} to {high:,}, not {value}.")
        if self.max_bet < self.min_bet:
            raise InvalidRule(
                "max_bet", f"max_bet ({self.max_bet}) is below min_bet ({self.min_bet})."
            )
        # Rules(dealer_rule="H17") is the natural thing to write, so plain text is taken too.
        for name, kind in _CHOICES.items():
            structs.force_setattr(self, name, _read_value(name, kind, getattr(self, name)))

    @classmethod
    def parse(cls, values: Mapping[str, object]) -> "Rules":
        """Read what differs from the defaults, as people write it. Raises `InvalidRule`."""
        for name in values:
            if name not in RULE_TYPES:
                raise InvalidRule(name, f"{name!r} is not a rule. Rules: {', '.join(RULE_TYPES)}.")
        return cls(**{name: _read_value(name, RULE_TYPES[name], v) for name, v in values.items()})


RULE_TYPES: dict[str, type] = dict(Rules.__annotations__)
_CHOICES = {name: kind for name, kind in RULE_TYPES.items() if issubclass(kind, StrEnum)}


def _read_value(name: str, kind: type, value: object) -> Any:
    text = str(value).strip().lower()
    if kind is bool:
        choices: dict[str, Any] = {"true": True, "false": False}
    elif issubclass(kind, StrEnum):
        choices = {choice.value: choice for choice in kind}
    else:
        return _read_number(name, kind, text)
    for spelling, choice in choices.items():
        if spelling.lower() == text:
            return choice
    raise InvalidRule(name, f"{name} must be {' or '.join(choices)}, not {value!r}.")


def _read_number(name: str, kind: type, text: str) -> Any:
    try:
        number = Decimal(text)
        if abs(number) < 10**12 and (kind is float or number == int(number)):
            return kind(number)
    except ArithmeticError:
        pass
    wanted = "a number" if kind is float else "a whole number"
    raise InvalidRule(name, f"{name} must be {wanted}, not {text!r}.")


PRESETS: dict[str, Rules] = {
    "Vegas Strip": Rules(decks=4, resplit_aces=True),
    "Atlantic City": Rules(decks=8, surrender=Surrender.LATE),
    "European": Rules(hole_card=HoleCard.NONE, double_on=DoubleOn.NINE_TO_ELEVEN, max_hands=2),
    "Single deck": Rules(
        decks=1, dealer_rule=DealerRule.H17, double_after_split=False, penetration=0.5, seat_count=5
    ),
}
