"""Messages that are encoded once for every language, with their words put in afterwards.

An unworded message is JSON in which each fact stands in its stored form, between two zero bytes.
JSON has no zero bytes of its own. The rules stand in the same way in place of a view's `wording`.
"""

from functools import cache, lru_cache

import msgspec
from django.conf import settings
from msgspec import Raw, Struct

from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.words import wording
from tables.engine.facts import read_fact
from tables.engine.text import Fact
from tables.language.words import language_for

_MARK = b"\0"


class _RulesToWord(Struct):
    rules: Rules
    next_rules: Rules | None


def encode(message: object, language: str = settings.LANGUAGE_CODE) -> bytes:
    """In one step, for a message that is not shared. Each `Text` or `Fact` becomes a string."""
    return _encoder(language).encode(message)


@cache
def _encoder(language: str) -> msgspec.json.Encoder:
    return msgspec.json.Encoder(enc_hook=language_for(language).say)


def _marked(fact: Fact) -> Raw:
    return Raw(_MARK + fact.stored + _MARK)


unworded = msgspec.json.Encoder(enc_hook=_marked).encode


@lru_cache(maxsize=1024)
def unworded_wording(rules: Rules, next_rules: Rules | None) -> Raw:
    return Raw(_MARK + msgspec.json.encode(_RulesToWord(rules, next_rules)) + _MARK)


def as_stored(message: bytes) -> str:
    """An unworded message that has no wording in it, as a `StoredFormat` would encode it."""
    return message.replace(_MARK, b"").decode()


def worded(message: bytes, language: str) -> bytes:
    """`split` would be simpler, but it looks at a byte at a time."""
    plain, _, rest = message.partition(_MARK)
    parts = [plain]
    while rest:
        marked, _, rest = rest.partition(_MARK)
        plain, _, rest = rest.partition(_MARK)
        parts += _words(marked, language), plain
    return b"".join(parts)


@lru_cache(maxsize=8192)
def _words(part: bytes, language: str) -> bytes:
    if part.startswith(b"{"):
        asked = msgspec.json.decode(part, type=_RulesToWord)
        return encode(wording(asked.rules, asked.next_rules), language)
    return encode(read_fact(part), language)
