"""A room as a release left it must open whole in every later one. Never regenerate a sample.

The samples leave out sessions, cached odds and the fingerprint of the secret key.
"""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tables.accounts.models import Player
from tables.models import Round, Seat
from tests.support.pages import Pages
from tests.support.remote.players import balance_of, sign_in
from tests.support.room import ROOT
from tests.support.services import wait_until
from tests.support.tournament_crowd import Crowd, standings

# The sample of format 2 has none.
OLD_NOTICE = """
    INSERT INTO tables_notice (player_id, table_id, kind, text, at)
    SELECT p.id, t.id, 'chips', 'You were given 1,007.5 chips.', 1
    FROM accounts_player p, tables_table t WHERE p.name = 'Ann' AND t.slug = 'hosted'
"""


def sign_in_at_seat(number):
    return sign_in(Seat.objects.get(number=number).player)


def sign_in_as(name):
    return sign_in(Player.objects.get(name=name))


def verdicts_of_past_rounds():
    """As they would be stored now, once upgraded."""
    results = [row.record.result for row in Round.objects.all()]
    return [[hand.why.stored.decode() for hand in each.seats[0].hands] for each in results]


def what_is_shown(room, account, places):
    """At the tables, the club and the tournament of the sample of format 3."""

    def pick(rows, keys):
        return [[row.get(key) for key in keys.split()] for row in rows]

    shown = {}
    for name, slug in places["tables"].items():
        snapshot = room.connect(slug, account).snapshot
        view = snapshot["view"]
        shown[name] = {
            "seats": pick(view["seats"], "seat name stack spot_of"),
            "hands": [pick(seat["hands"], "cards stake") for seat in view["seats"]],
            "min_bet": view["rules"]["min_bet"],
            "purses": pick(view.get("players", ()), "name chips net"),
            "backers": pick(snapshot["backers"], "name stack net"),
            "chat": pick(snapshot["chat"], "name text"),
        }
    for name, keys in [("club", "name place points"), ("tournament", "name place chips rounds")]:
        page = Pages(room.url, account).get(f"{places[name]}standings.json")
        shown[name] = pick(page.json()["standings"], keys)
    return shown


def open_sample(number, make_room, folder, more_rows=""):
    with closing(sqlite3.connect(folder / "soft17.sqlite3")) as database:
        database.executescript((ROOT / f"tests/data/stored/format-{number}.sql").read_text())
        database.executescript(more_rows)
    return make_room(SOFT17_DATA_DIR=str(folder))


@pytest.mark.slow
def test_a_room_in_format_1_opens_whole_and_plays_on_mid_round(make_room, tmp_path):
    room = open_sample(1, make_room, tmp_path)
    ann = room.connect("stored", room.call(sign_in_at_seat, 7))

    assert (ann.seat["stack"], ann.seat["hands"][0]["cards"]) == (978_00, ["10S", "3D"])
    assert [line["text"] for line in ann.snapshot["chat"]] == ["Good evening"]
    [past] = room.call(verdicts_of_past_rounds)
    assert past[0] == '["beats",20,19]'
    ann.act("stand")
    assert (ann.view["last"]["dealer"], ann.seat["stack"]) == (["2C", "9H", "KH"], 978_00)

    assert room.command("audit", "chips").returncode == 0
    for command, path in [("verify", "shoes/1"), ("verify", "shoes/2"), ("replay", "rounds/1")]:
        download = tmp_path / "download.json"
        download.write_bytes(httpx.get(f"{room.url}/tables/stored/{path}.json", timeout=30).content)
        assert room.command(command, str(download)).returncode == 0


@pytest.mark.slow
def test_a_room_in_format_2_opens_whole_and_its_tournament_finishes(make_room, tmp_path):
    room = open_sample(2, make_room, tmp_path, OLD_NOTICE)
    ann, bo = room.call(sign_in_as, "Ann"), room.call(sign_in_as, "Bo")
    path, practice = "/tournaments/aoetl9ucteey1khothh9/", "6qrkdo5a5sftmrgyrigt"
    rows = standings(room.url, path)["standings"]
    stacks = [(row["name"], row["chips"], row["rounds"]) for row in rows]
    assert stacks == [("Bo", 1080_00, 1), ("Ann", 1070_00, 1), ("Pip", 1060_00, 1)]
    assert room.connect(rows[1]["table"], ann).seat["hands"][0]["cards"] == ["2H", "3C"]

    hosted = room.connect("hosted", ann)
    in_german = room.connect("hosted", ann, query="?language=de")
    assert hosted.snapshot["notices"][0]["text"] == "You were given 1,007.5 chips."
    assert "1.007,5" in in_german.snapshot["notices"][0]["text"]
    assert (hosted.view["rules"]["charlie"], hosted.view["line"][0]["name"]) == (5, "Bo")
    hosted.act("surrender")
    assert hosted.view["last"]["seats"][0]["net"] == -5_00
    # No admin chose its rules, so that was its last round for balances.
    hosted.until(lambda view: view["options"]["kind"] == "friends")
    assert (hosted.seat["stack"], room.call(balance_of, ann["player"])) == (1000_00, 1009_00)
    assert (hosted.view["rules"]["charlie"], hosted.view["line"][0]["name"]) == (5, "Bo")

    pages = Pages(room.url, ann)
    assert room.connect(practice, ann).seat["stack"] == 990_00
    assert pages.get(f"/tables/{practice}/count/").json()["running"] == -2
    assert '"best_ms": 41000' in pages.get("/drills/count-down/").text

    with Crowd(room, path, []) as crowd:
        crowd.add(ann)
        crowd.add(bo)
        crowd.plays_qualifying = crowd.plays_final = True
        wait_until(lambda: standings(room.url, path)["state"] == "finished", "the final")
    assert [row["rounds"] for row in standings(room.url, path)["standings"]] == [3, 3, 2]
    assert room.command("audit", "chips").returncode == 0


def test_a_room_in_format_3_opens_whole_and_its_clubs_night_finishes(make_room, tmp_path):
    """format-3.json has its addresses, and what it showed just before it was stopped."""
    room = open_sample(3, make_room, tmp_path)
    before = json.loads((ROOT / "tests/data/stored/format-3.json").read_text())
    places, tables = before["places"], before["places"]["tables"]
    ann, bo, cy = (room.call(sign_in_as, name) for name in ("Ann", "Bo", "Cy"))
    assert what_is_shown(room, ann, places) == before["shown"]
    assert room.connect("stored", ann).snapshot["emblems"][str(ann["player"])] == ["owl", "teal"]
    count = Pages(room.url, ann).get(f"/tables/{tables['practice']}/count/").json()
    assert (count["system"], count["plan"]["ramp"]) == ("zen", "2:2,4:6")

    room.connect("stored", cy)  # a backer who has long been away would be sent home once paid
    two_spots, friends = (room.connect(tables[name], ann) for name in ("lobby", "friends"))
    for socket in (two_spots, two_spots, friends):
        socket.do("act", decision=socket.view["decision"], action="stand")
    assert [seat["name"] for seat in two_spots.view["last"]["seats"]] == ["Ann", "Ann"]
    [backer] = room.connect("stored", cy).snapshot["backers"]
    assert backer["last"]["nets"] == [two_spots.view["last"]["seats"][0]["hands"][0]["net"]]
    assert friends.view["last"]["round"] == 2
    assert room.call(balance_of, bo["player"]) == 1000_00

    def nights_played():
        page = Pages(room.url, ann).get(f"{places['club']}standings.json")
        return [row["nights"] for row in page.json()["standings"]]

    with Crowd(room, places["tournament"], []) as crowd:
        crowd.accounts = {each["player"]: each for each in (ann, bo)}
        crowd.plays_qualifying = True
        wait_until(lambda: nights_played() == [2, 2, 2], "the second night's result")
    assert standings(room.url, places["tournament"])["standings"][-1]["name"] == "Cy"

    assert room.command("audit", "chips").returncode == 0
    for command, path in [("verify", "shoes/1"), ("replay", "rounds/2")]:
        download = tmp_path / "download.json"
        download.write_bytes(httpx.get(f"{room.url}/tables/stored/{path}.json", timeout=30).content)
        assert room.command(command, str(download)).returncode == 0
