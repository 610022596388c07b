"""Reading files that hold one JSON value, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

# Joining files leaves byte-order marks and end-of-file marks between the values.
_NOT_BLANK = re.compile(r"[^\s\ufeff\x1a]")
# An indented file has no such line, so one marks a file as JSON Lines.
_LINE_IS_AN_OBJECT = re.compile(r"^\{.*\} *$", re.MULTILINE)


class BadJson(ValueError):
    """Part of a file that is not JSON. The message says where."""


def read_json_documents(data: bytes) -> Iterator[Any]:
    """Each value in the file. Raises `BadJson`.

    Fractions come as `Decimal`, so that no float touches an amount.
    """
    for document in read_json_leniently(data):
        if isinstance(document, BadJson):
            raise document
        yield document


def read_json_leniently(data: bytes) -> Iterator[Any]:
    """The same, but a `BadJson` takes the place of a broken file, or of a line of JSON Lines."""
    text = re.sub("\r\n?", "\n", data.decode(json.detect_encoding(data), errors="replace"))
    documents = list(_parse(text, first_line=1))
    is_broken = documents and isinstance(documents[-1], BadJson)
    if is_broken and not text.lstrip().startswith("[") and _LINE_IS_AN_OBJECT.search(text):
        for number, line in enumerate(text.split("\n"), 1):
            yield from _parse(line, number)
    else:
        yield from documents


def _parse(text: str, first_line: int) -> Iterator[Any]:
    """The values in the text, with lists unpacked. It stops with a `BadJson` at a broken one."""
    position = 0
    while found := _NOT_BLANK.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, found.start())
        except (ValueError, ArithmeticError, RecursionError) as error:
            yield _explain(error, first_line, first_line + text.count("\n", 0, found.start()))
            return
        yield from value if isinstance(value, list) else [value]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r} is given twice")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_without_repeats)


def _explain(error: Exception, first_line: int, value_line: int) -> BadJson:
    if isinstance(error, RecursionError):
        return BadJson(f"The JSON on line {value_line} is nested too deeply.")
    if isinstance(error, json.JSONDecodeError):
        quoted = error.doc.startswith(tuple("“”‘’'"), error.pos)
        hint = " Use straight double quotes." if quoted else ""
        return BadJson(
            f"What starts on line {value_line} is not JSON: {error.msg}"
            f" (line {first_line + error.lineno - 1}, column {error.colno}).{hint}"
        )
    return BadJson(f"The JSON on line {value_line} cannot be read: {error}.")
