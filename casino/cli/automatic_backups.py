"""The backups that a SQLite room makes unasked: one a day, and one before each upgrade."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from casino.cli.backup_file import DRAFT_PREFIX, holds_room, write_backup
from casino.cli.database import sqlite_path
from casino.cli.errors import CommandError
from casino.config.write_ahead_log import connect_to_read, wal_size

logger = logging.getLogger(__name__)

USUAL_DAILY_BACKUPS = 3
DAY = timedelta(days=1)
# Every copy holds players' names, and some of those players will since have asked to be erased.
KEPT_FOR = timedelta(days=14)
SPARE_BYTES = 200_000_000  # left free for the room itself


def back_up_daily() -> None:
    """Makes a backup if one is due, and removes those that have had their time."""
    most = USUAL_DAILY_BACKUPS if settings.DAILY_BACKUPS is None else settings.DAILY_BACKUPS
    _remove_expired()
    if most and not any(_age(path) < DAY for path in _dailies()):
        try:
            _back_up(time.strftime("daily-%Y-%m-%d-%H%M%S.sqlite3", time.gmtime()), SPARE_BYTES)
        except (OSError, sqlite3.Error) as error:
            logger.warning("The daily backup failed, and will be tried again in an hour: %s", error)
    dailies = _dailies()
    # The newest is kept however old it is, because then no new one could be made.
    for path in [*dailies[most:], *(path for path in dailies[1:] if _age(path) > KEPT_FOR)]:
        path.unlink(missing_ok=True)


def back_up_before_upgrade() -> Path | None:
    """None for a first start that was interrupted, which has nothing to lose."""
    with closing(connect_to_read(sqlite_path())) as database:
        if not holds_room(database):
            return None
        (mark,) = database.execute("PRAGMA user_version").fetchone()
    # Named for the migrations done, so that an upgrade which fails half way and is tried again
    # neither replaces the first copy nor adds one at every try. A restored room adds its mark.
    done = len(MigrationRecorder(connection).applied_migrations())
    name = f"before-upgrade-{done}-{mark}.sqlite3" if mark else f"before-upgrade-{done}.sqlite3"
    logger.warning("Upgrading the room, which opens when that is done. Backing it up first.")
    try:
        return _back_up(name, spare_bytes=0)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The room was not upgraded, because it cannot be backed up in {settings.BACKUP_DIR}:"
            f" {error}. Put that right, and start it again."
        ) from error


def _back_up(name: str, spare_bytes: int) -> Path:
    source, folder = sqlite_path(), settings.BACKUP_DIR
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # of a process that was killed
        shutil.rmtree(draft)
    needed = source.stat().st_size + wal_size(source) + spare_bytes
    older = _dailies()[1:]
    while (free := shutil.disk_usage(folder).free) < needed:
        if free + sum(path.stat().st_size for path in older) < needed:
            raise OSError(f"it needs {needed / 1e6:,.0f} MB, and {free / 1e6:,.0f} MB are free")
        older.pop().unlink()
    write_backup(source, folder / name, settings.SECRET_KEY)
    return folder / name


def _remove_expired() -> None:
    """A room that `restore` replaced stays, as the only record of the play since its backup."""
    for path in settings.BACKUP_DIR.glob("before-upgrade-*.sqlite3"):
        if _age(path) > KEPT_FOR:
            path.unlink()


def _dailies() -> list[Path]:
    """The newest first."""
    return sorted(settings.BACKUP_DIR.glob("daily-*.sqlite3"), key=_age)


def _age(path: Path) -> timedelta:
    """A date in the future, from a clock that was wrong, counts as if it were in the past."""
    return timedelta(seconds=abs(time.time() - path.stat().st_mtime))
