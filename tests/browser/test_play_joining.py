"""From a link to a seat, by way of the line if need be, and betting without a tap."""

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.remote.states import change_state, delay_the_clock
from tests.support.services import wait_until
from tests.support.table_page import (
    Listener,
    Wire,
    button,
    notices,
    open_table,
    region,
    sit_down,
    status,
)


def give_a_name(visit, link, name, way):
    page = visit(link)
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, way).click()
    return page


def test_a_name_at_a_full_table_waits_in_line_and_a_seat_is_asked_for_only_once(room, visit):
    slug = room.make_table(seat_count=1)
    link, ann = f"{room.url}/tables/{slug}/", room.seat(slug)
    watcher = give_a_name(visit, f"{link}#sit", "Cy", "Just watch and chat")
    expect(button(watcher, "Join the line")).to_be_enabled()
    page = give_a_name(visit, link, "Bo", "Play as guest")
    expect(status(page)).to_have_text("You are next in line")
    expect(watcher.get_by_role("list", name="In line for a seat")).to_have_text("Bo")

    ann.do("leave")
    expect(region(page, "Your seat")).to_contain_text("1,000")
    page.reload()
    expect(notices(page)).to_contain_text("Your turn in line has come")
    button(page, "Leave").click()
    expect(button(page, "Take a seat")).to_be_visible()
    wire = Wire(page)
    expect(button(page, "Take a seat")).to_be_enabled()
    assert (page.url, wire.commands("join")) == (link, [])

    other = room.make_table()
    page.goto(f"{link}#sit")
    expect(region(page, "Your seat")).to_be_visible()
    page.goto(f"{room.url}/tables/{other}/#sit")
    expect(region(page, "Your seat")).to_contain_text("1,000")


def make_rebets_due(slug):
    def hasten(state):
        players = {id_: replace(each, rebet_at=1) for id_, each in state.players.items()}
        return replace(state, players=players, busy_until=0)

    change_state(slug, hasten, due_at=0)


def test_automatic_rebet_carries_a_players_own_seed_and_gives_way_to_their_chips(room, visit):
    page, ann, slug = sit_down(visit, room, "KS 9C QS 9D", table={"pace": "fast"})
    page.locator("[data-part=ownSeed]").evaluate("(box) => (box.value = 'lucky7')")
    button(page, "Auto bet").click()
    button(page, "Ready").click()
    expect(button(page, "Stand")).to_be_enabled()
    room.edit_table(slug, decks=2)  # which calls for a new shoe
    ann.until(lambda view: view["next_rules"])
    room.call(delay_the_clock, slug)  # so that the rebet does not beat the page's seed
    button(page, "Stand").click()
    ann.until(lambda _: ann.seat.get("rebet_at") and not ann.seat.get("wants_seed"))
    room.call(make_rebets_due, slug)
    ann.until(lambda _: ann.events("shuffled"))
    assert ann.events("shuffled")[0]["player_seeds"] == ["lucky7"]

    # Now the page is told of a rebet that is a long way off, so that the tap cannot be late.
    ann.do("auto_rebet", on=False)
    while ann.view["phase"] != "betting":
        ann.act("stand" if ann.view["turn"] else "decline")
    room.seat(slug, "Bo")

    def with_a_rebet_to_come(message):
        for seat in message.get("view", {}).get("seats", ()):
            seat["rebet_at"] = 2**50
        return message

    wire = Wire(page, with_a_rebet_to_come)
    expect(status(page)).to_have_text("Betting 5 again · tap a chip to change")
    button(page, "Add 5").first.click()
    button(page, "Ready").click()
    expect(button(page, "Take back")).to_be_visible()
    assert len(wire.commands("hold_rebet")) == 1


def test_a_socket_that_opens_while_a_name_is_on_its_way_does_not_cost_the_seat(make_room, visit):
    room, posts = make_room(), []
    page = open_table(visit, room, room.make_table())
    listener = Listener(page)
    page.route("**/account/guest/", lambda route: posts.append(route))
    page.get_by_label("Your name").fill("Ann")
    button(page, "Play as guest").click(no_wait_after=True)
    wait_until(lambda: page.wait_for_timeout(50) or posts, "the name")

    # As on a slow line: the new cookie has come, and the next page has not.
    answer = posts[0].fetch(max_redirects=0)
    with listener.expect(lambda message: message["type"] == "snapshot"):
        room.server.kill()
        room.server.start()
    posts[0].fulfill(response=answer)
    expect(status(page)).to_contain_text("Place your bet")
