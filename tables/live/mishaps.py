"""Telling an outage, which passes, from damage to one table, which an admin must mend."""

import logging

from django.db import DataError, Error, IntegrityError, connection

from tables.models import LiveState

logger = logging.getLogger(__name__)


def is_outage(error: Exception) -> bool:
    """The database is at fault, and not what it was asked to keep."""
    return isinstance(error, Error) and not isinstance(error, IntegrityError | DataError)


def is_deadlock(error: Exception) -> bool:
    """PostgreSQL undid this transaction so that another could go on."""
    return getattr(error.__cause__, "sqlstate", None) == "40P01"


def start_afresh() -> None:
    """Give up this thread's connection, and the pool's dead ones, each a second's wait to find."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def flag_damaged(table_id: int) -> None:
    if LiveState.objects.filter(pk=table_id, damaged=False).update(damaged=True):
        logger.error("Table %s is damaged. Void its round in the admin to mend it.", table_id)
