"""`soft17 restore`: put a backup and its key in the place of a SQLite room."""

import argparse
import os
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import chain
from pathlib import Path

from casino.cli.backup_file import (
    DRAFT_PREFIX,
    KEY_TABLE,
    draft_folder,
    holds_room,
    is_key_of,
    key_in,
    marked_copy,
)
from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from casino.cli.half_restored import HOW_TO_RESTORE
from casino.config import environment
from casino.config.data_dir import (
    BACKUPS,
    DATABASE,
    KEY,
    SERVE_LOCK,
    Locked,
    data_dir,
    file_lock,
    read_key,
    write_whole,
)
from casino.config.write_ahead_log import connect_to_read, has_foreign_wal, wal_of, wal_size

LOCK_WAIT_SECONDS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup of the room")
    parser.add_argument(
        "--new-key",
        action="store_true",
        help="do without the backup's secret key; everyone is signed out, and guests lose their"
        " chips",
    )
    parser.epilog = "Stop the room first. The room that is replaced is kept in its backups folder."


def run(arguments: argparse.Namespace) -> int:
    if environment.text("DATABASE_URL"):
        raise CommandError(f"This room is on PostgreSQL. {HOW_TO_RESTORE}")
    backup, folder = arguments.file, data_dir()
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    os.umask(0o077)
    try:
        with file_lock(folder / SERVE_LOCK, LOCK_WAIT_SECONDS):
            kept = _restore(backup, folder, new_key=arguments.new_key)
    except Locked:
        raise CommandError(f"The room in {folder} is running. Stop it first.") from None
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot restore {backup}: {error}.") from error
    print(f"Restored the room in {folder} from {backup}. Start it with: soft17 serve")
    if kept:
        print(f"To undo this, run: soft17 restore {kept / DATABASE}")
    return 0


def _restore(backup: Path, folder: Path, *, new_key: bool) -> Path | None:
    """Killed at any point, it leaves the old room, the new one, or a folder that will not start."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # of a restore that was killed
        shutil.rmtree(draft)
    with draft_folder(folder) as drafts:
        with closing(_open(backup)) as source, marked_copy(source, drafts / DATABASE) as copy:
            if new_key:
                copy.execute("DELETE FROM tables_keyfingerprint")
            key = "" if new_key else _find_key(copy, backup, folder)
            copy.execute("PRAGMA secure_delete=ON")
            copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
        _refuse_newer_release(drafts)
        kept = _set_aside(folder)
        if key and not environment.text("SOFT17_SECRET_KEY"):
            write_whole(folder / KEY, key)
        (drafts / DATABASE).replace(folder / DATABASE)
    return kept


def _open(backup: Path) -> sqlite3.Connection:
    with backup.open("rb") as file:
        if file.read(5) == b"PGDMP":
            raise CommandError(f"{backup} is a PostgreSQL dump. Use pg_restore.")
    if has_foreign_wal(backup):
        raise CommandError(f"{wal_of(backup)} does not belong to {backup}. Move it away first.")
    if wal_size(backup):  # as in a copied data folder
        source = connect_to_read(backup)
    else:  # SQLite then makes no files beside it, so it may be on a read-only disk
        address = f"{backup.resolve().as_uri()}?immutable=1"
        source = sqlite3.connect(address, uri=True, isolation_level=None)
    try:
        if holds_room(source):
            return source
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise
    raise CommandError(f"{backup} is not a backup of a Soft 17 room.")


def _find_key(copy: sqlite3.Connection, backup: Path, folder: Path) -> str:
    without = "To do without it, add --new-key."
    if given := environment.text("SOFT17_SECRET_KEY"):
        if not is_key_of(copy, given):
            raise CommandError(
                f"SOFT17_SECRET_KEY is not the key of the room in {backup}. Unset it, here and for"
                f" soft17 serve, to use the backup's own. {without}"
            )
        return given
    files = [path for path in (backup.parent / KEY, folder / KEY) if path.is_file()]
    for key in chain([key_in(copy)], map(read_key, files)):
        if key and is_key_of(copy, key):
            return key
    raise CommandError(
        f"{backup} does not hold its secret key. Put the room's {KEY} file beside it, or set"
        f" SOFT17_SECRET_KEY. {without}"
    )


def _refuse_newer_release(drafts: Path) -> None:
    # Django is given the draft as its room, because the real one may be in no state to open.
    os.environ["SOFT17_DATA_DIR"] = str(drafts)
    set_up_django()
    from django.db import connection

    from casino.cli.database import unknown_migration

    with closing(connection):
        if name := unknown_migration():
            raise CommandError(
                f"The backup is from a newer release (it has migration {name}). Upgrade soft17"
                " first."
            )


def _set_aside(folder: Path) -> Path | None:
    """Moves the files as they are, since they may be damaged. None if there was no database."""
    # Under a fixed name at first, so that a second try gathers the rest in the same place.
    kept = folder / BACKUPS / "replaced-unfinished"
    # The database goes first. Without its WAL it would open, and lack the latest commits.
    files = [folder / f"{DATABASE}{end}" for end in ("", "-wal", "-shm", "-journal")]
    if not any(path.exists() for path in (*files, folder / KEY, kept)):
        return None
    kept.mkdir(parents=True, exist_ok=True)
    if (folder / KEY).exists():
        shutil.copy(folder / KEY, kept)
    for path in filter(Path.exists, files):
        path.rename(kept / path.name)
    name = time.strftime("replaced-%Y-%m-%d-%H%M%S", time.gmtime())
    kept = kept.rename(kept.with_name(f"{name}-{os.getpid()}"))
    return kept if (kept / DATABASE).exists() else None
