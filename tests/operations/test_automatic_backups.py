"""The backups that a SQLite room makes unasked."""

import os
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from casino.cli import automatic_backups
from casino.cli.automatic_backups import SPARE_BYTES, back_up_before_upgrade, back_up_daily
from casino.cli.backup_file import holds_room, key_in
from tests.operations.test_restore import execute, soft17
from tests.support.admin_pages import words_of
from tests.support.people import admin
from tests.support.room import ROOT
from tests.support.services import wait_until


@pytest.fixture
def database(tmp_path):
    execute(tmp_path / "soft17.sqlite3", (ROOT / "tests/data/stored/format-2.sql").read_text())
    return tmp_path / "soft17.sqlite3"


@pytest.fixture
def backups(database, settings, monkeypatch):
    monkeypatch.setattr(automatic_backups, "sqlite_path", lambda: database)
    settings.BACKUP_DIR = database.with_name("backups")
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


def made(path, days_ago, size=0):
    if not path.is_dir():
        path.write_bytes(bytes(size))
    os.utime(path, (time.time() - days_ago * 86400,) * 2)
    return path


def ages(folder):
    return sorted(round((time.time() - path.stat().st_mtime) / 86400) for path in folder.iterdir())


def migrations_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]


@pytest.mark.slow
def test_a_room_is_backed_up_before_it_is_upgraded_and_as_it_opens(database, make_room, tmp_path):
    before = migrations_in(database)
    (tmp_path / "backups").write_text("a file is in the folder's way")
    assert "not upgraded" in soft17(tmp_path, "serve", "--port", "0").stderr
    assert migrations_in(database) == before

    (tmp_path / "backups").unlink()
    room = make_room(SOFT17_DATA_DIR=str(tmp_path))
    (backup,) = tmp_path.glob("backups/before-upgrade-*")
    assert "Upgrading the room" in room.server.output
    assert str(backup) in room.server.output
    assert migrations_in(backup) == before < migrations_in(database)

    wait_until(lambda: list(tmp_path.glob("backups/daily-*")), "the daily backup")
    for path in tmp_path.glob("backups/*.sqlite3"):
        with closing(sqlite3.connect(path)) as copy:
            assert holds_room(copy)
            assert key_in(copy) == (tmp_path / "secret_key").read_text()


def test_migrating_by_hand_backs_up_first_too(database, tmp_path):
    before = migrations_in(database)
    assert soft17(tmp_path, "manage", "migrate", "accounts").returncode == 0
    (backup,) = tmp_path.glob("backups/before-upgrade-*")
    assert migrations_in(backup) == before < migrations_in(database)


@pytest.mark.django_db
def test_upgrading_a_restored_room_spares_the_copy_from_the_first_upgrade(backups, database):
    first = back_up_before_upgrade()
    assert back_up_before_upgrade() == first
    execute(database, "PRAGMA user_version = 17")  # the mark of a backup
    assert back_up_before_upgrade() != first


def test_one_backup_is_made_a_day_and_the_newest_three_are_kept(backups):
    for days in (2, 3, 4):
        made(backups / f"daily-{days}.sqlite3", days)
    back_up_daily()
    newest = max(backups.iterdir(), key=os.path.getmtime).stat()
    back_up_daily()
    assert ages(backups) == [0, 2, 3]
    assert max(backups.iterdir(), key=os.path.getmtime).stat() == newest


def test_the_rooms_own_copies_go_after_two_weeks_and_no_other_file_does(backups):
    (backups / "replaced-1").mkdir()
    made(backups / "replaced-1", 30)
    for name in ("daily-1.sqlite3", "before-upgrade-1.sqlite3"):
        made(backups / name, 15)
    made(backups / "before-upgrade-2.sqlite3", 13)
    made(backups / "mine.sqlite3", 400)
    back_up_daily()
    assert ages(backups) == [0, 13, 30, 400]


def test_daily_backups_can_be_turned_off(backups, settings):
    settings.DAILY_BACKUPS = 0
    back_up_daily()
    assert ages(backups) == []


@pytest.mark.parametrize(("capacity", "left"), [(2_500_000, [0, 20]), (1_100_000, [20])])
def test_a_backup_never_fills_the_disk_or_costs_the_newest_one(
    backups, monkeypatch, caplog, capacity, left
):
    def disk_usage(folder):
        used = sum(path.stat().st_size for path in folder.iterdir())
        return SimpleNamespace(free=SPARE_BYTES + capacity - used)

    monkeypatch.setattr(automatic_backups.shutil, "disk_usage", disk_usage)
    monkeypatch.setattr(automatic_backups, "KEPT_FOR", automatic_backups.DAY * 20.5)
    for days in (20, 21):
        made(backups / f"daily-{days}.sqlite3", days, size=1_000_000)
    back_up_daily()
    assert ages(backups) == left
    assert ("MB are free" in caplog.text) == (0 not in left)


def test_a_damaged_room_does_not_push_out_its_good_backups(backups, database, caplog):
    for days in (2, 3, 4):
        made(backups / f"daily-{days}.sqlite3", days)
    database.write_bytes(database.read_bytes()[:-4096] + bytes(4096))
    back_up_daily()
    assert ages(backups) == [2, 3, 4]
    assert "daily backup failed" in caplog.text


@pytest.mark.django_db
def test_the_admins_front_page_shows_the_newest_backup_and_warns_if_it_is_old(backups):
    boss = admin()
    assert "no backup yet" in words_of(boss.get("/admin/"))
    made(backups / "daily-3.sqlite3", 3)
    assert "no backup for over two days" in words_of(boss.get("/admin/"))
    back_up_daily()
    page = words_of(boss.get("/admin/"))
    assert str(max(backups.iterdir(), key=os.path.getmtime)) in page
    assert "no backup" not in page
