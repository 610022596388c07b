"""A room with a passcode."""

import re

import pytest
from django.urls import get_resolver
from websockets.sync.client import connect

from tables.models import RoomSettings
from tests.support.pages import Pages
from tests.support.people import Visitor, guest, lobby_table

pytestmark = pytest.mark.django_db


def set_passcode(passcode):
    RoomSettings.objects.update_or_create(pk=1, defaults={"passcode": passcode})


def is_inside(visitor):
    return visitor.get("/").status_code == 200


def knock(visitor, passcode, **more):
    return visitor.post("/door/", {"passcode": passcode, **more})


def invitation(visitor, table):
    page = visitor.get(table.get_absolute_url()).text
    return re.search(r'value="http://testserver(/tables/[^"]+)"', page)[1]


def every_path(patterns, prefix="/"):
    for each in patterns:
        path = prefix + re.sub(
            r"<(int:)?[^>]*>", lambda m: "1" if m[1] else "downtown", str(each.pattern)
        )
        yield from every_path(each.url_patterns, path) if hasattr(each, "url_patterns") else [path]


def test_nothing_is_open_but_the_door_the_language_chooser_static_files_and_the_health_check():
    lobby_table()
    set_passcode("sesame")
    paths = {path for path in every_path(get_resolver().url_patterns) if "?" not in path}
    assert {"/tables/downtown/qr.svg", "/admin/login/", "/account/guest/"} < paths
    for path in paths - {"/door/", "/language/"}:
        for response in (Visitor().get(path), Visitor().post(path, {"name": "Ann"})):
            assert (response.status_code, response.url[:6]) == (302, "/door/"), path
    for path in ("/door/", "/healthz", "/static/art/logo.svg"):
        assert Visitor().get(path).status_code == 200


def test_the_passcode_as_a_phone_types_it_leads_on_to_the_page_that_was_asked_for():
    set_passcode("dad's den")
    visitor = Visitor()
    assert "That is not the passcode." in knock(visitor, "mum's den").text
    assert not is_inside(visitor)
    assert knock(visitor, "Dad’s Den ", next="/leaderboard/").url == "/leaderboard/"
    assert is_inside(visitor)
    assert knock(Visitor(), "dad's den", next="https://elsewhere.test/").url == "/"


@pytest.mark.parametrize("path", ["/join", "/join/"])
def test_someone_with_a_tournaments_code_is_told_that_the_passcode_comes_first(path):
    set_passcode("sesame")
    assert "the tournament’s code on the next page" in Visitor().get(path, follow=True).text
    assert "tournament" not in Visitor().get("/", follow=True).text


def test_an_invitation_lets_a_friend_in_and_a_new_passcode_throws_nobody_out():
    table, ann, friend, latecomer = lobby_table(), guest(), Visitor(), Visitor()
    set_passcode("sesame")
    link = invitation(ann, table)
    assert "sesame" not in link
    assert 'property="og:title" content="Downtown' in friend.get(f"{link}).").text

    set_passcode("barley")
    assert (is_inside(ann), is_inside(friend)) == (True, True)
    assert "out of date" in latecomer.get(link, follow=True).text
    code = f"{table.get_absolute_url()}qr.svg"
    assert "Invite-Link" not in latecomer.head(code).headers
    assert ann.head(code).headers["Invite-Link"].endswith(invitation(friend, table))
    assert latecomer.get(invitation(friend, table)).status_code == 200


def test_sockets_are_shut_to_those_outside(make_room):
    room = make_room()
    ann = room.make_player()
    room.call(set_passcode, "sesame")
    with pytest.raises(AssertionError, match="passcode"):
        room.connect("green-room")
    room.connect("green-room", ann)

    watcher = Pages(room.url)
    assert '"type":"error"' in first_message(room, "lobby", watcher.cookies)
    watcher.post("/door/", passcode="sesame")
    assert '"type":"changes"' in first_message(room, "lobby", watcher.cookies)
    assert '"type":"snapshot"' in first_message(room, "tables/green-room", watcher.cookies)


def first_message(room, path, cookies):
    header = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    address = f"{room.url.replace('http', 'ws')}/ws/{path}/"
    with connect(address, origin=room.url, additional_headers=header, proxy=None) as socket:
        return socket.recv(20)
