"""Messages that are not yet in any language. Whoever shows one puts it into the reader's.

A message is a whole English sentence with named blanks, and is its own key in the catalogues.
"""

from dataclasses import dataclass
from decimal import Decimal
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale, lists, numbers

from tables.engine.chips import CHIP

_COUNT_FOR_OTHERS = 100  # it takes the most general plural form


class Number(NamedTuple):
    """A number with `places` decimals, or else with up to two. A `share` of 0.5 is 50%."""

    value: float | Decimal
    places: int | None = None
    signed: bool = False
    share: bool = False

    def __str__(self) -> str:
        return ENGLISH.say(self)


def chips(amount: int, *, signed: bool = False) -> Number:
    return Number(Decimal(amount) / CHIP, signed=signed)


def counted_chips(amount: int) -> "Text":
    """Such as "1 chip" or "12.5 chips"."""
    return nmsg("%(count)s chip", "%(count)s chips", chips(amount))


@dataclass(frozen=True, slots=True)
class AllOf:
    """A list in a sentence: "Ann, Bo and Cy"."""

    items: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class OneOf:
    """A choice in a sentence: "hit, stand or double"."""

    items: tuple["Value", ...]


class Text:
    """Made by `msg`, `pmsg` or `nmsg`, which is how its message gets into the catalogues.

    Not a dataclass, because msgspec would encode one's fields and never call its `enc_hook`.
    """

    __slots__ = ("context", "message", "plural", "values")

    def __init__(
        self,
        message: str,
        values: tuple[tuple[str, "Value"], ...] = (),
        context: str | None = None,
        plural: str | None = None,
    ) -> None:
        self.message, self.values, self.context, self.plural = message, values, context, plural

    def _key(self) -> tuple[object, ...]:
        return self.message, self.values, self.context

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Text{self._key()!r}"

    def __str__(self) -> str:
        return ENGLISH.say(self)


class Fact(str):
    """A message that can be stored; see facts.py. As a `str`, it is its English words."""

    words: Text | str
    stored: bytes

    @classmethod
    def of(cls, words: Text | str, stored: bytes) -> "Fact":
        fact = cls(words)
        fact.words, fact.stored = words, stored
        return fact


# Any other `str` is something that is never translated, such as a name or a card.
Value = Text | Number | AllOf | OneOf | int | str


def msg(message: str, /, **values: Value) -> Text:
    return Text(message, tuple(values.items()))


def pmsg(context: str, message: str, /, **values: Value) -> Text:
    """For a word that has more than one meaning. `context` says which this is."""
    return Text(message, tuple(values.items()), context)


def nmsg(singular: str, plural: str, count: int | Number, /, **values: Value) -> Text:
    """For a message that counts something. The count fills its `%(count)s`."""
    return Text(singular, (("count", count), *values.items()), plural=plural)


@dataclass(frozen=True)
class Language:
    catalogue: NullTranslations
    locale: Locale

    def say(self, value: Value) -> str:
        match value:
            case Fact():
                return self.say(value.words)
            case str():
                return value
            case Text():
                blanks = {name: self._blank(each) for name, each in value.values}
                return self._translate(value) % blanks
            case AllOf(items) | OneOf(items):
                words = [self._blank(item) for item in items]
                if isinstance(value, OneOf):
                    return lists.format_list(words, "or", self.locale)
                return lists.format_list(words, "standard", self.locale)
            case Number():
                return self._number(value)
            case int():
                return self._number(Number(value))

    def whole_count(self, count: Value) -> int:
        """A whole number with the same plural form, since gettext takes no fractions."""
        size = abs(Decimal(str(count.value if isinstance(count, Number) else count)))
        if size % 1:
            return 1 if self.locale.plural_form(size) == "one" else _COUNT_FOR_OTHERS
        return int(size)

    def _translate(self, text: Text) -> str:
        if text.plural:
            whole = self.whole_count(dict(text.values)["count"])
            return self.catalogue.ngettext(text.message, text.plural, whole)
        if text.context:
            return self.catalogue.pgettext(text.context, text.message)
        return self.catalogue.gettext(text.message)

    def _blank(self, value: Value) -> str:
        """A name in another script is isolated, so that it cannot reorder the words round it."""
        if isinstance(value, Fact):
            value = value.words
        if isinstance(value, str) and self.locale.text_direction == "rtl":
            return f"\N{FIRST STRONG ISOLATE}{value}\N{POP DIRECTIONAL ISOLATE}"
        return self.say(value)

    def _number(self, number: Number) -> str:
        usual = (self.locale.percent_formats if number.share else self.locale.decimal_formats)[None]
        pattern = numbers.parse_pattern(usual.pattern)
        pattern.frac_prec = (0, 2) if number.places is None else (number.places, number.places)
        digits: str = pattern.apply(abs(Decimal(str(number.value))), self.locale)
        # The language's own signs, which stay on the left of the digits in right-to-left text.
        if digits == pattern.apply(0, self.locale):
            return digits
        if number.value < 0:
            return numbers.get_minus_sign_symbol(self.locale) + digits
        return numbers.get_plus_sign_symbol(self.locale) + digits if number.signed else digits


# British, as the messages are: it puts no comma before the "and" of a list.
ENGLISH = Language(NullTranslations(), Locale("en", "GB"))
