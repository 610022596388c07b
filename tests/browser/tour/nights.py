"""A club that is made from a tournament, and its nights."""

from tests.browser.tour.guide import visits
from tests.support.clubs import add_night
from tests.support.pages import Pages
from tests.support.services import wait_until
from tests.support.tournament_crowd import standings


@visits(
    "tournaments tournament-make-club tournament-club club-tournament club-tables club-end-night"
    " night night-seat"
)
def nights(guide):
    room = guide.room
    account, ann, bo = (room.make_player(name) for name in ("Hana", "Ann", "Bo"))
    hana = guide.reader(account)
    guide.look_at(hana, "/tournaments/", "no tournaments")
    plan = {"rounds": 1, "pace": "instant", "bet_seconds": 120}
    path = Pages(room.url, account).post("/tournaments/new/", **plan).headers["Location"]
    for each in (account, ann):
        Pages(room.url, each).post(f"{path}join/")
    Pages(room.url, account).post(f"{path}start/")
    slug = standings(room.url, path)["standings"][0]["table"]
    sockets = [room.connect(slug, each) for each in (account, ann)]
    room.stack_shoe(slug, "AS AH 9C KS KH 8C")
    for socket, chips in zip(sockets, (100, 50), strict=True):
        socket.until(lambda _, socket=socket: socket.seat)
        socket.bet(chips)
    # Any sooner, the page would send her to the table.
    wait_until(lambda: standings(room.url, path)["state"] == "finished", "the result")
    guide.look_at(hana, path, "make this a club", "[data-part=makeClub] form")
    hana.page.fill("#club-name", "Zanzibar")
    hana.follow("[data-part=makeClub] button")
    club = hana.page.url.removeprefix(room.url)
    guide.look(hana, "start a night", "[data-part=startTables]")
    guide.look_at(guide.reader(bo), f"{path}club/", "not a member")
    room.call(add_night, club, account["player"], ann["player"], bo["player"])
    Pages(room.url, account).post(f"{club}end-season/", season=1)
    guide.look_at(hana, "/me/", "titles and places")
    guide.look_at(hana, f"{club}tournament/", "a night's tournament form")
    hana.follow(".setup__footer button")
    guide.look_at(hana, club, "a tournament is on")
    hana.press("[data-part=endNight]")
    guide.look(hana, "ending it", "#confirm")
    hana.follow("[data-part=proceed]")

    guide.look_at(hana, f"{club}tables/", "the tables' form")
    hana.follow(".setup__footer button")
    guide.look(hana, "the champion's seat", "[data-part=leave]")
    table = hana.page.url.removeprefix(room.url)
    room.edit_table(table.split("/")[2], seat_count=1)
    late = guide.reader(ann)
    guide.look_at(late, table, "a full table", "[data-part=anySeat]:enabled")
    late.press("[data-part=anySeat]")
    late.wait_for("[data-part=leave]")
    assert table not in late.page.url
    guide.look_at(late, club, "open tables are on")
    guide.look_at(late, f"{table}night/", "tables and scores")
    guide.look_at(hana, club, "open tables, for their organiser")
    hana.press("[data-part=endNight]")
    hana.follow("[data-part=proceed]")
    late.page.wait_for_url(room.url + club)  # the night's page goes there by itself
    guide.look_at(late, table, "a closed table", "[data-part=toResult]")
