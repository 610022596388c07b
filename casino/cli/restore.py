"""A restored room must not deal on from its old shoes, whose seeds may have been shown since.

`soft17 backup` marks its copy with a random id, in SQLite's `user_version`. That needs no table,
so it works on a database of any release.
"""

import logging
import secrets
import sqlite3

from django.db import connection

from casino.cli.errors import CommandError
from tables.engine.refusal import Refusal
from tables.live.metrics import Metrics
from tables.live.store.restoring import retire_every_shoe
from tables.live.store.writer import Writer

logger = logging.getLogger(__name__)

_LARGEST_ID = 2**31 - 1


def mark_as_backup(copy: sqlite3.Connection) -> None:
    copy.execute(f"PRAGMA user_version = {_new_id()}")


def retire_shoes_if_restored() -> None:
    if _mark():
        logger.warning("The room was restored from a backup. %s", retire_shoes())


def retire_shoes() -> str:
    """Says what it did. The mark goes last, so a start that is killed is finished by the next."""
    mark = _mark()
    try:
        tables = retire_every_shoe(Writer(Metrics()), mark or _new_id())
    except Refusal:
        raise CommandError("The database would not save the new shoes. Try again.") from None
    if mark:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA user_version = 0")
    return f"Tables given a new shoe, with any stakes returned: {tables:,}."


def _mark() -> int:
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA user_version")
        return int(cursor.fetchone()[0])


def _new_id() -> int:
    return 1 + secrets.randbelow(_LARGEST_ID)
