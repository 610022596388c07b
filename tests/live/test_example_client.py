"""docs/developers/example_client.py, run as its reader would, against a real room."""

import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest

from tests.support.pages import Pages
from tests.support.remote.room import change_room
from tests.support.room import ROOT
from tests.support.services import wait_until
from tests.support.tournament_crowd import standings

pytestmark = pytest.mark.slow


@contextmanager
def client(*words):
    command = [sys.executable, ROOT / "docs/developers/example_client.py", *words]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def lines_of(process):
    printed, errors = process.communicate(timeout=90)
    assert process.returncode == 0, errors
    return printed.splitlines()


def test_it_plays_a_table_by_the_chart_and_leaves(room):
    slug = room.make_table(pace="instant")
    room.seat(slug, "Ann").do("sit_out", on=True)  # an empty table would retire the stacked shoe
    room.stack_shoe(slug, "AS 9C KH 7D  8S AD 8C 6S 10D 10H")
    with client(f"{room.url}/tables/{slug}/", "Robot", "--rounds", "2") as robot:
        assert lines_of(robot) == ["Round 1: +7.5", "Round 2: +10"]
    assert [seat["name"] for seat in room.connect(slug).view["seats"]] == ["Ann"]


def test_it_says_when_it_needs_a_passcode_or_there_is_no_such_table(room):
    def complaint(*flags):
        with client(f"{room.url}/tables/no-such-table/", "Robot", *flags) as robot:
            (line,) = robot.communicate(timeout=90)[1].splitlines()
        return line

    room.call(change_room, passcode="sesame")
    try:
        assert "Give it with --passcode" in complaint()
        assert "table" in complaint("--passcode", "sesame")
    finally:
        room.call(change_room, passcode="")


def test_it_plays_a_tournament_through_to_its_place(room):
    host = Pages(room.url, room.make_player("Hattie"))
    numbers = {"rounds": 1, "final_rounds": 1, "final_seats": 2, "bet_seconds": 120}
    path = host.post("/tournaments/new/", pace="instant", bots=1, **numbers).headers["location"]

    def robots():
        return [row for row in standings(room.url, path)["standings"] if row["name"] == "Robot"]

    with client(room.url + path, "Robot") as robot:
        wait_until(robots, "the client to join")
        host.post(f"{path}start/")
        *rounds, last = lines_of(robot)
    (row,) = robots()
    assert len(rounds) == row["rounds"] >= 1
    assert last == f"Place {row['place']} of 2"
