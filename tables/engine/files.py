"""Reading files that hold one JSON value, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

# Joining files leaves byte-order marks and end-of-file marks between the values. U+FFFD stands for
# a byte that could not be decoded, such as a no-break space in Windows' "ANSI".
_NOT_BLANK = re.compile(r"[^\s\ufeff\ufffd\x1a]")
# Where to go on after a broken value: the next line that opens an object. An indented object is
# taken for part of the broken value, unless it holds a whole round.
_NEXT_OBJECT = re.compile(r'\n(\{|[ \t]+\{.*"cards")')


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
    """The same, but a `BadJson` takes the place of what cannot be read, and the rest follows."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    text = re.sub("\r\n?", "\n", text)
    parser = _Parser(text)
    position, line, counted_to = 0, 1, 0
    while found := _NOT_BLANK.search(text, position):
        start = found.start()
        try:
            value, position = parser.value_at(start)
        except (ValueError, ArithmeticError, RecursionError) as error:
            line, counted_to = line + text.count("\n", counted_to, start), start
            yield _explain(error, line)
            if text[start] == "[" or not (following := _NEXT_OBJECT.search(text, start)):
                return
            position = following.start()
        else:
            yield from value if isinstance(value, list) else [value]


def with_blanks(text: str) -> str:
    """For text that is split into words: a byte that could not be decoded parts two of them."""
    return text.replace("\ufffd", " ")


class _Parser:
    """Gives `json` only the lines that a value needs.

    Each of its errors counts all the lines before it, so a file with many broken lines would take
    quadratic time if it were given the whole text. So would lines that are all cut short, since
    each reads as holding the rest. A value inside a broken one therefore ends at the next object.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_without_repeats)
        self._lines = ""
        self._offset = 0  # of those lines in the text
        self._first_line_end = 0
        self._broken_until = 0

    def value_at(self, start: int) -> tuple[Any, int]:
        """The value that starts here, and where it ends."""
        if start >= self._first_line_end:
            self._take_lines(start, start)
        while True:
            taken_to = self._offset + len(self._lines)
            try:
                value, end = self._decoder.raw_decode(self._lines, start - self._offset)
            except json.JSONDecodeError as error:
                if error.pos < len(self._lines) or taken_to >= (limit := self._limit(start)):
                    self._broken_until = max(self._broken_until, self._offset + error.pos)
                    raise
                self._take_lines(
                    start, min(taken_to + len(self._lines), limit - 1)
                )  # twice as much
            except (ValueError, ArithmeticError, RecursionError):
                self._broken_until = max(self._broken_until, taken_to)
                raise
            else:
                return value, self._offset + end

    def _limit(self, start: int) -> int:
        """How far the value that starts here may reach."""
        if start < self._broken_until and (following := _NEXT_OBJECT.search(self._text, start)):
            return following.start() + 1
        return len(self._text)

    def _take_lines(self, first: int, last: int) -> None:
        self._offset = self._text.rfind("\n", 0, first) + 1
        self._lines = self._text[self._offset : self._end_of_line(last)]
        self._first_line_end = self._end_of_line(first)

    def _end_of_line(self, position: int) -> int:
        return self._text.find("\n", position) + 1 or len(self._text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        # Keys that differ only in letters that could not be decoded look the same.
        if key in found and "\ufffd" not in key:
            raise ValueError(f"the key {key!r} is given twice")
        found[key] = value
    return found


def _explain(error: Exception, line: int) -> BadJson:
    if isinstance(error, RecursionError):
        return BadJson(f"The JSON on line {line} is nested too deeply.")
    if isinstance(error, json.JSONDecodeError):
        quoted = error.doc.startswith(tuple("“”‘’'\ufffd"), error.pos)
        hint = " Use straight double quotes." if quoted else ""
        return BadJson(
            f"What starts on line {line} is not JSON: {error.msg}"
            f" (line {line + error.lineno - 1}, column {error.colno}).{hint}"
        )
    return BadJson(f"The JSON on line {line} cannot be read: {error}.")
