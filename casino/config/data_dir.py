"""The folder that holds a room's database and secret key."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

DATABASE, KEY, BACKUPS = "soft17.sqlite3", "secret_key", "backups"
KEY_LOCK, SERVE_LOCK = "secret_key.lock", "serve.lock"


class Locked(Exception):
    """Another process holds the lock."""


def data_dir() -> Path:
    """It is made with its first file. A room on PostgreSQL that is given a key has none."""
    folder = Path(os.environ.get("SOFT17_DATA_DIR") or platformdirs.user_data_dir("soft17"))
    return Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111 (Path's raises on ~typo)


def private_file(path: Path) -> Path:
    """Create the file if need be, for its owner only. SQLite gives its WAL the same mode."""
    with _explaining_errors(path.parent):
        if path.parent.is_file():
            raise OSError(0, "it is a file, not a folder")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _explaining_errors(path):
        # Never opened once it exists: closing any handle on it would drop SQLite's locks.
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
        if not (os.access(path, os.R_OK | os.W_OK) and os.access(path.parent, os.W_OK)):
            raise OSError(0, "this user may not write there")
        if path.stat().st_mode & 0o077:  # others can read it, as after a copy from a backup
            with suppress(PermissionError):
                path.chmod(0o600)
    return path


def secret_key(folder: Path) -> str:
    """The room's key, made on first use."""
    path = folder / KEY
    with _explaining_errors(path):
        if not path.exists():
            with file_lock(folder / KEY_LOCK, wait_seconds=60):
                if not path.exists():  # a process that started with this one may have made it
                    write_whole(path, secrets.token_urlsafe(50))
        key = read_key(path)
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it for a new key.")
    return key


def read_key(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise ImproperlyConfigured(
            f"{path} is not UTF-8 text. Save it as UTF-8, or restore it from a backup."
        ) from None


@contextmanager
def file_lock(path: Path, wait_seconds: float) -> Iterator[None]:
    """Locking an empty SQLite file works on any system, and ends if the process dies."""
    db = sqlite3.connect(private_file(path), timeout=wait_seconds, check_same_thread=False)
    with closing(db):
        try:
            db.execute("PRAGMA journal_mode=OFF")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Locked(path) from error
            raise
        yield


def write_whole(path: Path, text: str) -> None:
    """Nobody sees the file half written. Windows renames it only once it is closed."""
    draft = private_file(path.with_suffix(".draft"))
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {path} for the room's data ({error.strerror}). Set SOFT17_DATA_DIR."
        ) from error
