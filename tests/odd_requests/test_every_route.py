"""No request that a client can send is a 500.

For a longer search, set ODD_REQUESTS to the number for each route and visitor, and ODD_SEED.
"""

import os
import random
import re
import socket

import pytest

from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.clubs.founding import found
from tables.models import Club, RoomSettings, Table, Tournament
from tables.tournaments.models import UNFINISHED
from tests.odd_requests.requests import (
    CSRF,
    FORM,
    MULTIPART,
    OddRequests,
    as_bytes,
    cookie_header,
    fields_on,
    send,
)
from tests.odd_requests.routes import field_sets, routes
from tests.support.local_tournament import make_tournament
from tests.support.migrated import migrated_postgres_url
from tests.support.pages import Pages, admin_account
from tests.support.remote.players import sign_in
from tests.support.remote.room import store_indices, store_run

EACH = int(os.environ.get("ODD_REQUESTS", "1"))
SEED = os.environ.get("ODD_SEED", "17")
ARGUMENTS = {"app_label": "tables", "file": "css/refused.css"}  # any other is 1

KNOWN = [
    (400, as_bytes(b"GET", b"/tables/green-room/qr.svg", {"Host": b"a" * 4000})),
    (200, as_bytes(b"GET", b"/", {"Cookie": b'sessionid="abcdefgh\\000"'})),
    (400, as_bytes(b"POST", b"/account/guest/", {"Content-Type": FORM + b"; charset=utf-16"})),
    (400, as_bytes(b"POST", b"/account/guest/", {"Content-Type": FORM + b"; charset=us-ascii"})),
    (400, as_bytes(b"GET", b"/?next=%00", {})),
    (200, as_bytes(b"GET", b"/", {"Daphne-Root-Path": b"\xe9"})),
    # It gets as far as the CSRF check. Twisted's own slow parser would have answered 400.
    (403, as_bytes(b"POST", b"/", {"Content-Type": MULTIPART}, b"no parts")),
    (414, as_bytes(b"GET", b"/?" + b"a" * 9000, {})),
]
FOR_AN_ADMIN = [
    (200, b"/admin/tables/round/?q=" + b"a+" * 1500),
    (400, b"/admin/tables/table/?name__regex=("),
    (302, b"/admin/tables/round/?ended_at__lt=9999-12-31+23:59:59-23:00"),
]


def set_the_scene(guest, boss):
    """Undo what earlier requests did that would turn later ones away.

    Gives the slugs of an unfinished tournament and a club, and each visitor's session.
    """
    RoomSettings.objects.update(passcode="")
    Player.objects.update(is_active=True)
    if table := Table.objects.filter(slug="hosted", is_open=False).first():
        table.is_open = True
        table.save()
    host = Player.objects.get(pk=guest)
    tournament = Tournament.objects.filter(UNFINISHED, host=host).first()
    sessions = [None, *(sign_in(Player.objects.get(pk=pk))["session"] for pk in (guest, boss))]
    Club.objects.update(is_open=False)
    RoomSettings.objects.update(club_founders="anyone", clubs_per_player=3)
    slugs = {
        "tournaments/": (tournament or make_tournament(host, bots=2)).slug,
        "clubs/": found("Fridays", host, [boss]).slug,
    }
    return slugs, sessions


def cookie_names():
    own = [own_cookie(name) for name in ("sessionid", "csrftoken", "messages", "door")]
    return [*own, "sessionid", "soft17_browser", "refused_name"]


def session_cookie(account):
    return cookie_header({name: key.encode() for name, key in account["cookies"].items()})


def play_a_little(room):
    """So that each list has rows, and there is a first round, shoe and message."""
    guest = room.make_player()
    for slug, host in (("lobby-table", None), ("hosted", guest["player"])):
        room.make_table(slug=slug, host_id=host)
        ann = room.connect(slug, guest)
        ann.do("sit")
        room.stack_shoe(slug, "KH 9C QH 9S")
        ann.do("say", text="hello")
        ann.bet()
        ann.act("stand")
        ann.do("leave")
    pages = Pages(room.url, guest)
    practice = pages.post("/practice/").headers["location"].split("/")[2]
    room.connect(practice, guest).do("sit")
    pages.post(f"/tables/{practice}/count/system/", system="ko")
    room.close_sockets()
    return guest["player"], practice


def slug_for(route, practice, slugs, chance):
    for folder, slug in slugs.items():
        if folder in route:
            return slug
    return practice if "/count/" in route else chance.choice(["lobby-table", "hosted", practice])


def test_an_admins_odd_search_or_filter_is_answered(room):
    signed_in = {"Cookie": session_cookie(admin_account(room))}
    for status, path in FOR_AN_ADMIN:
        assert send(room.server.port, as_bytes(b"GET", path, signed_in))[0] == status, path


@pytest.mark.parametrize(
    ("status", "path"),
    [
        (200, b"/history/export.csv"),
        (200, b"/"),
        (200, b"/healthz"),
        (200, b"/static/css/base.css"),
        (404, b"/nowhere/"),
        (400, b"/?%00"),
    ],
)
def test_the_answer_to_head_has_no_body(room, status, path):
    cookie = session_cookie(room.make_player())
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=60) as connection:
        connection.sendall(as_bytes(b"HEAD", path, {"Cookie": cookie, "Connection": b"close"}))
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert (int(head.split()[1]), body) == (status, b"")


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_no_request_is_a_500(make_room, request, database):
    on_postgres = database == "postgres"
    url = migrated_postgres_url(request.getfixturevalue("postgres")) if on_postgres else ""
    room = make_room(DATABASE_URL=url, SOFT17_METRICS_TOKEN="a token for the tests")
    room.call(store_indices)
    room.call(store_run)
    (guest, practice), boss = play_a_little(room), admin_account(room)["player"]
    chance = random.Random(f"{SEED} {database}")
    session_name, csrf_name, *_ = names = room.call(cookie_names)
    odd, faults = OddRequests(chance, field_sets(), names), []

    def ask(sent):
        status, page = send(room.server.port, sent)
        if status >= 500:
            faults.append(re.sub(rb"(.{1,12}?)\1{20,}", rb"\1...", sent)[:1000])
        return status, page

    assert [ask(sent)[0] for _, sent in KNOWN] == [status for status, _ in KNOWN]
    for route in sorted(routes(), key=lambda route: "/erase/" in route):  # it cannot be undone
        slugs, sessions = room.call(set_the_scene, guest, boss)
        for session in sessions:
            cookies = {csrf_name: CSRF} | ({session_name: session.encode()} if session else {})
            known = ARGUMENTS | {"slug": slug_for(route, practice, slugs, chance)}
            arguments = {name: known.get(name, "1") for name in re.findall(r"%\((\w+)", route)}
            path = (route % arguments).encode()
            status, page = ask(as_bytes(b"GET", path, {"Cookie": cookie_header(cookies)}))
            is_turned_away = route.startswith("/admin/") and status == 302
            for _ in range(1 + EACH // 10 if is_turned_away else EACH):
                ask(odd.make(route, arguments, cookies, fields_on(page)))

    assert faults == [], re.findall(
        r"(?m)^(?:.*\n){2}[\w.]+(?:Error|Exception)\b.*", room.server.output
    )
    assert "Traceback" not in room.server.output
