"""A date and an hour for tests that run Django in their own process."""

import itertools
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from django.utils import timezone

from tables.live.models import timestamps


def set_to_midweek(monkeypatch):
    """Noon on next week's Wednesday, so that neither a day nor a week ends during the test.

    Each reading is a millisecond after the last. A model field's default still has the real time.
    """
    today = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)
    ticks = itertools.count(timestamps.to_ms(today + timedelta(days=9 - today.weekday())))
    monkeypatch.setattr(timestamps, "time", SimpleNamespace(time_ns=lambda: next(ticks) * 10**6))
    monkeypatch.setattr(timezone, "now", lambda: timestamps.to_datetime(next(ticks)))
