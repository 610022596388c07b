"""`soft17 backup`: copy a SQLite room as it stood at one moment, even while people play."""

import argparse
import os
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings

from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from casino.config import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to put the copy")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def run(arguments: argparse.Namespace) -> int:
    if environment.text("DATABASE_URL"):
        raise CommandError(
            'This room is on PostgreSQL. Use: pg_dump --format=custom --file=FILE "$DATABASE_URL"'
        )
    set_up_django()
    source, target = Path(str(settings.DATABASES["default"]["NAME"])), arguments.file
    key = settings.DATA_DIR / "secret_key"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, and so removes the draft
    try:
        _check_target(target, [key, *(Path(f"{source}{end}") for end in ("", "-wal", "-shm"))])
        if target.exists() and not arguments.force:
            raise FileExistsError
        with tempfile.TemporaryDirectory(prefix=".soft17-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            _copy(source, draft)
            if not arguments.force:
                target.touch(0o600, exist_ok=False)  # claims the name, in case of a second backup
            draft.replace(target)
    except FileExistsError:
        raise CommandError(f"{target} exists already. To replace it, add --force.") from None
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {source} to {target}: {error}.") from error
    print(f"Saved the room to {target} ({target.stat().st_size / 1e6:.1f} MB).")
    kept_in = "SOFT17_SECRET_KEY" if environment.text("SOFT17_SECRET_KEY") else key
    print(f"A restore also needs the secret key, so keep a copy of {kept_in}")
    return 0


def _check_target(target: Path, room_files: list[Path]) -> None:
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file, like {target / 'room.sqlite3'}")
    if target.exists() and not target.is_file():
        raise CommandError(f"{target} is not an ordinary file.")
    if target.resolve() in room_files:
        raise CommandError(f"{target} is one of the room's own files. Name another.")


def _copy(source: Path, draft: Path) -> None:
    from casino.cli.restore import mark_as_backup

    with (
        closing(sqlite3.connect(source, timeout=60)) as room,
        closing(sqlite3.connect(draft)) as copy,
    ):
        if not room.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables_table'").fetchone():
            raise CommandError(f"There is no room in {source.parent}. Is SOFT17_DATA_DIR right?")
        # In one step it is one read transaction, which in WAL mode holds no writer up.
        room.backup(copy)
        mark_as_backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, that opens without side files
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged ({' '.join(verdict.split())})")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
