"""A backup: one SQLite file that holds the room as it stood at one moment, and its secret key.

It is marked with a random id in SQLite's `user_version`, which needs no table and so works on a
database of any release. The first start from it sees the mark: see restore.py.
"""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.utils.crypto import salted_hmac

from casino.config.sqlite_file import find_damage
from casino.config.write_ahead_log import connect_to_read

KEY_TABLE = "soft17_backup"
DRAFT_PREFIX = ".soft17-"
_LARGEST_MARK = 2**31 - 1
_PAGES_AT_ONCE = 256


def write_backup(source: Path, target: Path, key: str, *, replace: bool = True) -> bool:
    """The target appears whole or not at all. True if `key` is the room's, and so is in it."""
    with draft_folder(target.parent) as folder:
        draft = folder / "draft"
        with closing(connect_to_read(source)) as room, marked_copy(room, draft) as copy:
            copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
            if holds_key := is_key_of(copy, key):
                copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS secret_key", [key])
        if not replace:
            target.touch(0o600, exist_ok=False)  # claims the name, in case of a second backup
        draft.replace(target)
    return holds_key


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=parent) as folder:
        yield Path(folder)


@contextmanager
def marked_copy(room: sqlite3.Connection, path: Path) -> Iterator[sqlite3.Connection]:
    """Copies the room to a new private file, and checks it. Raises `sqlite3.Error` if damaged."""
    path.touch(0o600, exist_ok=False)
    with path.open("r+b") as file, closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.execute("PRAGMA fullfsync=ON")
        # All the steps share one read transaction, which in WAL mode holds no writer up.
        room.execute("BEGIN")
        room.execute("SELECT 1 FROM sqlite_master").fetchall()
        # Flushed a little at a time, so that the room's commits never queue behind the whole file.
        room.backup(copy, pages=_PAGES_AT_ONCE, progress=lambda *_: os.fsync(file.fileno()))
        room.execute("ROLLBACK")
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, that opens without side files
        if damage := find_damage(copy):
            raise sqlite3.DatabaseError(f"it is damaged ({damage})")
        copy.execute(f"PRAGMA user_version = {new_mark()}")
        yield copy


def new_mark() -> int:
    return 1 + secrets.randbelow(_LARGEST_MARK)


def holds_room(database: sqlite3.Connection) -> bool:
    """Whether it has ever had a table. Every room is given three as it first opens."""
    return bool(_first_value(database, "tables_historicaltable", "id"))


def key_in(backup: sqlite3.Connection) -> str:
    """Empty if it holds none, as those of earlier releases do not."""
    return _first_value(backup, KEY_TABLE, "secret_key")


def is_key_of(database: sqlite3.Connection, key: str) -> bool:
    return _first_value(database, "tables_keyfingerprint", "digest") in ("", fingerprint(key))


def fingerprint(key: str) -> str:
    return salted_hmac("key fingerprint", "", key, algorithm="sha256").hexdigest()


def _first_value(database: sqlite3.Connection, table: str, column: str) -> str:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall():
        return ""
    rows = database.execute(f"SELECT {column} FROM {table} LIMIT 1").fetchall()
    return str(rows[0][0]) if rows else ""
