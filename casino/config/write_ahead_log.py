"""SQLite's write-ahead log (WAL), which holds the latest commits in a file beside the database.

A checkpoint copies them into the database. The room makes its own, for two reasons:

- SQLite up to 3.51.2 can lose a commit that is made just as a checkpoint starts (its "WAL-reset
  bug"). Its automatic checkpoints take no write lock, so they are off in every process.
- SQLite applies a WAL to whatever file has the database's name, even an older copy. So the room
  counts its checkpoints in the database's header, where it shows which file a WAL continues.
"""

import atexit
import sqlite3
from contextlib import closing
from pathlib import Path

# Play rewrites the same few pages, so a rarer checkpoint has little more to copy.
CHECKPOINT_BYTES = 16 * 1024 * 1024
LOCK_WAIT_SECONDS = 10
PRAGMAS = (
    "PRAGMA synchronous=FULL;"
    "PRAGMA fullfsync=ON;"  # on macOS, a plain fsync leaves the data in the drive's cache
    "PRAGMA secure_delete=ON;"  # or every backup would copy an erased player in the free pages
    "PRAGMA wal_autocheckpoint=0;"
    # The file shrinks to this when SQLite starts it again, so a larger one is due a checkpoint.
    f"PRAGMA journal_size_limit={CHECKPOINT_BYTES};"
)

# From https://sqlite.org/fileformat.html#the_database_header. The count is `application_id`.
_WAL_MODE_HEADER = (slice(18, 20), b"\x02\x02")
_COUNT_IN_HEADER = slice(68, 72)


def wal_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def wal_size(database: Path) -> int:
    try:
        return wal_of(database).stat().st_size
    except FileNotFoundError:
        return 0


def connect(database: Path) -> sqlite3.Connection:
    """A connection apart from Django's, with the same settings, in autocommit mode."""
    connection = sqlite3.connect(
        database, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.executescript(PRAGMAS)
    return connection


def connect_to_read(database: Path) -> sqlite3.Connection:
    """It reads the WAL too, but unlike other connections makes no checkpoint as it closes."""
    # With no WAL, a read-only connection would leave an empty one behind.
    mode = "ro" if wal_size(database) else "rw"
    address = f"{database.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(address, uri=True, timeout=60, isolation_level=None)


def start_counting(database: Path) -> None:
    """For the process that is about to serve the room."""
    # The last connection to close deletes the WAL, and the next WAL would not hold the count.
    held_open = connect(database)
    _count(held_open)
    atexit.register(held_open.close)
    # A WAL's count is one ahead of its file's. After two, a copy from before this run is known.
    checkpoint(database)
    checkpoint(database)


def checkpoint(database: Path) -> None:
    """Only the process that serves the room may call it.

    One connection holds the write lock while another copies. SQLite's FULL checkpoint would hold
    that lock while it waited for a backup to end, and goes on without it if it cannot get it.
    """
    with closing(connect(database)) as lock, closing(connect(database)) as copier:
        lock.execute("BEGIN IMMEDIATE")
        busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        lock.execute("ROLLBACK")
        if not busy and copied == frames:
            lock.execute(f"PRAGMA application_id = {_count(lock) + 1}")


def has_foreign_wal(database: Path) -> bool:
    """Whether the WAL was written for another file than this. It changes neither.

    Call it before this process connects: closing the file would drop that connection's locks.
    """
    if not wal_size(database):
        return False
    with database.open("rb", buffering=0) as file:
        place, wal_mode = _WAL_MODE_HEADER
        if file.read(100)[place] != wal_mode:  # as in every file that `soft17 backup` writes
            return True
        with closing(connect_to_read(database)) as reader:
            reader.execute("BEGIN")  # a running room's checkpoints now stop at what this can see
            with_wal = _count(reader)
            file.seek(0)
            alone = int.from_bytes(file.read(100)[_COUNT_IN_HEADER])
    return with_wal not in (alone, alone + 1)


def _count(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA application_id").fetchone()[0])
