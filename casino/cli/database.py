"""What a command checks before it trusts the database, and what it says when that fails."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader

from casino.cli.errors import CommandError

logger = logging.getLogger(__name__)


@contextmanager
def using_database() -> Iterator[None]:
    """Turns the database's errors into one line."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it timed out, and not that the password was wrong.
            with unpooled_connection():
                pass
        yield
    except (Error, sqlite3.Error) as error:
        where = (
            "DATABASE_URL"
            if connection.vendor == "postgresql"
            else connection.settings_dict["NAME"]
        )
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(f"Cannot use the database ({where}): {cause}") from error


@contextmanager
def unpooled_connection() -> Iterator[Any]:
    """A psycopg connection to the room's PostgreSQL database, apart from Django's."""
    backend: Any = connection
    with (
        connection.wrap_database_errors,
        backend.Database.connect(**backend.get_connection_params()) as unpooled,
    ):
        yield unpooled


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def check_encoding() -> None:
    """Any encoding but UTF8 lacks some letters, or counts a name's length in bytes."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding == "UTF8":
        return
    fault = f"The database's encoding is {encoding}, which cannot hold every name."
    create = "createdb --encoding UTF8 --locale C.UTF-8 --template template0"
    if is_empty():
        raise CommandError(f"{fault} Make it again with: {create}")
    # A room that is already in use stays open.
    logger.warning("%s Restore a `pg_dump --encoding UTF8` into one made by `%s`.", fault, create)


def unknown_migration() -> str:
    """The name of one that a newer release has applied, if any."""
    loader = MigrationLoader(connection)
    known = set(loader.disk_migrations)
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    # Older releases had django-axes, so its migrations are no sign of a newer one.
    applied = {(app, name) for app, name in loader.applied_migrations if app != "axes"}
    return ".".join(max(applied - known, default=()))


def refuse_newer_database() -> None:
    if name := unknown_migration():
        raise CommandError(
            f"The database is from a newer release (it has migration {name})."
            " Upgrade soft17, or restore a backup from before the upgrade."
        )


def is_empty() -> bool:
    return not MigrationLoader(connection).applied_migrations


def needs_migrating() -> bool:
    loader = MigrationLoader(connection)
    return bool(set(loader.graph.nodes) - set(loader.applied_migrations))


def require_current_database() -> None:
    refuse_newer_database()
    if needs_migrating():
        raise CommandError(
            "The database is empty or from an older release. Run soft17 serve first."
        )
