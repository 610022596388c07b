"""Working through many rows a few at a time, so that play goes on."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

ROWS_AT_ONCE = 250
# SQLite does not queue its writers. They poll, so the lock must be left free for a while.
REST_SECONDS = 0.05


def batches(rows: QuerySet[Any], size: int = ROWS_AT_ONCE) -> Iterator[list[Any]]:
    """Their keys, found outside any transaction."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield keys[start : start + size]


def delete(rows: QuerySet[Any]) -> None:
    for number, keys in enumerate(batches(rows)):
        if number:
            time.sleep(REST_SECONDS)
        rows.filter(pk__in=keys).delete()


def rewrite(rows: QuerySet[Any], changes: Callable[[Any], dict[str, Any]]) -> None:
    """`changes` gives the values that a row should have. Only rows that differ are locked."""
    everything = rows.model._base_manager

    def edits(row: Any) -> dict[str, Any]:
        return {name: new for name, new in changes(row).items() if getattr(row, name) != new}

    has_written = False
    for keys in batches(rows):
        stale = [row.pk for row in everything.filter(pk__in=keys) if edits(row)]
        if not stale:
            continue
        if has_written:
            time.sleep(REST_SECONDS)
        with transaction.atomic():
            for row in (
                everything.select_for_update(no_key=True).filter(pk__in=stale).order_by("pk")
            ):
                everything.filter(pk=row.pk).update(**edits(row))
        has_written = True
