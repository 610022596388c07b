"""What a process does before it serves, under `soft17 serve` or any other ASGI server."""

import atexit
import os
from contextlib import ExitStack

from django.conf import settings
from django.db import connection

from casino.cli.database import is_empty, needs_migrating, sqlite_path, using_database
from casino.cli.errors import CommandError
from casino.cli.first_run import migrate_database, prepare_database
from casino.cli.restore import retire_shoes_if_restored
from casino.config.data_dir import SERVE_LOCK, Locked, file_lock
from casino.config.sqlite_file import refuse_damaged_file
from casino.config.write_ahead_log import start_counting
from tables.accounts.first_admin import setup_path
from tables.room.models.identity import room_id

# Long enough for a process that has just been told to stop.
LOCK_WAIT_SECONDS = 3


def start_up(*, public: bool = False, new_key: bool = False) -> str | None:
    """Get the room ready, and give the path that creates its admin if it has none."""
    if settings.DEBUG and (public or settings.PUBLIC_URL):
        raise CommandError("SOFT17_DEBUG shows secrets to visitors. Unset it to let others in.")
    os.umask(0o077)
    try:
        with using_database():
            _claim_data_dir()
            _check_file()
            prepare_database(new_key=new_key)
            retire_shoes_if_restored()
            room_id()  # cached from now on, so that an outage cannot keep it from anyone
            if connection.vendor == "sqlite":
                start_counting(sqlite_path())
            return setup_path()
    finally:
        connection.close()  # this thread makes no more queries


def upgrade_existing_room() -> None:
    """For a command that must change an older release's backup before it is served."""
    _check_file()
    if is_empty():
        raise CommandError("There is no room here. Is SOFT17_DATA_DIR or DATABASE_URL right?")
    if needs_migrating():
        _claim_data_dir()
    migrate_database()


def _check_file() -> None:
    if connection.vendor == "sqlite":
        refuse_damaged_file(sqlite_path())


def _claim_data_dir() -> None:
    if connection.vendor != "sqlite":
        return
    until_exit = ExitStack()
    try:
        until_exit.enter_context(file_lock(settings.DATA_DIR / SERVE_LOCK, LOCK_WAIT_SECONDS))
    except Locked:
        raise CommandError(
            f"Another process is serving the room in {settings.DATA_DIR}. Stop it, or give this one"
            " another SOFT17_DATA_DIR. Several processes need PostgreSQL and Redis."
        ) from None
    atexit.register(until_exit.close)
