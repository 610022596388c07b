"""A player's own private tables and notices, on the lobby's page and on its socket."""

import html
import json
import re
import secrets

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tables.lobby.own import own_lobbies
from tables.models import Member, Notice, Seat, SeatApart
from tests.support.pages import Pages
from tests.support.people import PASSWORD, Visitor, guest, lobby_table
from tests.support.sockets import cookie_header


def tell(player, table, text, kind="unseated", at=1):
    fields = {"player": player, "table": table, "kind": kind}
    Notice.objects.update_or_create(**fields, defaults={"text": text, "at": at})


def dismissals(visitor):
    return list(map(html.unescape, re.findall(r'formaction="(/\?[^"]+)"', visitor.get("/").text)))


def test_a_friend_finds_a_private_table_until_they_are_removed(db):
    host, friend = guest(), guest("Bo")
    table = lobby_table("Secret", host=host.player)
    Member.objects.create(table=table, player=friend.player)
    assert "/tables/secret/close/" in host.get("/").text
    assert 'href="/tables/secret/"' in friend.get("/").text
    assert "/close/" not in friend.get("/").text

    Member.objects.update(removed=True)
    tell(friend.player, table, "You were removed from this table.")
    assert "You were removed" in friend.get("/").text
    assert "/tables/secret/" not in friend.get("/").text


@pytest.mark.parametrize(("kind", "offered"), [("friends", True), ("practice", False)])
def test_the_lobby_leads_back_to_a_seat_among_friends_while_it_is_held(db, kind, offered):
    ann = guest()
    table = lobby_table("Ours", host=ann.player, kind=kind)
    seat = SeatApart.objects.create(table=table, player=ann.player, number=1)
    assert ("Back to your seat" in ann.get("/").text) is offered
    seat.delete()
    assert "Back to your seat" not in ann.get("/").text


def test_a_notice_stays_until_its_own_player_dismisses_it(db):
    ann, table = guest(), lobby_table()
    tell(ann.player, table, "You lost 5.")
    [seen] = dismissals(ann)
    tell(ann.player, table, "You lost 125.", at=2)
    [latest] = dismissals(ann)
    for visitor, action in [(ann, seen), (guest(), latest), (Visitor(), latest)]:
        visitor.post(action)
        assert "You lost 125." in ann.get("/").text
    assert "You lost" not in guest().get("/").text
    assert ann.post("/?dismiss=all").status_code == 400
    assert "You lost" not in ann.post(latest, follow=True).text


def test_sitting_anywhere_answers_the_news_of_a_lost_seat(db):
    ann, old = guest(), lobby_table()
    tell(ann.player, old, "Your seat was freed.")
    tell(ann.player, old, "You are the host.", kind="host")
    Seat.objects.create(player=ann.player, table=lobby_table("New"), number=1)
    assert [notice.text for notice in Notice.objects.all()] == ["You are the host."]


def test_ten_watchers_cost_as_many_queries_as_one(db, runtime, monkeypatch):
    monkeypatch.setattr(runtime.analyses, "edge_if_ready", lambda rules: None)
    players = [guest().player for _ in range(10)]
    for player in players:
        tell(player, lobby_table(f"Table {player.pk}", host=player), "News")

    def queries_for(some):
        with CaptureQueriesContext(connection) as queries:
            lobbies = own_lobbies(runtime.analyses, [player.pk for player in some])
        assert all(len(own.tables) == len(own.notices) == 1 for own in lobbies.values())
        return len(queries)

    assert queries_for(players) == queries_for(players[:1])


def watch_lobby(room, account, query="?own"):
    url = room.servers[-1].url
    return connect(
        f"{url.replace('http', 'ws', 1)}/ws/lobby/{query}",
        origin=url,
        additional_headers=cookie_header(account["cookies"]),
        proxy=None,
    )


def own_tables(socket):
    """From its next `own` message, as (slug, people)."""
    while (message := json.loads(socket.recv(20)))["type"] != "own":
        pass
    return [(table["slug"], table["people"]) for table in message["tables"]]


def test_the_socket_keeps_each_players_tables_live_until_they_sign_out(any_room):
    host, bo, stranger = (any_room.make_player() for _ in range(3))
    slug = any_room.make_table(host_id=host["player"])
    with watch_lobby(any_room, bo) as lobby, watch_lobby(any_room, bo, query="") as public:
        assert own_tables(lobby) == []
        table = any_room.connect(slug, bo)
        assert own_tables(lobby) == [(slug, 0)]
        table.do("sit")
        assert own_tables(lobby) == [(slug, 1)]
        with watch_lobby(any_room, stranger) as other:
            assert own_tables(other) == []
        any_room.connect(slug, host).do("remove", player=bo["player"])
        assert own_tables(lobby) == []

        Pages(any_room.url, bo).post("/account/sign-out/")
        with pytest.raises(ConnectionClosed, match="4401"):
            list(iter(lambda: lobby.recv(20), None))
        any_room.make_table(name=f"After {slug}")
        while f"After {slug}" not in (message := public.recv(20)):
            assert json.loads(message)["type"] in ("changes", "heartbeat")
            assert f'"{slug}"' not in message


def test_the_socket_keeps_a_players_tournaments_live(room):
    def hear(words):
        while words not in json.loads(lobby.recv(20)).get("html", ""):
            pass

    host, ann = Pages(room.url, room.make_player()), room.make_player()
    path = host.post("/tournaments/new/").headers["location"]
    with watch_lobby(room, ann) as lobby:
        hear('aria-labelledby="tournaments-title" hidden')
        Pages(room.url, ann).post(f"{path}join/")
        hear("Your tournament · Waiting to start")
        host.post(f"{path}end/")
        hear('aria-labelledby="tournaments-title" hidden')


def test_a_guest_host_keeps_their_table_by_signing_in_and_is_replaced_on_signing_out(any_room):
    username, passwords = secrets.token_hex(6), {"password1": PASSWORD, "password2": PASSWORD}
    Pages(any_room.url).post("/account/sign-up/", username=username, **passwords)
    stays, goes = any_room.make_player(), any_room.make_player()
    kept, left = (any_room.make_table(host_id=host["player"]) for host in (stays, goes))

    browser = Pages(any_room.url, stays)
    browser.post("/account/sign-in/", username=username, password=PASSWORD)
    lobby = browser.get("/").text
    assert f"Welcome, <bdi>{username}" in lobby
    assert f"/tables/{kept}/close/" in lobby

    any_room.connect(left, goes).do("sit")
    friend = any_room.seat(left, "Bo", server=-1)
    Pages(any_room.url, goes).post("/account/sign-out/")
    friend.until(lambda view: view["options"]["host"] == friend.player)
    lobby = Pages(any_room.url, friend.account).get("/").text
    assert f"/tables/{left}/close/" in lobby
    assert "now this table’s host" in lobby


def test_one_players_browsers_are_each_sent_their_chips_in_their_own_language(room):
    ann = room.make_player()
    url, cookies = room.url.replace("http", "ws"), cookie_header(ann["cookies"])
    for language, chips in [("de", "1.000"), ("en", "1,000")]:
        options = {"origin": room.url, "additional_headers": cookies, "proxy": None}
        with connect(f"{url}/ws/lobby/?own&language={language}", **options) as socket:
            while (message := json.loads(socket.recv(20)))["type"] != "own":
                pass
            assert chips in message["html"]
