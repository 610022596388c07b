"""The analyses in the database. They are only a saving, so a failure here is logged and no more."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import TypeVar

from django.db import Error, connection
from django.db.models import Q, QuerySet
from msgspec.msgpack import Decoder

from tables.engine.blackjack.odds.analysis import ODDS_RULES, cache_key
from tables.engine.blackjack.rules import Rules
from tables.engine.formats import Unreadable
from tables.history.models import Round
from tables.live.models.table import IN_LOBBY, Table
from tables.odds.models import StoredAnalysis

MOST_STORED = 200  # of 256 KB each
ROUNDS_AHEAD = 100  # how far into the rounds that wait for grading to look

logger = logging.getLogger(__name__)
T = TypeVar("T")


def load(key: str, decoder: Decoder[T]) -> T | None:
    try:
        stored = StoredAnalysis.objects.filter(key=key).first()
        return decoder.decode(stored.data) if stored else None
    except Exception as error:
        logger.warning("Cannot read the stored odds for %s: %s", key, error)
        return None
    finally:
        connection.close()


def store(key: str, data: bytes, lately_used: Collection[str]) -> None:
    try:
        StoredAnalysis.objects.update_or_create(key=key, defaults={"data": data})
        _evict(lately_used)
    except Error as error:
        logger.warning("Cannot store the odds for %s: %s", key, error)
    finally:
        connection.close()


def rule_sets(tables: QuerySet[Table]) -> list[Rules]:
    return [Rules.parse(values) for values in tables.order_by().values(*ODDS_RULES).distinct()]


def _evict(lately_used: Collection[str]) -> None:
    """Delete the excess: first what nothing needs, then what only an empty private table does."""
    keys = set(StoredAnalysis.objects.values_list("key", flat=True))
    excess = len(keys) - MOST_STORED
    if excess <= 0:
        return
    tables = Table.objects.filter(is_open=True)
    in_use = tables.filter(IN_LOBBY | Q(seats__player__is_bot=False) | Q(seats_apart__isnull=False))
    needed = {*lately_used, *map(cache_key, [*rule_sets(in_use), *_ungraded_rules()])}
    of_a_table = set(map(cache_key, rule_sets(tables)))
    spare = sorted(keys - needed, key=lambda key: (key in of_a_table, key))  # old versions first
    StoredAnalysis.objects.filter(key__in=spare[:excess]).delete()


def _ungraded_rules() -> set[Rules]:
    found = set()
    for round_ in Round.objects.filter(graded=False).order_by("pk")[:ROUNDS_AHEAD]:
        with suppress(Unreadable):
            found.add(round_.record.rules)
    return found
