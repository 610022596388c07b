"""A party on one Wi-Fi meets no limit, even if all that it does is done in the same instant."""

from contextlib import ExitStack

import httpx
import pytest
from websockets.sync.client import connect

from tables.models import RoomSettings
from tables.practice.drills.drill import CARDS_AHEAD
from tests.operations.test_limits import first_message
from tests.support.pages import Pages, csrf_token, form_cookies

pytestmark = pytest.mark.slow

PARTY = 200
LEARNERS, REPORTS_EACH = 30, 20


def set_passcode(passcode):
    RoomSettings.objects.update_or_create(pk=1, defaults={"passcode": passcode})


@pytest.fixture
def room(still_room):
    yield still_room
    still_room.call(set_passcode, "")


def test_200_people_get_in_drill_give_names_and_connect_beside_a_tv(room):
    host = Pages(room.url, room.make_player("Host"))
    cup = host.post("/tournaments/new/").headers["Location"]
    room.call(set_passcode, "sesame")
    cookies = form_cookies(room.url)

    with ExitStack() as stack:
        line = stack.enter_context(httpx.HTTPTransport(verify=False))

        def come_in(mistypes):
            options = {"cookies": cookies, "headers": {"X-CSRFToken": csrf_token(cookies)}}
            phone = httpx.Client(base_url=room.url, transport=line, timeout=60, **options)
            if mistypes:
                assert phone.post("/door/", data={"passcode": "sesami"}).status_code == 403
            assert phone.post("/door/", data={"passcode": "Sesame"}).status_code == 302
            return phone

        def open_socket(phone, path):
            cookies = "; ".join(f"{each.name}={each.value}" for each in phone.cookies.jar)
            url, headers = room.url.replace("http", "ws") + path, {"Cookie": cookies}
            options = {"origin": room.url, "proxy": None, "max_queue": None, "close_timeout": 0}
            socket = stack.enter_context(connect(url, additional_headers=headers, **options))
            assert first_message(socket)["type"] != "error"

        phones = [come_in(mistypes=number % 8 == 0) for number in range(PARTY)]
        tv = come_in(mistypes=False)
        report = {"answers": [], "held": ["hard-19-10-stand"] * CARDS_AHEAD}
        for phone in phones[:LEARNERS] * REPORTS_EACH:
            assert phone.post("/drills/cards/?decks=6", json=report).status_code == 200
        for number, phone in enumerate(phones):
            assert phone.post("/account/guest/", data={"name": f"P{number}"}).status_code == 302
        for phone in phones:
            open_socket(phone, "/ws/lobby/")  # it counts against the address, as the TV's does
        open_socket(tv, f"/ws{cup}")
