"""Reading what is typed in a search box."""

import re
import shlex
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from tables.accounts.models import Player

MOST_WORDS = 10
LONGEST_SEARCH = 300

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
# As the lists print it: "Sept. 3, 2026, 8:05 p.m.", with or without the time.
_PRINTED_DATE = re.compile(
    rf'"?\b(?P<month>{"|".join(_MONTHS)})[a-z]*\.? (?P<day>\d\d?),? (?P<year>\d{{4}})\b'
    r"(?:,? (?:(?P<named>noon|midnight)"
    r'|(?P<hour>\d\d?)(?::(?P<minute>\d\d))? (?P<half>[ap])\.?m\b\.?))?"?',
    re.IGNORECASE | re.ASCII,
)


class Period(NamedTuple):
    start: datetime
    end: datetime


def words_in(search: str) -> list[str]:
    """Quotes keep a phrase together."""
    text = unicodedata.normalize("NFC", search[:LONGEST_SEARCH].replace("\0", ""))
    lexer = shlex.shlex(" ".join(text.split()), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters, lexer.escape = True, '"', "", ""
    try:
        return list(lexer)[:MOST_WORDS]
    except ValueError:  # an unclosed quote
        return words_in(search.replace('"', " "))


def dates_and_words_in(search: str) -> tuple[list[Period], list[str]]:
    periods, words = [], []

    def take_date(printed: re.Match[str]) -> str:
        with suppress(ValueError, OverflowError):
            periods.append(_printed_period(printed))
            return " "
        return printed[0]

    for word in words_in(_PRINTED_DATE.sub(take_date, " ".join(search[:LONGEST_SEARCH].split()))):
        try:
            periods.append(_whole_day(date.fromisoformat(word)))
        except (ValueError, OverflowError):
            words.append(word)
    return periods, words


def number_in(word: str) -> int | None:
    """Of a word like 12, #12 or 1,200."""
    found = re.fullmatch(r"#?([0-9]{1,15})", word.replace(",", ""))
    return int(found[1]) if found else None


def containing(word: str, *fields: str) -> Q:
    """In any letter case. SQLite's own `icontains` knows only the capitals of ASCII."""
    lookup, value = ("icontains", word) if word.isascii() else ("iregex", in_any_case(word))
    return Q(*((f"{field}__{lookup}", value) for field in fields), _connector=Q.OR)


def in_any_case(word: str) -> str:
    """A pattern that spells the cases out, since PostgreSQL's depend on its locale."""
    spellings = (sorted({letter, letter.lower(), letter.upper()}) for letter in word)
    return "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in spellings)


def player_called(word: str) -> Q:
    """By name or username, or by the id that lists put after a name that two players share."""
    found = containing(word, "name") | Q(username=Player.normalize_username(word))
    if word.startswith("#") and (number := number_in(word)):
        found |= Q(pk=number)
    return found


def _whole_day(day: date) -> Period:
    return Period(_moment(day, time()), _moment(day + timedelta(days=1), time()))


def _moment(day: date, on_the_clock: time) -> datetime:
    """The clock is the room's. A moment at the very end of the calendar overflows here."""
    return datetime.combine(day, on_the_clock, timezone.get_current_timezone()).astimezone(UTC)


def _printed_period(printed: re.Match[str]) -> Period:
    month = _MONTHS.index(printed["month"].lower()) + 1
    day = date(int(printed["year"]), month, int(printed["day"]))
    if printed["named"]:
        hour = 12 if printed["named"].lower() == "noon" else 0
    elif printed["hour"]:
        hour = int(printed["hour"]) % 12 + (12 if printed["half"].lower() == "p" else 0)
    else:
        return _whole_day(day)
    minute = time(hour, int(printed["minute"] or 0))
    # When the clocks go back, a minute comes twice. The period then runs to the end of the second.
    return Period(_moment(day, minute), _moment(day, minute.replace(fold=1)) + timedelta(minutes=1))
