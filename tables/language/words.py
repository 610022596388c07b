"""Puts the engine's messages and numbers into a reader's language."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from babel import Locale
from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import trans_real

from tables.engine.text import ENGLISH, Language, Number, Value

# A form's hidden field, because the reader can change language in another tab while it is open.
PRINTED_IN = "numbers_in"


@cache
def language_for(code: str) -> Language:
    """`code` is one of `settings.LANGUAGES`."""
    if code == settings.LANGUAGE_CODE:
        return ENGLISH
    return Language(trans_real.translation(code), Locale.parse(code, sep="-"))


@cache
def load(code: str) -> None:
    """Read a language's catalogue and its way of writing numbers, ahead of their first use."""
    language_for(code).say(0)


def current_language() -> Language:
    """That of the request being answered, or else English."""
    return language_for(translation.get_language() or settings.LANGUAGE_CODE)


def language_of_numbers(sent: Mapping[str, Any]) -> Language:
    """That of the form in which they were typed."""
    code = sent.get(PRINTED_IN)
    return language_for(str(code)) if code in dict(settings.LANGUAGES) else current_language()


def say(value: Value) -> str:
    return current_language().say(value)


# For a form's labels and the like, which are made before there is any reader.
say_later = lazy(say, str)


def with_true_minus(number: Number) -> str:
    """That sign is as wide as a plus, so columns of signed numbers line up."""
    return say(number).replace("-", "\N{MINUS SIGN}")
