"""`casino.asgi:application` under Daphne's and uvicorn's own commands."""

import re
import subprocess
import sys

import httpx
import pytest

from tables.models import Round
from tests.support.remote.states import live_field, shorten_countdown
from tests.support.room import Server
from tests.support.services import free_port, listening, wait_until

pytestmark = pytest.mark.slow

ADMIN_LINK = re.compile(r"one-time link: (\S+)")


def command(name, port):
    return [sys.executable, "-m", name, "--port", str(port), "casino.asgi:application"]


def rounds_played(slug):
    return Round.objects.filter(table__slug=slug).count()


@pytest.fixture(params=["daphne", "uvicorn"])
def name(request):
    return request.param


@pytest.fixture
def hosted_room(name, make_room, monkeypatch):
    class OtherServer(Server):
        def launch(self):
            with self.log.open("w") as log:
                words = command(name, self.port)
                self.process = subprocess.Popen(words, env=self.env, stdout=log, stderr=log)
            return self

        def wait_until_open(self):
            """Without a request, which might be what starts the room."""
            wait_until(lambda: self.process.poll() or self.is_open(), name, timeout=120)
            assert self.is_open(), self.output

        def is_open(self):
            return ADMIN_LINK.search(self.output) and listening(self.port)

    monkeypatch.setattr("tests.support.room.Server", OtherServer)
    return make_room()


def test_a_new_room_opens_plays_and_keeps_time(hosted_room):
    room, server = hosted_room, hosted_room.server
    for path in ("/", "/static/play/main.js", ADMIN_LINK.search(server.output)[1]):
        assert httpx.get(room.url + path, timeout=60).status_code == 200
    table = room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "10S 9H 10D 8C  10H 9S 9D 8D")
    ann.bet(10)
    ann.act("stand")
    assert ann.seat["stack"] == 1010_00
    ann.bet(10)
    ann.until(lambda _: ann.seat["actions"])
    assert "Traceback" not in server.output

    # Nobody connects to the next process, and its clock ends the round all the same.
    server.kill()
    room.call(shorten_countdown, table, milliseconds=0)
    missed = room.call(live_field, table, "due_at")
    server.start()
    wait_until(lambda: room.call(live_field, table, "due_at") > missed, "more time")
    room.call(shorten_countdown, table, milliseconds=0)
    wait_until(lambda: room.call(rounds_played, table) == 2, "the deadline", timeout=60)

    server.process.terminate()
    server.process.wait(timeout=30)
    assert "Traceback" not in server.output


def test_a_room_that_cannot_start_stops_its_server_and_says_why(name, room):
    words = command(name, free_port())
    result = subprocess.run(words, env=room.env, capture_output=True, text=True, timeout=120)
    assert result.returncode != 0
    assert "soft17: Another process is serving the room" in result.stderr
    assert "Traceback" not in result.stderr
