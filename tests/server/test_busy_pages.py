"""Pages that pile up hold up neither play, nor other pages, nor the room's exit."""

import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tables.accounts.models import Player
from tests.support.migrated import migrated_postgres_url
from tests.support.pages import Pages, csrf_token, form_cookies
from tests.support.people import PASSWORD
from tests.support.room import ROOT, Room
from tests.support.services import listening, wait_until
from tests.support.sockets import cookie_header

# It prints how long the grace is meant to be, but waits as long as its argument says.
NEVER_STOPS = """
import sys, threading, time
from casino.server import stopping

def timer(seconds, function, real=threading.Timer):
    print(seconds, flush=True)
    return real(float(sys.argv[1]), function)

threading.Timer = timer
stopping.stop_on_signal(lambda: print("stopping", flush=True))
print("serving", flush=True)
time.sleep(600)
"""


def make_members(count):
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, "s" * 22, iterations=1)
    for number in range(count):
        Player.objects.create(username=f"member-{number}", name="Ann", password=hashed)


def send(room, lines, cookies, path, **form):
    """Without waiting for the answer."""
    line = lines.enter_context(closing(HTTPConnection("127.0.0.1", room.server.port, timeout=120)))
    headers = {
        **cookie_header(cookies),
        "X-CSRFToken": csrf_token(cookies),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    line.request("POST" if form else "GET", path, urlencode(form), headers)
    return line


def test_sixty_sign_ins_wait_their_turn_and_a_signal_does_not_wait_for_them(tmp_path, postgres):
    program = (sys.executable, "-m", "tests.server.held_hashing")
    room = Room(tmp_path, program=program, DATABASE_URL=migrated_postgres_url(postgres))
    hold, held = tmp_path / "data/hold", tmp_path / "data/held"

    def sign_in_and_stick(count):
        held.unlink(missing_ok=True)
        hold.touch()
        sent = [
            send(
                room,
                lines,
                cookies,
                "/account/sign-in/",
                username=f"member-{number}",
                password=PASSWORD,
            )
            for number in range(count)
        ]
        wait_until(held.exists, "a password to be hashing")
        return sent

    with closing(room), ExitStack() as lines:
        room.call(make_members, 60)
        cookies = form_cookies(room.url)
        ann = room.seat(room.make_table())
        sign_ins = sign_in_and_stick(60)
        assert [Pages(room.url).get(path).status_code for path in ("/", "/healthz")] == [200, 200]
        assert ann.bet(10)
        hold.unlink()
        assert [line.getresponse().status for line in sign_ins] == [302] * 60

        sign_in_and_stick(3)
        for path in ["/", "/static/css/base.css"] * 20:
            send(room, lines, cookies, path)
        room.server.process.terminate()
        assert room.server.process.wait(timeout=30) == 0  # the three are still stuck
        assert not listening(room.server.port)
        assert "Traceback" not in room.server.output, room.server.output


@contextmanager
def process_that_will_not_stop(signal_number, grace_seconds):
    """It has had one signal, and has set its timer for less than the promised five seconds."""
    command = [sys.executable, "-c", NEVER_STOPS, str(grace_seconds)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "serving\n"
            process.send_signal(signal_number)
            assert float(process.stdout.readline()) < 5
            yield process
        finally:
            process.kill()


def test_the_end_of_the_grace_ends_the_process():
    with process_that_will_not_stop(signal.SIGTERM, grace_seconds=0.1) as process:
        assert process.wait(timeout=30) == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_second_signal_ends_the_process_at_once(number):
    with process_that_will_not_stop(number, grace_seconds=600) as process:
        assert process.stdout.readline() == "stopping\n"
        process.send_signal(number)
        assert process.wait(timeout=30) == 0
