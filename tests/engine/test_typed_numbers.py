"""A typed number is read rightly, or refused with its value and a way to write it."""

import random
import re
from contextlib import suppress
from decimal import Decimal
from gettext import NullTranslations
from itertools import product

import pytest
from babel import Locale

from casino.config import languages
from tables.engine.chips import CHIP
from tables.engine.text import Language, chips
from tables.engine.typed_numbers import (
    InvalidNumber,
    Unit,
    read_number,
    read_whole_number,
    write_number,
)

LANGUAGES = {
    code: Language(NullTranslations(), Locale.parse(code, sep="-"))
    for code, _ in languages.LANGUAGES
}


@pytest.mark.parametrize(
    ("typed", "unit", "meant"),
    [
        ("1,000", Unit.NONE, "1000"),
        ("1\N{NARROW NO-BREAK SPACE}000 000", Unit.NONE, "1000000"),
        ("1_000", Unit.NONE, "1000"),
        (" 1E3\n", Unit.NONE, "1000"),
        ("6.0", Unit.NONE, "6"),
        ("٦", Unit.NONE, "6"),
        ("\N{MINUS SIGN}1,007.5 chips", Unit.CHIPS, "-1007.5"),
        ("75%", Unit.SHARE, "0.75"),
        ("72.5 %", Unit.SHARE, "0.725"),
        ("0.750", Unit.SHARE, "0.75"),
        (".5", Unit.SHARE, "0.5"),
        ("1:30", Unit.SECONDS, "90"),
        ("15 Seconds", Unit.SECONDS, "15"),
        (Decimal("10.000"), Unit.CHIPS, "10"),
        (0.1, Unit.SHARE, "0.1"),
    ],
)
def test_a_number_is_read_as_its_writer_meant(typed, unit, meant):
    assert read_number(typed, unit) == Decimal(meant)


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("1.000", ["1000", "1"]),
        ("12.500", ["12500", "12.5"]),
        ("١.٠٠٠", ["1000", "1"]),
        ("1.234", ["1234", "1.2340"]),
        ("1.000.000", ["1000000"]),
        ("2,50", ["2.50", "250"]),
        ("0,750", ["0.750"]),
        ("72,5%", ["72.5%", "725%"]),
    ],
)
def test_ambiguous_text_is_refused_with_spellings_that_are_read(typed, spellings):
    with pytest.raises(InvalidNumber) as refused:
        read_number(typed, Unit.SHARE)
    assert str(refused.value) == f"{typed!r} is unclear. Write {' or '.join(spellings)}."
    assert len({read_number(each, Unit.SHARE) for each in spellings}) == len(spellings)


@pytest.mark.parametrize(
    "typed",
    ["", "ten", "1:30", "75%", "1 2", "1,00,0", "2.5", "nan", "inf", "1e999999999", True, None, []],
)
def test_what_is_no_whole_number_is_refused_with_its_value(typed):
    shown = "null" if typed is None else str(typed)  # as a round file has it
    with pytest.raises(InvalidNumber, match=re.escape(f"a whole number, not {shown!r}")):
        read_whole_number(typed, Unit.CHIPS)


@pytest.mark.parametrize("typed", ["1:3", "1:60", "-1:30", "1:30:00", "5 minutes"])
def test_a_time_that_is_not_minutes_and_seconds_is_refused(typed):
    with pytest.raises(InvalidNumber):
        read_whole_number(typed, Unit.SECONDS)


def test_a_range_includes_its_ends():
    assert read_number("85%", Unit.SHARE, (0, 0.85)) == Decimal("0.85")
    with pytest.raises(InvalidNumber, match=r"Write a number from 1 to 600, not 10:01\."):
        read_whole_number("10:01", Unit.SECONDS, (1, 600))


def test_every_amount_that_the_room_prints_reads_back():
    generator = random.Random(1)
    for _ in range(2000):
        amount = generator.randint(-(10**12), 10**12) // 10 ** generator.randint(0, 11)
        assert read_number(str(chips(amount, signed=True)), Unit.CHIPS) * CHIP == amount


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "1.000", "1000"),
        ("de", "1.007,5", "1007.5"),
        ("de", "0,75", "0.75"),
        ("de", "0.75", "0.75"),
        ("es", "72,5\N{NO-BREAK SPACE}%", "0.725"),
        ("pt-br", "1.000.000", "1000000"),
        ("fr", "1\N{NARROW NO-BREAK SPACE}000", "1000"),
        ("fr", "75 %", "0.75"),
        ("ar", "١٬٠٠٠", "1000"),
        ("ar", "٠٫٧٥", "0.75"),
        ("ar", "\N{RIGHT-TO-LEFT MARK}٧٥٪", "0.75"),
        ("zh-hans", "１，０００", "1000"),
        ("zh-hans", "７５％", "0.75"),
        ("zh-hans", "0。75", "0.75"),
    ],
)
def test_a_number_is_read_as_its_language_and_its_keyboard_write_it(code, typed, meant):
    assert read_number(typed, Unit.SHARE, language=LANGUAGES[code]) == Decimal(meant)


@pytest.mark.parametrize(
    ("code", "typed", "spellings"),
    [
        ("de", "1,000", ["1000", "1"]),
        ("de", "2.50", ["2,50", "250"]),
        ("fr", "1.000", ["1000", "1"]),
        ("fr", "1.234", ["1234", "1,2340"]),
    ],
)
def test_advice_on_an_unclear_number_is_written_as_the_language_reads_it(code, typed, spellings):
    language = LANGUAGES[code]
    with pytest.raises(InvalidNumber) as refused:
        read_number(typed, language=language)
    assert str(refused.value) == f"{typed!r} is unclear. Write {' or '.join(spellings)}."
    assert len({read_number(each, language=language) for each in spellings}) == len(spellings)


def test_no_text_is_one_number_in_one_language_and_another_in_another():
    for pieces in product(["0", "1", "000", "50", ".", ",", " "], repeat=4):
        meanings = set()
        for language in LANGUAGES.values():
            with suppress(InvalidNumber):
                meanings.add(read_number("".join(pieces), language=language))
        assert len(meanings) <= 1, pieces


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))
def test_what_a_page_or_a_box_prints_reads_back_in_its_language(language):
    for amount in (-1007_50, 25, 1000_00, 1_000_000_00):
        assert read_number(language.say(chips(amount)), language=language) * CHIP == amount
    for number in (0.0, 0.725, 0.00001, 1000):
        assert float(read_number(write_number(number, language), language=language)) == number
