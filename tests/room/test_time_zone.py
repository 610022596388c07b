"""The room's time zone, in the admin, in downloads and in the leaderboard's weeks."""

import csv
import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tables.models import RoomSettings, Round, Standing
from tests.stats.conftest import archive  # noqa: F401
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import admin, guest

pytestmark = pytest.mark.django_db

SETTINGS = "/admin/tables/roomsettings/1/change/"
MONDAY, WEEK = date(2026, 3, 23), timedelta(weeks=1)  # Europe's clocks go forward on the 29th


def march(day, hour=0, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


@pytest.fixture
def move(monkeypatch):
    def move(zone, at):
        room = RoomSettings.current()
        room.time_zone = zone
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda: at)
            room.save()
        return RoomSettings.current()

    return move


def test_an_admin_chooses_the_zone_and_history_records_it_in_english():
    RoomSettings.current().save()
    boss = admin()
    boss.cookies["django_language"] = "de"
    assert "Mars" in OpenPage(boss, SETTINGS).send(time_zone="Mars/Olympus")
    assert RoomSettings.current().time_zone == "UTC"
    OpenPage(boss, SETTINGS).send(time_zone="Asia/Tokyo")
    history = words_of(boss.get(SETTINGS.replace("change", "history")))
    assert "Changed Time zone from “UTC” to “Asia/Tokyo”." in history


def test_a_week_runs_from_midnight_to_midnight_even_when_the_clocks_change(move):
    room = move("Europe/Berlin", at=march(1))
    assert room.week_at(march(22, 22, 59)).monday == MONDAY - WEEK
    assert room.week_at(march(22, 23)) == room.week_at(march(29, 21, 59)) == (MONDAY, march(22, 23))
    assert room.week_at(march(29, 22)) == (MONDAY + WEEK, march(29, 22))


@pytest.mark.parametrize(
    ("zone", "changed_at", "ends_at"),
    [
        ("Asia/Tokyo", march(25), march(29, 15)),
        ("America/Los_Angeles", march(23, 2), march(30, 7)),  # where it is still last Sunday
        ("Asia/Tokyo", march(29, 20), march(29, 20)),  # where it is already next Monday
    ],
)
def test_a_change_of_zone_keeps_this_weeks_start_and_moves_only_its_end(
    move, zone, changed_at, ends_at
):
    room, minute = move(zone, at=changed_at), timedelta(minutes=1)
    assert room.week_at(march(23) - minute).monday < room.week_at(changed_at).monday
    for moment in (march(23), changed_at - minute, ends_at - minute):
        assert room.week_at(moment).monday == MONDAY
    assert room.week_at(changed_at).began_at in (march(23), ends_at)
    assert room.week_at(ends_at) == (MONDAY + WEEK, ends_at)


def test_changing_back_does_not_bring_back_a_week_that_has_ended(move):
    move("Asia/Tokyo", at=march(29, 20))
    room = move("UTC", at=march(29, 21))
    assert room.week_at(march(29, 21)) == (MONDAY + WEEK, march(29, 20))


def test_the_leaderboard_counts_a_round_in_the_rooms_week(archive, move, client, monkeypatch):  # noqa: F811
    monkeypatch.setattr(
        "tests.stats.conftest.now_ms", lambda: 1000 * int(march(29, 20).timestamp())
    )
    archive.win(archive.player("Ann"))
    move("Asia/Tokyo", at=march(1))
    archive.grade()
    assert Standing.objects.latest("since").since == MONDAY + WEEK
    monkeypatch.setattr(timezone, "now", lambda: march(29, 21))
    assert "Since Monday 30 March, 00:00 JST." in client.get("/leaderboard/").text


def test_the_admin_prints_and_searches_times_in_the_rooms_zone(archive, move):  # noqa: F811
    archive.win(archive.player("Ann"))
    Round.objects.update(ended_at=march(29, 20))
    move("Asia/Tokyo", at=march(1))
    boss, printed = admin(), "March 30, 2026, 5 a.m."
    assert printed in boss.get("/admin/tables/round/").text
    searches = {printed: 1, "2026-03-30": 1, "2026-03-29": 0, "0001-01-01": 0}
    for search, count in searches.items():
        found = boss.get("/admin/tables/round/", {"q": search}).context["cl"].result_count
        assert found == count, search


def test_downloads_give_times_in_the_rooms_zone(archive, move):  # noqa: F811
    ann = guest()
    archive.win(ann.player)
    Round.objects.update(ended_at=march(29, 20))
    move("Asia/Tokyo", at=march(1))
    (row,) = csv.DictReader(
        ann.get("/history/export.csv").getvalue().decode("utf-8-sig").splitlines()
    )
    assert (row["time"], row["time_zone"]) == ("2026-03-30 05:00:00", "Asia/Tokyo")
    assert next(iter(row.items())) == ("time_utc", "2026-03-29 20:00:00")  # where it was released
    document = json.loads(ann.get("/account/data.json").getvalue())
    assert document["ledger"][0]["at"].endswith("+09:00")


def test_a_zone_that_this_computer_does_not_know_leaves_the_admin_working():
    RoomSettings.objects.bulk_create([RoomSettings(pk=1, time_zone="Mars/Olympus")])
    assert admin().get(SETTINGS).status_code == 200
