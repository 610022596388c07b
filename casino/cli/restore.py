"""A restored room voids its rounds in progress, whose cards may have been shown since."""

import logging

from django.db import connection

from casino.cli.backup_file import KEY_TABLE, new_mark
from casino.cli.errors import CommandError
from tables.engine.refusal import Refusal
from tables.live.metrics import Metrics
from tables.live.store.restoring import retire_every_shoe
from tables.live.store.writer import Writer

logger = logging.getLogger(__name__)


def retire_shoes_if_restored() -> None:
    if _mark():
        logger.warning("The room was restored from a backup. %s", retire_shoes())


def retire_shoes() -> str:
    """Says what it did. The mark goes last, so a start that is killed is finished by the next."""
    mark = _mark()
    try:
        tables = retire_every_shoe(Writer(Metrics()), mark or new_mark())
    except Refusal:
        raise CommandError("The database would not save the new shoes. Try again.") from None
    if mark:
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")  # if it was copied in by hand
            cursor.execute("PRAGMA user_version = 0")
    return f"Tables given a new shoe, with any stakes returned: {tables:,}."


def _mark() -> int:
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA user_version")
        return int(cursor.fetchone()[0])
