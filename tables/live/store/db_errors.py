"""Telling an outage, which passes by itself, from a fault in the code or in one table."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db

from tables.live.models.state import LiveState

logger = logging.getLogger(__name__)

_REJECTED_STATEMENT = (db.IntegrityError, db.DataError, db.ProgrammingError, db.NotSupportedError)
# PostgreSQL's codes.
_DEADLOCK, _LOCK_TIMEOUT, _AFTER_A_FAILED_STATEMENT = "40P01", "55P03", "25P02"


def is_outage(error: Exception) -> bool:
    """Whether the database is at fault, and not the statement that it was given."""
    if not isinstance(error, db.Error) or isinstance(error, _REJECTED_STATEMENT):
        return False
    cause = error.__cause__
    # SQLite reports bad SQL as an OperationalError, as it does a full disk. Only the code differs.
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        return False
    return getattr(cause, "sqlstate", None) != _AFTER_A_FAILED_STATEMENT


def is_locked_out(error: Exception) -> bool:
    """Whether PostgreSQL undid this transaction because another held a row that it needed."""
    return getattr(error.__cause__, "sqlstate", None) in (_DEADLOCK, _LOCK_TIMEOUT)


@contextmanager
def ignoring_outage() -> Iterator[None]:
    """For work that is tried again anyway. The clock reports the outage, once."""
    try:
        yield
    except db.Error as error:
        if not is_outage(error):
            raise


def drop_connections() -> None:
    """Close this thread's connection and the pool's dead ones, which take a second each to fail."""
    db.connection.close()
    if pool := getattr(db.connection, "pool", None):
        pool.check()


def flag_damaged(table_id: int) -> None:
    if LiveState.objects.filter(pk=table_id, damaged=False).update(damaged=True):
        logger.error("Table %s is damaged. Void its round in the admin to mend it.", table_id)
