"""Numbers as people type them. Forms, flags and files all read them here.

Text that different countries read differently, such as 1.000 or 2,50, is refused, never guessed.
"""

import re
from decimal import Decimal
from enum import Enum

Range = tuple[float, float]

_MOST_DIGITS = 4000  # or 1e999999999 would take minutes to write out
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*(\.\d*)?")
_POINTS_FOR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
_COMMA_FOR_A_POINT = re.compile(r"[+-]?\d+,\d+")
_MINUTES_AND_SECONDS = re.compile(r"(\d{1,6}):([0-5]\d)")


class Unit(Enum):
    """What a number measures. The value matches what may be written after the digits."""

    NONE = ""
    CHIPS = "chips?"
    SECONDS = "s|secs?|seconds?"
    SHARE = "%"


class InvalidNumber(ValueError):
    """The message follows the name of what was asked for: f"The bet {error}"."""


def read_number(value: object, unit: Unit = Unit.NONE, within: Range | None = None) -> Decimal:
    """From text, or from a number, which keeps its value. Raises `InvalidNumber`."""
    number = _read(value, unit, "a number")
    _check_range(number, value, unit, within)
    return number


def read_whole_number(value: object, unit: Unit = Unit.NONE, within: Range | None = None) -> int:
    """The same, but a fraction is refused."""
    number = _read(value, unit, "a whole number")
    if number != number.to_integral_value():
        raise InvalidNumber(f"must be a whole number, not {_as_typed(value)!r}.")
    _check_range(number, value, unit, within)
    return int(number)


def _read(value: object, unit: Unit, wanted: str) -> Decimal:
    try:
        number = _read_text(value, unit) if isinstance(value, str) else Decimal(str(value))
        if number.is_finite() and number.adjusted() < _MOST_DIGITS:
            return number
    except ArithmeticError:
        pass
    raise InvalidNumber(f"must be {wanted}, not {_as_typed(value)!r}.")


def _read_text(value: str, unit: Unit) -> Decimal:
    text = _as_typed(value).lower().replace("\N{MINUS SIGN}", "-")
    if unit is Unit.SECONDS and (clock := _MINUTES_AND_SECONDS.fullmatch(text)):
        return Decimal(int(clock[1]) * 60 + int(clock[2]))
    digits = re.sub(f" ?({unit.value})$", "", text)
    percent = "%" if unit is Unit.SHARE and digits != text else ""
    if _IN_THOUSANDS.fullmatch(digits):
        digits = re.sub("[, ]", "", digits)
    elif spellings := _clear_spellings(digits):
        advice = " or ".join(spelling + percent for spelling in spellings)
        raise InvalidNumber(f"is unclear as {_as_typed(value)!r}. Write {advice}.")
    return Decimal(digits).scaleb(-2) if percent else Decimal(digits)


def _clear_spellings(digits: str) -> list[str]:
    """What the writer may have meant, if these digits are ambiguous."""
    if _POINTS_FOR_THOUSANDS.fullmatch(digits):
        thousands = digits.replace(".", "")
        if digits.count(".") > 1:
            return [thousands]
        return [thousands, digits.rstrip("0").rstrip(".") if digits[-1] == "0" else f"{digits}0"]
    if _COMMA_FOR_A_POINT.fullmatch(digits):
        fraction = digits.replace(",", ".")
        return [fraction] if digits.startswith("0") else [fraction, digits.replace(",", "")]
    return []


def _check_range(number: Decimal, value: object, unit: Unit, within: Range | None) -> None:
    if within is None or Decimal(str(within[0])) <= number <= Decimal(str(within[1])):
        return
    low, high = within
    in_percent = f" ({low:.0%} to {high:.0%})" if unit is Unit.SHARE else ""
    raise InvalidNumber(f"must be from {low:,} to {high:,}{in_percent}, not {_as_typed(value)}.")


def _as_typed(value: object) -> str:
    return "null" if value is None else " ".join(str(value).split())
