"""`soft17 backup`, and a restore as docs/hosts/running.md describes it."""

import os
import resource
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from tests.support.room import ROOT, SOFT17, run_soft17


def test_a_restored_room_never_deals_from_a_shoe_that_was_in_the_backup(make_room, tmp_path):
    room, copy = make_room(), tmp_path / "room copy.sqlite3"
    table = room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "6H 9C 5H 9S  KH")
    ann.bet(25)
    assert room.command("backup", str(copy)).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == [copy.name]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    ann.act("stand")
    assert (ann.seat["stack"], ann.view["shoe"]["number"]) == (975_00, 1)
    assert mark_on(room.folder / "data/soft17.sqlite3") == 0

    room.server.kill()
    restored = tmp_path / "restored"
    restored.mkdir()
    shutil.copyfile(copy, restored / "soft17.sqlite3")
    shutil.copy(room.folder / "data/secret_key", restored)
    room.env["SOFT17_DATA_DIR"] = str(restored)
    room.server.start()
    ann.close()
    ann.reconnect()

    assert (ann.view["phase"], ann.view["shoe"]["number"] > 1) == ("betting", True)
    ann.until(lambda view: view["shoe"]["number"] == 3)  # one for the restore, one for the restart
    assert ann.seat["stack"] == 1000_00
    assert "restored from a backup" in ann.snapshot["notices"][0]["text"]
    assert mark_on(restored / "soft17.sqlite3") == 0
    assert stat.S_IMODE((restored / "soft17.sqlite3").stat().st_mode) == 0o600
    assert ann.bet(10)


def mark_on(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.slow
def test_the_command_does_the_same_for_an_earlier_releases_backup(tmp_path):
    def restored():
        env = os.environ | {"SOFT17_DATA_DIR": str(tmp_path)}
        return run_soft17("restored", env=env)

    assert "no room here" in restored().stderr
    with closing(sqlite3.connect(tmp_path / "soft17.sqlite3")) as database:
        database.executescript((ROOT / "tests/data/stored/format-1.sql").read_text())
        live = "SELECT id FROM tables_shoe WHERE retired_at IS NULL"
        before = database.execute(live).fetchall()
        assert restored().stdout.endswith(f"returned: {len(before)}.\n")
        retired = "SELECT id FROM tables_shoe WHERE retired_reason = 'restored'"
        assert database.execute(retired).fetchall() == before != []


def test_a_file_is_replaced_only_on_request_and_only_by_a_whole_copy(room, tmp_path):
    copy = tmp_path / "copy"
    copy.write_text("precious")
    assert "add --force" in room.command("backup", str(copy)).stderr

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [SOFT17, "backup", "--force", copy]
    cut_short = subprocess.run(command, env=room.env, preexec_fn=little_room, capture_output=True)
    assert cut_short.stderr.startswith(b"soft17: Cannot copy")
    assert list(tmp_path.iterdir()) == [copy]
    assert copy.read_text() == "precious"

    assert room.command("backup", "--force", str(copy)).returncode == 0
    assert copy.read_bytes().startswith(b"SQLite format 3")


def test_a_backup_that_makes_no_sense_is_refused(room, tmp_path):
    def refusal(target, **settings):
        result = run_soft17("backup", "--force", target, env=room.env | settings)
        assert result.returncode == 1
        return result.stderr

    copy = tmp_path / "copy"
    assert "room's own files" in refusal(room.folder / "data/soft17.sqlite3")
    assert "no room in" in refusal(copy, SOFT17_DATA_DIR=str(tmp_path / "mistyped"))
    assert "pg_dump" in refusal(copy, DATABASE_URL="postgres://127.0.0.1:1/room")
    assert not copy.exists()
