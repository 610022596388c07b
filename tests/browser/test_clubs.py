"""Three weeks of a club on phones, in two languages, from its form to its champion."""

from collections import Counter
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import Pages
from tests.support.readers import Reader
from tests.support.remote.rounds import nets_at
from tests.support.services import wait_until

READY, CONFIRM = "[data-part=ready]", "#confirm [data-part=proceed]"
LONG_CLOCKS = {"bet_seconds": "120", "decision_seconds": "120"}


def player_on(phone):
    return int(phone.page.locator("body").get_attribute("data-player"))


def path_on(phone):
    return "/" + phone.page.url.split("#")[0].split("/", 3)[3]


def set_up_night(phone, path, **fields):
    phone.follow(f"a[href='{path}']")
    phone.unfold("main")
    phone.page.select_option("[name=pace]", "instant")
    phone.follow(".setup__footer button", **fields, **LONG_CLOCKS)


def table_of(phone):
    phone.page.wait_for_url("**/tables/*/**")
    phone.wait_for(f"{READY}:enabled")
    return path_on(phone).split("/")[2]


def play_against_a_blackjack(room, phones, sockets, naturals):
    """One round at each table. The `naturals` push, and the rest lose. Gives the tables."""
    tables = {table_of(phone) for phone in phones} | {socket.slug for socket in sockets}
    for slug in tables:
        view = room.connect(slug).view
        first = view["tournament"]["button"] if view.get("tournament") else 0
        seats = sorted(view["seats"], key=lambda seat: (seat["seat"] < first, seat["seat"]))
        hands = [("AS", "KS") if seat["player"] in naturals else ("9S", "9H") for seat in seats]
        ones, twos = map(" ".join, zip(*hands, strict=True))
        room.stack_shoe(slug, f"{ones} KC {twos} AC")
    for phone in phones:
        phone.press(READY)
    for number, socket in enumerate(sockets):
        socket.bet(50 + 10 * number)
    wait_until(lambda: all(room.call(nets_at, [slug]) for slug in tables), "the rounds to end")
    return list(tables)


def play_tournament(room, host, others, friend, naturals):
    """The `others` are on the club's page, and press nothing until they have cards to play for."""
    host.wait_for("[data-part=start]")
    path, phones = path_on(host), [host, *others]
    Pages(room.url, friend).post(f"{path}join/")
    for phone in others:
        phone.wait_for("[data-part=withdraw]")
    host.press("[data-part=start]")
    tables = play_against_a_blackjack(
        room, phones, [room.connect(table_of(host), friend)], naturals
    )
    for phone in phones:
        phone.wait_for(".podium")
    host.press("[data-part=more]")
    host.page.locator("[data-part=chosen]").select_option(str(friend["player"]))
    expect(host.page.locator("[data-part=clubNote]")).to_be_visible()
    expect(host.page.locator("[data-part=remove]")).to_be_disabled()
    return tables


def seat_at_the_night(room, table, account):
    sent_to = Pages(room.url, account).get(f"/tables/{table}/night/seat/").headers["location"]
    socket = room.connect(sent_to.split("/")[2], account)
    socket.do("sit")
    return socket


def points_from_rounds(room, nights, now_known_as):
    points = Counter()
    for tables in nights:
        nets = room.call(nets_at, tables)
        for player, net in nets:
            beaten, level = (sum(other < net for _, other in nets), [n for _, n in nets].count(net))
            points[now_known_as.get(player, player)] += 1 + beaten + (level - 1) / 2
    return points


def test_three_weeks_end_with_the_champion_that_the_rounds_give(room, visit):
    def new_phone(language, zone="Europe/London"):
        return Reader(visit, room, language, viewport=PHONE, timezone_id=zone)

    hana, jürgen, bo = new_phone("en"), new_phone("de", "Europe/Berlin"), new_phone("de")
    hana.go("/clubs/new/")
    hana.follow("main .button--primary", name="Fridays", your_name="Hana")
    club = path_on(hana)
    for phone, name in ((jürgen, "Jürgen"), (bo, "Bo")):
        phone.go(club)
        phone.follow(".club-join button", name=name)
    friends = [room.make_player(f"Friend {number}") for number in range(7)]
    for friend in friends:
        Pages(room.url, friend).post(f"{club}join/")
    expect(hana.page.locator(".club__size")).to_have_text("10 members")
    hana_id, old_bo = player_on(hana), player_on(bo)

    hana.follow("#club-tools a")
    hana.follow("#date-form .button--primary", when=f"{date.today() + timedelta(3)}T20:00")
    expect(jürgen.page.locator(".club-date__when")).to_contain_text("21:00")
    jürgen.follow(".club-date__answer button")
    expect(hana.page.locator(".club-people")).to_have_text("Jürgen")

    def go_back_to_the_club(*phones, nights):
        for phone in phones:
            phone.go(club)
            expect(phone.page.locator("#club-nights li")).to_have_count(nights)

    set_up_night(hana, f"{club}tournament/", rounds="1", final_rounds="0")
    first = play_tournament(room, hana, [jürgen, bo], friends[0], naturals={old_bo})
    go_back_to_the_club(hana, jürgen, bo, nights=1)

    set_up_night(hana, f"{club}tables/")
    table, *_ = [table_of(phone) for phone in (hana, jürgen, bo)]
    sockets = [seat_at_the_night(room, table, friend) for friend in friends[:5]]
    offer = hana.page.locator(".notice__offer")
    expect(offer).to_contain_text("Friend 4 is alone")
    expect(offer.locator("a")).to_have_attribute("href", f"../{sockets[-1].slug}/#sit")
    sockets += [seat_at_the_night(room, table, friend) for friend in friends[5:]]
    expect(offer).to_be_hidden()
    second = play_against_a_blackjack(room, [hana, jürgen, bo], sockets, {hana_id, old_bo})
    assert len(second) == 2
    bo.page.context.close()
    jürgen.go(f"/tables/{table}/night/")
    hana.go(club)
    hana.press("[data-part=endNight]")
    hana.follow(CONFIRM)
    jürgen.page.wait_for_url("**/results/*/")
    go_back_to_the_club(hana, jürgen, nights=2)

    bo = new_phone("de")
    bo.go(club)
    bo.follow(f"a[href='{club}names/']")
    bo.follow(f"button[value='{old_bo}']")
    new_bo = player_on(bo)
    hana.wait_for(".club-claim")
    hana.follow("[data-part=startTournament]")  # with the first week's settings
    third = play_tournament(room, hana, [jürgen, bo], friends[0], naturals={hana_id, new_bo})
    go_back_to_the_club(hana, jürgen, bo, nights=3)
    leader = jürgen.page.locator(".club-table .club-person").first
    expect(leader).to_have_text("Hana")
    assert_accessible(hana.page)
    hana.follow(".club-claim .button--primary")
    expect(leader).to_have_text("Bo")

    points = points_from_rounds(room, [first, second, third], {old_bo: new_bo})
    table = Pages(room.url, friends[0]).get(f"{club}standings.json").json()["standings"]
    assert {row["player"]: row["points"] for row in table} == points
    assert points.most_common(2) == [(new_bo, 17), (hana_id, 15.5)]
    hana.follow("#club-tools a")
    hana.press("[action$='/end-season/'] button")
    hana.follow(CONFIRM)
    for phone in (hana, jürgen, bo):
        expect(phone.page.locator(f".club-champion [data-emblem-of='{new_bo}']")).to_be_visible()
        expect(phone.page.locator(".club-champion b")).to_have_text("Bo")
    expect(bo.page.locator("html")).to_have_attribute("lang", "de")
    assert_accessible(bo.page)
