"""`soft17 restore`, and the checks that keep a replaced or damaged file from opening as a room."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from casino.cli.backup_file import fingerprint, key_in
from casino.config.data_dir import secret_key
from casino.config.sqlite_file import database_file, refuse_damaged_file
from tests.support.clubs import add_night, make_club
from tests.support.pages import Pages
from tests.support.room import ROOT, run_soft17

OLD_KEY = "the key of an earlier release's room"


def soft17(folder, *words, **settings):
    env = os.environ | {"SOFT17_DATA_DIR": str(folder), **settings}
    env["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    return run_soft17(*words, env=env)


def refusal(folder, *words, **settings):
    result = soft17(folder, *words, **settings)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.suffix != ".lock"}


@pytest.fixture
def old_backup(tmp_path):
    """As the release of format 2 wrote them, with no key inside."""
    path = tmp_path / "old.sqlite3"
    execute(path, (ROOT / "tests/data/stored/format-2.sql").read_text())
    execute(path, f"INSERT INTO tables_keyfingerprint VALUES (1, '{fingerprint(OLD_KEY)}')")
    execute(path, "PRAGMA user_version = 17")
    return path


@pytest.mark.slow
def test_one_file_brings_a_room_back_and_the_room_that_it_replaced_is_kept(make_room, tmp_path):
    room, backup = make_room(), tmp_path / "room copy.sqlite3"
    data, table = room.folder / "data", room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "6H 9C 5H 9S")
    ann.bet(25)
    bo, cy = (room.make_player(name)["player"] for name in ("Bo", "Cy"))
    club, organiser = room.call(make_club, ann.player, [bo, cy]), Pages(room.url, ann.account)
    room.call(add_night, club, bo, ann.player, cy)
    standings = organiser.get(f"{club}standings.json").json()
    assert [row["points"] for row in standings["standings"]] == [3, 2, 1]
    assert "holds the room's secret key" in room.command("backup", str(backup)).stdout
    ann.act("stand")
    organiser.post(f"{club}end-season/", season=1)
    assert organiser.get(f"{club}standings.json").json()["season"] == 2
    assert "is running. Stop it first" in refusal(data, "restore", backup)

    def stack_after_restoring(file):
        room.server.kill()
        restored = room.command("restore", str(file))
        assert restored.returncode == 0, restored.stderr
        room.server.start()
        ann.close()
        ann.reconnect()
        return ann.seat["stack"], restored.stdout.partition("run: soft17 restore ")[2].strip()

    stack, replaced = stack_after_restoring(backup)
    assert stack == 1000_00
    ann.until(lambda view: view["shoe"]["number"] == 3)  # one for the restore, one for the restart
    assert stack_after_restoring(replaced)[0] == 975_00  # which was only in its -wal

    room.env["SOFT17_DATA_DIR"] = str(tmp_path / "another computer")
    assert stack_after_restoring(backup) == (1000_00, "")
    assert Pages(room.url, ann.account).get(f"{club}standings.json").json() == standings
    with closing(sqlite3.connect(tmp_path / "another computer/soft17.sqlite3")) as database:
        assert key_in(database) == ""


@pytest.mark.parametrize("place", ["beside the backup", "in the room", "in the settings"])
def test_an_earlier_releases_backup_is_restored_with_its_key(old_backup, tmp_path, place):
    data, settings = tmp_path / "data", {}
    data.mkdir()
    if place == "in the settings":
        settings["SOFT17_SECRET_KEY"] = OLD_KEY
    else:
        (data / "secret_key").write_text("another room's key")
        ((data if place == "in the room" else tmp_path) / "secret_key").write_text(f"{OLD_KEY}\n")

    assert soft17(data, "restore", old_backup, **settings).returncode == 0
    assert [path.read_text() for path in data.glob("secret_key")] == ([] if settings else [OLD_KEY])
    with closing(sqlite3.connect(data / "soft17.sqlite3")) as database:
        assert database.execute("SELECT 1 FROM accounts_player WHERE name = 'Ann'").fetchall()


@pytest.mark.slow
def test_a_backup_whose_key_is_lost_opens_with_a_new_one_on_request(
    old_backup, make_room, tmp_path
):
    data = tmp_path / "data"
    assert "add --new-key" in refusal(data, "restore", old_backup)
    assert "not the key of the room" in refusal(data, "restore", old_backup, SOFT17_SECRET_KEY="x")
    assert soft17(data, "restore", "--new-key", old_backup).returncode == 0
    room = make_room(SOFT17_DATA_DIR=str(data))
    assert "restored from a backup" in room.server.output
    assert room.command("audit", "chips").returncode == 0


def test_a_restore_that_is_refused_changes_nothing(old_backup, tmp_path):
    data, file = tmp_path / "data", tmp_path / "file"
    data.mkdir()
    shutil.copy(old_backup, data / "soft17.sqlite3")
    (data / "secret_key").write_text(OLD_KEY)
    before, whole = contents(data), old_backup.read_bytes()

    assert "There is no file" in refusal(data, "restore", file)
    for content, cause in [
        (b"", "not a backup"),
        (b"a shopping list " * 100, "not a backup"),
        (b"PGDMP", "Use pg_restore"),
        (whole[: len(whole) // 2], "malformed"),
    ]:
        file.write_bytes(content)
        assert cause in refusal(data, "restore", file)
    assert "pg_restore" in refusal(data, "restore", old_backup, DATABASE_URL="postgres:///room")
    execute(old_backup, "INSERT INTO django_migrations VALUES (999, 'tables', '9999_jokers', 0)")
    assert "newer release" in refusal(data, "restore", old_backup)
    assert contents(data) == before


@pytest.mark.slow
def test_a_file_copied_over_a_killed_room_is_refused_and_left_as_it_is(make_room, tmp_path):
    room, backup, plain_copy = make_room(), tmp_path / "backup", tmp_path / "plain copy"
    data = room.folder / "data"
    database = data / "soft17.sqlite3"
    room.command("backup", str(backup))
    room.server.process.terminate()
    room.server.process.wait()
    shutil.copy(database, plain_copy)
    room.server.start()
    room.seat("green-room")
    room.close()

    for copy in (backup, plain_copy):
        shutil.copy(copy, database)
        line = refusal(data, "serve", "--port", "0")
        assert "has been replaced" in line
        assert "soft17 restore FILE" in line
        assert database.read_bytes() == copy.read_bytes()

    shutil.copy(backup, database)
    (data / "soft17.sqlite3-wal").rename(tmp_path / "moved out, as the refusal says")
    room.server.start().kill()
    with closing(sqlite3.connect(database)) as opened:
        assert not opened.execute("SELECT 1 FROM accounts_player WHERE name = 'Ann'").fetchall()
        assert key_in(opened) == ""


@pytest.mark.parametrize("trace", ["secret_key", "soft17.sqlite3-wal", "backups"])
@pytest.mark.parametrize("emptied", [True, False], ids=["empty", "missing"])
def test_a_lost_database_is_not_taken_for_a_new_room(tmp_path, trace, emptied):
    (tmp_path / trace).touch()
    if emptied:
        (tmp_path / "soft17.sqlite3").touch()
    before = contents(tmp_path)
    with pytest.raises(ImproperlyConfigured, match=f"missing or empty, but {trace} shows"):
        database_file(tmp_path)
    assert contents(tmp_path) == before


def test_a_key_file_that_is_not_utf8_is_refused_and_a_backups_key_replaces_it(old_backup, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "secret_key").write_bytes(b"damaged \xff")
    with pytest.raises(ImproperlyConfigured, match="secret_key is not UTF-8"):
        secret_key(data)
    (tmp_path / "secret_key").write_text(OLD_KEY)
    assert soft17(data, "restore", old_backup).returncode == 0
    assert secret_key(data) == OLD_KEY


def test_a_key_that_was_made_in_the_folder_counts_only_once_a_room_has_been_served(tmp_path):
    secret_key(tmp_path)
    (tmp_path / "soft17.sqlite3").touch()  # as any command of an earlier release left them
    database = database_file(tmp_path)

    (tmp_path / "serve.lock").touch()
    database.write_bytes(b"")
    with pytest.raises(ImproperlyConfigured, match="missing or empty"):
        database_file(tmp_path)


def test_a_damaged_database_is_refused_and_its_newest_backup_is_named(old_backup, tmp_path):
    database, backups = tmp_path / "soft17.sqlite3", tmp_path / "backups"
    backups.mkdir()
    whole = shutil.copy(old_backup, backups / "daily.sqlite3").read_bytes()
    (tmp_path / "secret_key").write_text(OLD_KEY)

    database.write_bytes(whole[:-4096] + bytes(4096))
    line = refusal(tmp_path, "serve", "--port", "0")
    assert "is damaged" in line
    assert str(backups / "daily.sqlite3") in line

    database.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(ImproperlyConfigured, match="is damaged"):
        refuse_damaged_file(database)
    database.write_bytes(bytes(4096) + whole[4096:])
    with pytest.raises(ImproperlyConfigured, match="not a SQLite database"):
        database_file(tmp_path)
