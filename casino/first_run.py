"""Getting the database ready to serve. Any number of processes may do it at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from tables.engine.blackjack.rules import PRESETS, DealerRule, Rules, Surrender
from tables.models import Table

_ADVISORY_LOCK = 0x50F717

STARTER_TABLES = [
    ("The Green Room", "green-room", Rules(), 0),
    (
        "Downtown",
        "downtown",
        Rules(
            decks=2,
            dealer_rule=DealerRule.H17,
            surrender=Surrender.LATE,
            min_bet=10,
            max_bet=1000,
        ),
        2,
    ),
    ("Monte Carlo", "monte-carlo", PRESETS["European"], 2),
]


def prepare_database() -> None:
    with _one_process_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            # Even deleted tables leave history, so an admin's clean sweep is not undone.
            if not Table.history.exists():
                for name, slug, rules, bots in STARTER_TABLES:
                    Table(name=name, slug=slug, bots=bots, rules=rules).save()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # An empty database of its own makes a lock that dies with its holder, on any system.
        with closing(sqlite3.connect(settings.DATA_DIR / "start.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
