"""Numbers as people type them. Forms read them here in the page's language, and flags and files
in English.

Text that different countries read differently is read only as the language itself writes it, and
is otherwise refused: 1.000 is a thousand in German, and unclear in English. So no text means one
number in one language and a different number in another.
"""

import re
import unicodedata
from decimal import Decimal
from enum import Enum

from babel.numbers import get_decimal_symbol, get_group_symbol

from tables.engine.text import ENGLISH, Language, Number, OneOf, Text, msg

Range = tuple[float, float]

_MOST_DIGITS = 4000  # or 1e999999999 would take minutes to write out
# What phones' keyboards type for ASCII signs.
_PLAIN_SIGNS = str.maketrans(
    {
        **{code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)},  # the full-width forms
        ord("\N{IDEOGRAPHIC FULL STOP}"): ord("."),
        ord("\N{ARABIC DECIMAL SEPARATOR}"): ord("."),
        ord("\N{ARABIC THOUSANDS SEPARATOR}"): ord(" "),
        ord("\N{ARABIC COMMA}"): ord(","),
        ord("\N{ARABIC PERCENT SIGN}"): ord("%"),
        ord("\N{MINUS SIGN}"): ord("-"),
    }
)
_SWAP_COMMAS_AND_POINTS = str.maketrans(",.", ".,")
_MINUTES_AND_SECONDS = re.compile(r"(\d{1,6}):([0-5]\d)")
_BELOW_ONE = re.compile(r"[+-]?0?\.\d+")
# These match digits that have a point for their decimal sign.
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*(\.\d*)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_COMMA_FOR_A_POINT = re.compile(r"[+-]?\d+,\d+")


class Unit(Enum):
    """What a number measures. The value matches what may be written after the digits."""

    NONE = ""
    CHIPS = "chips?"
    SECONDS = "s|secs?|seconds?"
    SHARE = "%"


class InvalidNumber(ValueError):
    """Its `text` is whole sentences, which do not say what the number was for."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def read_number(
    value: object, unit: Unit = Unit.NONE, within: Range | None = None, language: Language = ENGLISH
) -> Decimal:
    """From text, or from a number, which keeps its value. Raises `InvalidNumber`."""
    number = _read(value, unit, language)
    if number is None:
        raise InvalidNumber(msg("Write a number, not %(typed)s.", typed=repr(_as_typed(value))))
    _check_range(number, value, unit, within)
    return number


def read_whole_number(
    value: object, unit: Unit = Unit.NONE, within: Range | None = None, language: Language = ENGLISH
) -> int:
    """The same, but a fraction is refused."""
    number = _read(value, unit, language)
    if number is None or number != number.to_integral_value():
        typed = repr(_as_typed(value))
        raise InvalidNumber(msg("Write a whole number, not %(typed)s.", typed=typed))
    _check_range(number, value, unit, within)
    return int(number)


def write_number(number: float, language: Language) -> str:
    """For a box that can be edited: every decimal, and no separators for thousands."""
    return _swap_signs(format(Decimal(str(number)), "f"), language)


def _read(value: object, unit: Unit, language: Language) -> Decimal | None:
    try:
        number = (
            _read_text(value, unit, language) if isinstance(value, str) else Decimal(str(value))
        )
    except ArithmeticError:
        return None
    return number if number.is_finite() and number.adjusted() < _MOST_DIGITS else None


def _read_text(value: str, unit: Unit, language: Language) -> Decimal:
    text = in_ascii(value)
    if unit is Unit.SECONDS and (clock := _MINUTES_AND_SECONDS.fullmatch(text)):
        return Decimal(int(clock[1]) * 60 + int(clock[2]))
    digits = re.sub(f" ?({unit.value})$", "", text)
    percent = "%" if unit is Unit.SHARE and digits != text else ""
    if not _BELOW_ONE.fullmatch(digits):  # 0.75 is clear in any language
        digits = _swap_signs(digits, language)
    thousands = _IN_THOUSANDS.fullmatch(digits)
    if thousands and (thousands[1] == " " or get_group_symbol(language.locale) in ",."):
        digits = digits.replace(thousands[1], "")
    elif spellings := _clear_spellings(digits):
        advice = OneOf(tuple(_swap_signs(each, language) + percent for each in spellings))
        typed = repr(_as_typed(value))
        raise InvalidNumber(
            # Translators: a number such as 1.000 was typed. The advice is such as "1000 or 1".
            msg("%(typed)s is unclear. Write %(advice)s.", typed=typed, advice=advice)
        )
    return Decimal(digits).scaleb(-2) if percent else Decimal(digits)


def in_ascii(text: str) -> str:
    """Without the invisible marks that come with a number copied from right-to-left text."""
    visible = (each for each in text if unicodedata.category(each) != "Cf")
    western = "".join(str(int(each)) if each.isdecimal() else each for each in visible)
    return _as_typed(western.translate(_PLAIN_SIGNS)).lower()


def _swap_signs(digits: str, language: Language) -> str:
    """Between the language's way of writing a number and the English way, in either direction."""
    if get_decimal_symbol(language.locale) == ",":
        return digits.translate(_SWAP_COMMAS_AND_POINTS)
    return digits


def _clear_spellings(digits: str) -> list[str]:
    """What the writer may have meant, if these digits are ambiguous."""
    fraction = digits.replace(",", ".")
    whole = fraction.replace(".", "")
    if _MAYBE_THOUSANDS.fullmatch(digits):
        if fraction.count(".") > 1:
            return [whole]
        return [whole, fraction.rstrip("0").rstrip(".") if digits[-1] == "0" else f"{fraction}0"]
    if _COMMA_FOR_A_POINT.fullmatch(digits):
        return [fraction] if digits.startswith("0") else [fraction, whole]
    return []


def _check_range(number: Decimal, value: object, unit: Unit, within: Range | None) -> None:
    if within is None or Decimal(str(within[0])) <= number <= Decimal(str(within[1])):
        return
    low, high = within
    blanks = {"low": Number(low), "high": Number(high)}
    if unit is not Unit.SHARE:
        raise InvalidNumber(
            msg(
                "Write a number from %(low)s to %(high)s, not %(typed)s.",
                typed=_as_typed(value),
                **blanks,
            )
        )
    raise InvalidNumber(
        msg(
            "Write a number from %(low)s to %(high)s (%(low_share)s to %(high_share)s),"
            " not %(typed)s.",
            low_share=Number(low, share=True),
            high_share=Number(high, share=True),
            typed=_as_typed(value),
            **blanks,
        )
    )


def _as_typed(value: object) -> str:
    return "null" if value is None else " ".join(str(value).split())
