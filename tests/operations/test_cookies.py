"""Rooms, and other Django sites, on different ports of one computer share a cookie jar."""

import re

import httpx
import pytest
from websockets.sync.client import connect

from tables.accounts.cookies import own_cookie
from tests.support.pages import Pages

FOREIGN = {"sessionid": "f" * 32, "csrftoken": "F" * 32}


@pytest.fixture
def browser():
    with httpx.Client(follow_redirects=True, timeout=60) as client:
        yield client


def submit(browser, room, path, **fields):
    page = browser.get(room.url + path).text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    return browser.post(room.url + path, data={"csrfmiddlewaretoken": token, **fields})


def greeted(browser, room):
    found = re.search(r"Welcome, <bdi>(\w+)", browser.get(room.url).text)
    return found and found[1]


def set_as_another_site(browser):
    for name, value in FOREIGN.items():
        browser.cookies.set(name, value, domain="127.0.0.1")


def test_two_rooms_each_keep_their_guest(room, make_room, browser):
    other = make_room()
    submit(browser, room, "/account/guest/", name="Ann")
    submit(browser, other, "/account/guest/", name="Bo")
    assert (greeted(browser, room), greeted(browser, other)) == ("Ann", "Bo")
    submit(browser, other, "/account/sign-out/")
    assert (greeted(browser, room), greeted(browser, other)) == ("Ann", None)


def test_another_sites_cookies_are_never_changed(room, browser):
    set_as_another_site(browser)
    submit(browser, room, "/account/guest/", name="Ann")
    assert greeted(browser, room) == "Ann"
    cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    address = f"{room.url.replace('http', 'ws')}/ws/tables/green-room/"
    with connect(
        address, origin=room.url, additional_headers={"Cookie": cookie}, proxy=None
    ) as socket:
        assert '"name":"Ann"' in socket.recv()
    submit(browser, room, "/account/sign-out/")
    assert greeted(browser, room) is None
    assert {name: browser.cookies[name] for name in FOREIGN} == FOREIGN


def test_the_room_sets_each_cookie_once_and_under_its_own_name(room, browser):
    submit(browser, room, "/account/guest/", name="Ann")
    own = {room.call(own_cookie, name) for name in ("sessionid", "csrftoken")}
    assert set(browser.cookies) == {*own, "soft17_browser"}


def test_another_sites_token_is_refused(room, browser):
    set_as_another_site(browser)
    fields = {"name": "Ann", "csrfmiddlewaretoken": FOREIGN["csrftoken"]}
    assert browser.post(room.url + "/account/guest/", data=fields).status_code == 403


@pytest.mark.parametrize(
    "left",
    [
        {"sessionid": "{key}", "csrftoken": "t" * 32},
        {"sessionid": "{key}", "{own}sessionid": "{key}", "{own}csrftoken": "t" * 32},
        FOREIGN | {"{own}sessionid": "{key}", "{own}csrftoken": "borrowed." + "F" * 32},
    ],
    ids=["format 1", "format 2", "format 2 beside another site"],
)
def test_a_guest_is_known_by_the_cookies_that_a_release_left(room, browser, left):
    ann = room.make_player("Ann")
    words = {"key": ann["session"], "own": room.call(own_cookie, "")}
    cookies = {name.format(**words): value.format(**words) for name, value in left.items()}
    assert room.connect("green-room", ann | {"cookies": cookies}).snapshot["you"]["name"] == "Ann"
    Pages(room.url, ann).get("/")  # the day's first visit would set the cookie by renewing it
    for name, value in cookies.items():
        browser.cookies.set(name, value, domain="127.0.0.1")

    assert greeted(browser, room) == "Ann"
    set_as_another_site(browser)
    submit(browser, room, "/account/", name="Anna")
    assert greeted(browser, room) == "Anna"
