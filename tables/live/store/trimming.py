"""Deleting what the room has outlived, so that it needs nobody to look after it."""

import asyncio
from datetime import timedelta

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.live.models.fact_field import tells_of_void
from tables.live.models.state import LogEntry
from tables.live.models.timestamps import to_ms

# The log serves for catching up and for knowing a command that is sent again.
LOG_KEPT_FOR = timedelta(days=1)
ROWS_AT_ONCE = 200  # few enough that a table never waits long for SQLite's write lock
REST_SECONDS = 0.1


async def keep_trimmed() -> None:
    while await database_sync_to_async(trim_some, thread_sensitive=False)():
        await asyncio.sleep(REST_SECONDS)


def trim_some() -> bool:
    """Delete a few old log entries and expired sessions. True if there may be more."""
    now = timezone.now()
    since, until = to_ms(now - LOG_KEPT_FOR), to_ms(now + LOG_KEPT_FOR)
    # A round that a repair voided has no record, so only the log knows that its number is taken.
    disposable = LogEntry.objects.exclude(tells_of_void("events"))
    # Ids follow time, so no index is needed. An entry from a wrong clock must not hold up the rest.
    oldest = disposable.order_by("pk").values_list("pk", "at")[:ROWS_AT_ONCE]
    entries = [pk for pk, at in oldest if not since <= at <= until]
    expired = Session.objects.filter(expire_date__lt=now)
    sessions = list(expired.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    if entries:
        LogEntry.objects.filter(pk__in=entries).delete()
    if sessions:
        expired.filter(pk__in=sessions).delete()
    return ROWS_AT_ONCE in (len(entries), len(sessions))
