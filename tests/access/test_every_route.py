"""Who gets through to each page, file and socket. A new route fails here until it is listed."""

import json
import re

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, reverse
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from casino.application import socket_router
from tables.access.routes import ADMIN, ROUTES
from tables.live.protocol import Close
from tests.access.scene import browser_with, set_the_scene, tighten
from tests.support.people import admin
from tests.support.runtime import scope

HOST = {"host"}
MEMBERS = HOST | {"member"}
NAMED = MEMBERS | {"removed", "guest", "admin"}
INSIDE = NAMED | {"nameless"}  # who has been through the door
EVERYONE = INSIDE | {"outsider", "banned"}
WELCOME = EVERYONE - {"removed"}

# The routes, who may use them, and who still may once the table is locked.
PAGES = [
    ("door language", EVERYONE, EVERYONE),
    ("manifest lobby leaderboard play-now play-with-friends table-copy", EVERYONE, EVERYONE),
    ("guest sign-up sign-in sign-out set-up carry-here", EVERYONE, EVERYONE),
    ("account password carry download erase history-export admin-password", NAMED, NAMED),
    ("emblem", NAMED, NAMED),
    ("admin-sign-in admin-sign-out", EVERYONE, EVERYONE),
    ("admin", {"admin"}, {"admin"}),
    ("stats history practise drills drill-cards indices", EVERYONE, EVERYONE),
    ("planner planner-figures planner-practise", EVERYONE, EVERYONE),
    ("count-down count-down-result table-visitor", EVERYONE, EVERYONE),
    ("table table-screen table-qr table-coach", WELCOME, MEMBERS),
    ("table-odds table-strategy", WELCOME, MEMBERS | {"admin"}),
    ("round round-file shoes shoe shoe-file", EVERYONE, MEMBERS | {"admin", "removed"}),
    ("table-host table-members table-lock table-hand-over table-close", HOST, HOST),
    ("table-settings table-odds-preview", HOST, HOST),
    ("table-count table-count-system table-count-check table-count-review", HOST, HOST),
    ("table-count-plan", HOST, HOST),
    ("join tournament-new tournament-estimate tournament tournament-screen", EVERYONE, EVERYONE),
    ("tournament-any-table tournament-qr tournament-player", EVERYONE, EVERYONE),
    ("tournaments tournament-standings tournament-spreadsheet", EVERYONE, EVERYONE),
    ("tournament-join tournament-leave tournament-again", EVERYONE, EVERYONE),
    ("tournament-take-over", NAMED, NAMED),
    ("tournament-start tournament-pause tournament-resume tournament-end", HOST, HOST),
    ("tournament-rename tournament-remove tournament-let-back tournament-hand-over", HOST, HOST),
    ("clubs club-new", EVERYONE, EVERYONE),
    ("club club-qr club-calendar club-join club-leave", WELCOME, WELCOME),
    ("club-names club-claim club-withdraw-claim", WELCOME, WELCOME),
    ("club-members club-season club-result club-coming", MEMBERS, MEMBERS),
    ("club-standings club-spreadsheet", MEMBERS, MEMBERS),
    ("club-organise club-rename club-date club-link club-end-season club-leave-out", HOST, HOST),
    ("club-remove club-let-back club-appoint club-dismiss club-answer-claim", HOST, HOST),
    ("club-tournament club-tables club-end-night tournament-make-club", HOST, HOST),
    ("tournament-club", EVERYONE, EVERYONE),
    ("night", WELCOME, MEMBERS),
    ("night-seat", WELCOME & NAMED, MEMBERS),
]
SOCKETS = [
    ("lobby-socket tournament-socket", EVERYONE, EVERYONE),
    ("club-socket", WELCOME, WELCOME),
    ("table-socket night-socket", WELCOME, MEMBERS),
]
MEASURES = ("none", "lock", "passcode")  # each is added to those before it


def expected(rows, measure):
    allowed = {
        name: at_first if measure == "none" else once_locked
        for names, at_first, once_locked in rows
        for name in names.split()
    }
    if measure == "passcode":
        inside = {name: who & INSIDE for name, who in allowed.items()}
        if "door" in allowed:
            inside |= {"door": EVERYONE, "language": EVERYONE, "club": WELCOME - {"banned"}}
        return inside
    return allowed


def page_routes(resolver=None, prefix="/"):
    """Each route's name and pattern. Django's admin counts as one."""
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        if not isinstance(entry, URLResolver):
            yield entry.name or pattern, pattern
        elif entry.namespace == "admin":
            yield ADMIN, pattern
        else:
            yield from page_routes(entry, pattern)


def socket_routes(runtime):
    *routes, _any_other_address = socket_router(
        runtime, scope["boards"], scope["club_pages"]
    ).routes
    for entry in routes:
        pattern = f"/{entry.pattern}"
        yield entry.callback.consumer_class.route or pattern, pattern


def address(pattern, slugs):
    slug = slugs["party"]
    if "/tournaments/" in pattern:
        slug = slugs["tournament"]
    elif "/clubs/" in pattern:
        slug = slugs["club"]
    elif "/count/" in pattern:
        slug = slugs["practice"]
    return re.sub("<.*?>", "1", pattern.replace("<slug:slug>", slug))


def in_place_of_every_view(get_response):
    return lambda request: HttpResponse(status=204)


@pytest.fixture
def scene(runtime, settings, transactional_db):
    """Each visitor's browser, and the slugs. No view runs, so none refuses or changes anything."""
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.in_place_of_every_view"]
    cookies, slugs = set_the_scene(runtime.writer)
    return {who: browser_with(cookies[who]) for who in cookies}, slugs


def let_through(browsers, path):
    found = {who for who, browser in browsers.items() if browser.get(path).status_code == 204}
    browsers["outsider"].cookies.clear()  # a club's link gives them a pass
    return found


def is_sent_anything(room, cookies, path):
    header = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    url = room.url.replace("http", "ws") + path
    options = {"origin": room.url, "additional_headers": header, "proxy": None, "close_timeout": 1}
    with connect(url, **options) as socket:
        return json.loads(socket.recv(20))["type"] != "error"


def test_every_route_has_a_name_of_its_own_a_rule_and_a_row_here(runtime):
    names = sorted(name for name, _ in [*page_routes(), *socket_routes(runtime)])
    assert names == sorted(ROUTES)
    assert names == sorted(expected(PAGES + SOCKETS, "none"))


@pytest.mark.django_db
def test_a_route_without_a_rule_is_refused_even_to_an_admin(monkeypatch):
    monkeypatch.delitem(ROUTES, "leaderboard")
    assert admin().get(reverse("leaderboard")).status_code == 404


def test_each_page_and_file_is_open_to_just_these_visitors(scene):
    browsers, slugs = scene
    for measure in MEASURES:
        tighten(measure)
        found = {name: let_through(browsers, address(path, slugs)) for name, path in page_routes()}
        assert found == expected(PAGES, measure), measure


def test_a_practice_table_is_its_players_alone_and_no_other_table_has_a_count(scene):
    browsers, slugs = scene
    for name, pattern in page_routes():
        if pattern.startswith("/tables/") and name not in ("table-copy", "table-visitor"):
            path = address(pattern, {**slugs, "party": slugs["practice"]})
            assert let_through(browsers, path) - {"admin"} == HOST, name
    assert not let_through(browsers, "/tables/party/count/")


def test_each_socket_is_open_to_just_these_visitors_even_if_they_came_earlier(make_room, runtime):
    room, routes = make_room(), list(socket_routes(runtime))
    cookies, slugs = room.call(set_the_scene)
    watcher, ann = room.connect("green-room"), room.seat("green-room")
    for measure in MEASURES:
        room.call(tighten, measure)
        allowed = {
            name: {
                who for who in cookies if is_sent_anything(room, cookies[who], address(path, slugs))
            }
            for name, path in routes
        }
        assert allowed == expected(SOCKETS, measure), measure

    with pytest.raises(ConnectionClosed) as closed:
        watcher.until(lambda _: False)
    assert closed.value.rcvd.code == Close.SIGNED_OUT
    ann.do("say", text="Still here")
