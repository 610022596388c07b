"""Getting the database ready to serve. On PostgreSQL, many processes may do it at once."""

import itertools
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from msgspec.structs import replace

from casino.cli.automatic_backups import back_up_before_upgrade
from casino.cli.backup_file import fingerprint
from casino.cli.database import (
    check_encoding,
    is_empty,
    needs_migrating,
    refuse_newer_database,
    unpooled_connection,
)
from casino.cli.errors import CommandError
from casino.cli.half_restored import refuse_lagging_sequences, refuse_missing_foreign_keys
from tables.engine.blackjack.presets import PRESETS
from tables.engine.blackjack.rule_values import DealerRule, Surrender
from tables.engine.blackjack.rules import MOST_SPOTS, Rules
from tables.engine.default_names import DOWNTOWN, GREEN_ROOM, MONTE_CARLO
from tables.live.models.table import Table
from tables.live.models.titled import name_columns
from tables.room.models.key import KeyFingerprint

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = 0x50F717
_LOCK_TRIES_PER_SECOND = 5

_DOWNTOWN_RULES = Rules(
    decks=2, dealer_rule=DealerRule.H17, surrender=Surrender.LATE, min_bet=10, max_bet=1000
)
_MONTE_CARLO_RULES = replace(PRESETS["European"], perfect_pairs=True, twenty_one_plus_three=True)
# Name, address, rules and bots.
STARTER_TABLES = [
    (GREEN_ROOM, "green-room", Rules(), 0),
    (DOWNTOWN, "downtown", _DOWNTOWN_RULES, 2),
    (MONTE_CARLO, "monte-carlo", _MONTE_CARLO_RULES, 2),
]


def prepare_database(*, new_key: bool = False) -> None:
    with _one_process_at_a_time():
        check_encoding()
        _migrate()
        with transaction.atomic():
            agree_on_key(new_key=new_key)
            # Deleted tables leave history, so the starter tables do not come back.
            if not Table.history.exists():
                for name, slug, rules, bots in STARTER_TABLES:
                    table = Table(**name_columns(name), slug=slug, bots=bots)
                    table.rules = replace(rules, max_spots=MOST_SPOTS, bet_behind=True)
                    table.save()


def migrate_database() -> None:
    with _one_process_at_a_time():
        _migrate()


def _migrate() -> None:
    refuse_newer_database()
    refuse_lagging_sequences()
    if needs_migrating():
        prepare_to_upgrade()
    call_command("migrate", interactive=False, verbosity=0)
    refuse_missing_foreign_keys()


def prepare_to_upgrade() -> None:
    if is_empty():
        return
    if connection.vendor == "postgresql":
        logger.warning("Upgrading the room, which opens when that is done.")
    elif backup := back_up_before_upgrade():
        logger.warning("The room as it was before the upgrade is in %s", backup)


def agree_on_key(*, new_key: bool) -> None:
    """A process with another key would sign out every player who reached it, guests for good."""
    digest = fingerprint(settings.SECRET_KEY)
    if not new_key and KeyFingerprint.objects.exclude(digest=digest).exists():
        raise CommandError(
            "This is not the secret key that the room was started with. Give every process the same"
            " SOFT17_SECRET_KEY, or put back the secret_key file; soft17 restore does that from a"
            " backup. To change keys, add --new-key."
        )
    KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": digest})


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """The lock is a transaction's. Behind a pooler, a session's would outlive the process."""
    if connection.vendor == "sqlite":  # only one process gets this far
        yield
        return
    with unpooled_connection() as lock:
        for tries in itertools.count():
            lock.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            if lock.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK]).fetchone()[0]:
                break
            # Waiting inside the transaction could take the pooler's last connection.
            lock.rollback()
            if tries == 10 * _LOCK_TRIES_PER_SECOND:
                logger.warning("Waiting for another process to finish preparing the database.")
            time.sleep(1 / _LOCK_TRIES_PER_SECOND)
        yield
