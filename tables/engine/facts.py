"""Facts: what is stored where a reader will want words. Each is a key and its values, in JSON.

    ["beats", 20, 18]

Words that have no key, such as a reason that an admin typed, are stored as a plain string.
Stored data names a fact for ever, so its words may change, but never its key or its values' types.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from types import GenericAlias
from typing import Any, ParamSpec, get_type_hints

import msgspec
from msgspec import Raw

from tables.engine.text import Fact, Text

P = ParamSpec("P")

# By key. A module's facts can be read only once it has been imported.
FACTS: dict[str, Callable[..., Text]] = {}


def fact(key: str) -> Callable[[Callable[P, Text]], Callable[P, Fact]]:
    """Decorates a function that words some values. Call it with them in order, not by name."""

    def declare(words: Callable[P, Text]) -> Callable[P, Fact]:
        assert key not in FACTS, f"Two facts are called {key}."
        FACTS[key] = words
        return lambda *values, **_: read_fact(encode([key, *values]))

    return declare


def fixed_fact(key: str, words: Text) -> Fact:
    """One that has no values."""
    return fact(key)(lambda: words)()


def as_fact(words: str) -> Fact:
    """Words that are not already a fact are kept as they are, in every language."""
    return words if isinstance(words, Fact) else Fact.of(words, encode(words))


@lru_cache(maxsize=2048)
def read_fact(stored: bytes) -> Fact:
    """Raises `ValueError`, or msgspec's `DecodeError`."""
    match msgspec.json.decode(stored):
        case str(words):
            return Fact.of(words, stored)
        case [str(key), *values] if key in FACTS:
            typed = msgspec.convert(values, value_types(key), dec_hook=dec_hook)
            return Fact.of(FACTS[key](*typed), stored)
    raise ValueError("it is not a known fact")


@cache
def value_types(key: str) -> Any:
    hints = get_type_hints(FACTS[key])
    hints.pop("return", None)
    return GenericAlias(tuple, tuple(hints.values()))


def dec_hook(_: type, value: object) -> Fact:
    """For msgspec to read the facts in what is stored."""
    return read_fact(encode(value))


def _enc_hook(value: Fact) -> Raw:
    return Raw(value.stored)


encode = msgspec.json.Encoder(enc_hook=_enc_hook).encode
