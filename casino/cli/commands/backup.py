"""`soft17 backup`: copy a SQLite room as it stood at one moment, even while people play."""

import argparse
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings

from casino.cli.backup_file import holds_room, write_backup
from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from casino.config import environment
from casino.config.data_dir import KEY
from casino.config.write_ahead_log import connect_to_read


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
    key = settings.DATA_DIR / KEY
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, and so removes the draft
    try:
        _check_target(target, [key, *(Path(f"{source}{end}") for end in ("", "-wal", "-shm"))])
        if target.exists() and not arguments.force:
            raise FileExistsError
        with closing(connect_to_read(source)) as room:
            if not holds_room(room):
                raise CommandError(
                    f"There is no room in {source.parent}. Is SOFT17_DATA_DIR right?"
                )
        holds_key = write_backup(source, target, settings.SECRET_KEY, replace=arguments.force)
    except FileExistsError:
        raise CommandError(f"{target} exists already. To replace it, add --force.") from None
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {source} to {target}: {error}.") from error
    print(f"Saved the room to {target} ({target.stat().st_size / 1e6:.1f} MB).")
    if holds_key:
        print("It holds the room's secret key, so keep it private.")
    else:
        print(
            "It lacks the room's secret key, which a restore needs. To include it, give this"
            " command the same SOFT17_SECRET_KEY as the room."
        )
    return 0


def _check_target(target: Path, room_files: list[Path]) -> None:
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file, like {target / 'room.sqlite3'}")
    if target.exists() and not target.is_file():
        raise CommandError(f"{target} is not an ordinary file.")
    if target.resolve() in room_files:
        raise CommandError(f"{target} is one of the room's own files. Name another.")
