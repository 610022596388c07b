"""Reading JSON files however they were saved."""

import codecs
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

_BETWEEN = re.compile(r"[\s\ufeff\x1a]*")
# An indented object is taken for part of the broken one, unless it holds a whole round.
_NEXT_LINES_OBJECT = re.compile(r'\n(\{|[ \t]+\{.*"cards")')


class BadJson(ValueError):
    """Part of a file that is not JSON. The message says where."""


def read_json_documents(data: bytes) -> Iterator[Any]:
    """The values in a file that holds one, a list of them, or one per line.

    Fractions come as `Decimal`, so that no float touches an amount. Raises `BadJson`.
    """
    for document in read_json_leniently(data):
        if isinstance(document, BadJson):
            raise document
        yield document


def read_json_leniently(data: bytes) -> Iterator[Any]:
    """The same, but a `BadJson` takes the place of what cannot be read, and the rest follows."""
    try:
        text = re.sub("\r\n?", "\n", _decode(data))
    except UnicodeDecodeError:
        yield BadJson("The file is not text.")
        return
    decoder = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_without_repeats)
    position = 0
    while (position := _skip_blanks(text, position)) < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, ArithmeticError, RecursionError) as error:
            yield _explain(text, position, error)
            # Only a file with one object on each line has a place to pick up from.
            following = _NEXT_LINES_OBJECT.search(text, position)
            if text[position] == "[" or following is None:
                return
            position = following.start()
        else:
            yield from value if isinstance(value, list) else [value]


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")  # Windows' "ANSI"


def _skip_blanks(text: str, position: int) -> int:
    blanks = _BETWEEN.match(text, position)
    assert blanks is not None
    return blanks.end()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r} is given twice")
        found[key] = value
    return found


def _explain(text: str, start: int, error: Exception) -> BadJson:
    line = text.count("\n", 0, start) + 1
    if isinstance(error, RecursionError):
        return BadJson(f"The JSON on line {line} is nested too deeply.")
    if isinstance(error, json.JSONDecodeError):
        hint = " Use straight double quotes." if text[error.pos :][:1] in tuple("“”‘’'") else ""
        return BadJson(
            f"What starts on line {line} is not JSON: {error.msg}"
            f" (line {error.lineno}, column {error.colno}).{hint}"
        )
    return BadJson(f"The JSON on line {line} cannot be read: {error}.")
