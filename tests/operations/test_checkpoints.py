"""The room's own checkpoints, which never overlap a write."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from casino.config import write_ahead_log
from casino.config.write_ahead_log import CHECKPOINT_BYTES, checkpoint, connect, wal_size
from tests.support.services import wait_until


def pragmas(*names):
    return [connection.cursor().execute(f"PRAGMA {name}").fetchone()[0] for name in names]


def test_a_commit_reaches_the_drive_and_starts_no_checkpoint(room):
    assert room.call(pragmas, "synchronous", "fullfsync", "wal_autocheckpoint") == [2, 1, 0]


def test_deleted_rows_are_overwritten_whatever_sqlite_was_built_to_do():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"PRAGMA secure_delete=OFF; {write_ahead_log.PRAGMAS}")
        assert database.execute("PRAGMA secure_delete").fetchone() == (1,)


def test_a_checkpoint_copies_nothing_while_another_connection_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(write_ahead_log, "LOCK_WAIT_SECONDS", 0)
    path = tmp_path / "database"
    with closing(connect(path)) as writer:
        writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE shoes (seed); BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            checkpoint(path)
        assert b"shoes" not in path.read_bytes()
        writer.execute("COMMIT")
        checkpoint(path)
        assert b"shoes" in path.read_bytes()


def test_a_room_keeps_its_log_short_and_opens_with_it_after_a_kill(make_room):
    room = make_room()
    path = room.folder / "data/soft17.sqlite3"
    with closing(connect(path)) as database:
        database.execute(f"CREATE TABLE filler AS SELECT zeroblob({2 * CHECKPOINT_BYTES})")
    wait_until(lambda: wal_size(path) <= CHECKPOINT_BYTES, "a checkpoint")
    assert path.stat().st_size > 2 * CHECKPOINT_BYTES
    ann = room.seat("green-room")
    room.server.kill()
    room.server.start()
    ann.reconnect()
    assert ann.seat["name"] == "Ann"
