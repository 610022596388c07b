"""Noticing a PostgreSQL database in which `pg_restore` did only part of its work.

By default it goes on after an error. Over an old database it keeps the rows and sets the sequences
back. Cut short in a new one, it leaves out the foreign keys, which it adds last.
"""

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import connection

from casino.cli.errors import CommandError

HOW_TO_RESTORE = (
    "Make an empty database, point DATABASE_URL at it, and run:"
    ' pg_restore --no-owner --single-transaction --dbname="$DATABASE_URL" FILE'
)

_SEQUENCES = """
    SELECT attrelid::regclass::text, quote_ident(attname), objid::regclass::text
    FROM pg_depend
    JOIN pg_sequence ON seqrelid = objid AND classid = 'pg_class'::regclass
    JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
    WHERE attrelid::regclass::text = ANY(%s)
"""
_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, attname FROM pg_constraint
    JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
    WHERE contype = 'f'
"""


def refuse_lagging_sequences() -> None:
    """It needs no particular schema, so it can come before a migration, which would fail."""
    if connection.vendor != "postgresql":
        return
    tables = ["django_migrations", *connection.introspection.django_table_names()]
    with connection.cursor() as cursor:
        cursor.execute(_SEQUENCES, [tables])
        for table, column, sequence in cursor.fetchall():
            # The rows are read as of the statement's start, so other processes may be adding more.
            cursor.execute(
                f"SELECT (SELECT coalesce(max({column}), 0) FROM {table}),"
                f" last_value - (NOT is_called)::int FROM {sequence}"
            )
            largest, issued = cursor.fetchone()
            # A table that only ever has one row is given its id by hand.
            one_row = largest == 1 and table != get_user_model()._meta.db_table
            if largest > issued and not one_row:
                raise _half_restored(f"the next id for {table} is already in use")


def refuse_missing_foreign_keys() -> None:
    """For a database that has been migrated."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(_FOREIGN_KEYS)
        found = set(cursor.fetchall())
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.local_fields:
            table = model._meta.db_table
            if getattr(field, "db_constraint", False) and (table, field.column) not in found:
                raise _half_restored(f"{table} lacks a foreign key")


def _half_restored(sign: str) -> CommandError:
    return CommandError(f"The database was only partly restored: {sign}. {HOW_TO_RESTORE}")
