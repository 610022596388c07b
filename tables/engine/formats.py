"""The one way to read stored JSON: find its format number, upgrade it step by step, decode it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from tables.engine import facts

T = TypeVar("T")

# Takes plain JSON values in one format, and gives them in the next.
Upgrade = Callable[[Any], Any]


class Unreadable(Exception):
    """Stored text that is damaged, or from a newer release. The message says which."""


class _Numbered(msgspec.Struct):
    format: int


_read_number = msgspec.json.Decoder(_Numbered).decode


class StoredFormat(Generic[T]):
    """`upgrades[0]` turns format 1 into format 2, and so on. Released ones never change."""

    def __init__(self, kind: Any, upgrades: Sequence[Upgrade] = ()) -> None:
        self.number = len(upgrades) + 1
        self._upgrades = upgrades
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(kind, dec_hook=facts.dec_hook)

    def encode(self, value: T) -> str:
        return facts.encode(value).decode()

    def decode(self, text: str, number: int | None = None) -> T:
        """Without `number`, the text is an object that holds it as "format"."""
        try:
            if number is None:
                number = _read_number(text).format
            if number > self.number:
                raise Unreadable(f"it is in format {number}, from a newer release")
            if number < 1:
                raise Unreadable(f"there is no format {number}")
            if number < self.number:
                return self._decoder.decode(self._upgrade(text, number))
            return self._decoder.decode(text)
        except msgspec.DecodeError as error:
            # The decoder's message may quote the live shoe, so only its type is passed on.
            raise Unreadable(f"it is not valid ({type(error).__name__})") from None

    def _upgrade(self, text: str, number: int) -> bytes:
        value = msgspec.json.decode(text)
        for upgrade in self._upgrades[number - 1 :]:
            try:
                value = upgrade(value)
            except (LookupError, TypeError, AttributeError) as error:
                raise Unreadable(f"it is not valid in format {number}") from error
        if isinstance(value, dict):
            value["format"] = self.number
        return facts.encode(value)
