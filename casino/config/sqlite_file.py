"""The checks that keep a lost, replaced or damaged SQLite file from being opened as the room."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from casino.config.data_dir import BACKUPS, DATABASE, KEY, KEY_LOCK, SERVE_LOCK, private_file
from casino.config.write_ahead_log import connect, connect_to_read, has_foreign_wal, wal_of

_MAGIC = b"SQLite format 3\0"


def database_file(folder: Path) -> Path:
    """The room's database, made on first use. Every process calls it before it connects."""
    path = folder / DATABASE
    traces = _traces_of_a_room(folder)
    if traces and _size(path) <= 0:
        raise ImproperlyConfigured(
            f"{path} is missing or empty, but {traces[0].name} shows that a room was here."
            f" {_way_out(path)} If the room is on PostgreSQL, set DATABASE_URL. For a new room,"
            " empty the folder."
        )
    private_file(path)
    with _explaining_errors(path):
        if _size(path) == 0:
            with closing(connect(path)) as new:
                new.execute("PRAGMA user_version = 0")  # writes the header
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) != _MAGIC:
                raise ImproperlyConfigured(f"{path} is not a SQLite database. {_way_out(path)}")
        if has_foreign_wal(path):
            raise ImproperlyConfigured(
                f"{path} has been replaced, and {wal_of(path).name} is left from the old database."
                " Opening them together would damage it. To open the file that is there now, move"
                f" {wal_of(path).name} out of the folder. {_way_out(path)}"
            )
    return path


def refuse_damaged_file(path: Path) -> None:
    """It reads the whole file, so only a process that is about to serve calls it."""
    with _explaining_errors(path), closing(connect_to_read(path)) as database:
        if damage := find_damage(database):
            raise _damaged(path, damage)


def find_damage(database: sqlite3.Connection) -> str:
    # Most of the time would go on parsing every stored JSON value again.
    database.execute("PRAGMA ignore_check_constraints = ON")
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    return "" if verdict == "ok" else verdict.splitlines()[-1]


def _traces_of_a_room(folder: Path) -> list[Path]:
    """A new room's database is never empty by the time that any of these is made."""
    traces = [folder / BACKUPS, wal_of(folder / DATABASE)]
    # Any command makes a key, so one that was made here counts only once a room has been served.
    if _size(folder / KEY_LOCK) < 0 or _size(folder / SERVE_LOCK) >= 0:
        traces.insert(0, folder / KEY)
    return [trace for trace in traces if _size(trace) >= 0]


def _size(path: Path) -> int:
    """-1 if there is no such file, or it cannot be reached."""
    try:
        return path.stat().st_size
    except OSError:
        return -1


def _way_out(path: Path) -> str:
    advice = "To go back to a backup, run: soft17 restore FILE"
    if backups := list((path.parent / BACKUPS).glob("*.sqlite3")):
        return f"{advice} (the newest automatic one is {max(backups, key=_written_at)})."
    return f"{advice}."


def _written_at(path: Path) -> float:
    return path.stat().st_mtime


def _damaged(path: Path, cause: object) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{path} is damaged ({cause}). {_way_out(path)}")


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:  # such as a full disk; the file may be sound
        raise ImproperlyConfigured(f"Cannot use the database ({path}): {error}") from error
    except sqlite3.DatabaseError as error:
        raise _damaged(path, error) from error
