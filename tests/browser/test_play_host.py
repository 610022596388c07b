"""A host's tools, and telling people apart."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.page_time import long_timers_held
from tests.support.pages import Pages
from tests.support.remote.players import balance_of
from tests.support.remote.states import expire_countdown, read_state
from tests.support.remote.tables import unsay
from tests.support.services import wait_until
from tests.support.table_page import (
    LONG_NAMES,
    button,
    come_to_rest,
    layout_faults,
    notices,
    open_table,
    region,
    sit_down,
    status,
    tap_twice,
)


def open_host_tools(page):
    button(page, "Menu").click()
    button(page, "Players and host tools").click()


def open_settings(page):
    button(page, "Menu").click()
    button(page, "Table settings").click()


def test_a_host_removes_locks_lets_back_hands_over_and_the_next_one_closes(room, visit):
    hana = room.make_player("Hana")
    slug = room.make_table(host_id=hana["player"], name="שרה’s table")
    sam, bo = room.seat(slug, "Sam"), room.connect(slug, room.make_player("Bo"))
    bo.close()
    sams = open_table(visit, room, slug, sam.account)
    page = open_table(visit, room, slug, hana, viewport=PHONE, has_touch=True)
    expect(page).to_have_title("\u2066שרה’s table\u2069 · Soft 17")
    expect(page.locator("h1 bdi")).to_have_css("direction", "ltr")
    open_host_tools(page)
    expect(button(page, "Remove Bo")).to_be_visible()

    question = page.get_by_role("alertdialog")
    tap_twice(page, button(page, "Remove Sam"))
    expect(question).to_contain_text("Remove Sam?")
    expect(question.get_by_role("checkbox")).not_to_be_checked()
    come_to_rest(page)
    assert_accessible(page)
    question.get_by_role("checkbox", name="Lock the table").check()
    button(question, "Remove").click()
    expect(sams.get_by_role("main")).to_contain_text("The host has removed you")
    expect(sams.get_by_role("main")).to_contain_text("You have 1,000 chips.")
    assert_accessible(sams)
    expect(page.get_by_role("checkbox", name="lock the table")).to_be_checked()
    assert Pages(room.url).get(f"/tables/{slug}/").status_code == 403

    expect(button(page, "Let back Sam")).to_be_visible()
    assert_accessible(page)
    button(page, "Let back Sam").click()
    expect(notices(sams)).to_contain_text("let you back")
    button(page, "Make host Sam").click()
    button(question, "Make host").click()
    expect(button(page, "Close this table")).to_be_hidden()
    expect(button(page, "Remove")).to_have_count(0)

    open_host_tools(sams)
    button(sams, "Close this table").click()
    button(sams.get_by_role("alertdialog"), "Close table").click()
    expect(sams.get_by_role("main")).to_contain_text("Your table is closed")
    expect(status(page)).to_have_text("This table is closed")


def test_a_host_who_closes_the_table_in_mid_round_stays_to_play_their_hand(room, visit):
    hana = room.make_player("Hana")
    slug = room.make_table(host_id=hana["player"])
    socket = room.connect(slug, hana)
    socket.do("sit")
    room.stack_shoe(slug, "KH 9C QH 9S")
    socket.bet()
    page = open_table(visit, room, slug, hana, viewport=PHONE)
    open_host_tools(page)
    button(page, "Close this table").click()
    with long_timers_held(page):
        button(page.get_by_role("alertdialog"), "Close table").click()
        expect(notices(page)).to_contain_text("Finish your hand.")
    button(page, "Stand").click()
    expect(status(page)).to_have_text("This table is closed")
    assert room.call(balance_of, hana["player"]) == 1010_00


def test_namesakes_are_told_apart_until_one_takes_a_new_name(room, visit):
    page, ann, slug = sit_down(visit, room, "10S 10H 9D 7C 10D 9S 8S 10C", viewport=PHONE)
    name = LONG_NAMES[0]
    first, second = room.seat(slug, name), room.seat(slug, name.upper())
    first.do("say", text="Hello")
    for socket in (ann, first, second):
        socket.bet()
    ann.act("stand")
    tag = f" #{first.player}"
    expect(status(page)).to_have_text(f"\u2068{name}\u2069{tag} is playing")
    expect(page.get_by_role("log", name="Commentary")).to_contain_text(f"{name}{tag} to play.")
    assert layout_faults(page, 360, 640) == []
    for number in page.locator(".plate .name-number").all():
        expect(number).to_be_in_viewport(ratio=1)
    expect(page.locator(".name-number")).to_contain_text([tag, f" #{second.player}"])
    expect(region(page, "Your seat")).not_to_contain_text("#")

    button(page, "Chat").click()
    messages = page.get_by_role("log", name="Messages")
    expect(messages).to_have_text(f"{name}{tag} Hello")
    Pages(room.url, first.account).post("/account/", name="Wolf")
    expect(messages).to_have_text("Wolf Hello")
    expect(page.locator(".name-number")).to_have_count(0)
    room.call(unsay, slug, first.player, first.events("said")[0]["at"])
    expect(messages).to_be_empty()


def test_a_stranger_hosts_from_a_phone_and_takes_a_turn_while_choosing_the_rules(room, visit):
    page = visit(room.url, viewport={"width": 360, "height": 640})
    page.get_by_label("Your name").fill("Hana")
    friends = page.get_by_role("form", name="Start playing").get_by_role("button", name="friends")
    expect(friends).to_be_in_viewport(ratio=1)
    friends.click()
    expect(region(page, "Your seat")).to_contain_text("Hana")
    slug = page.url.split("/")[-2]
    room.edit_table(slug, clocks=False)
    room.stack_shoe(slug, "10S 10H 9D 7C 10D 9S")
    word = button(page, "Invite").get_by_text("Invite")
    expect(word).to_have_css("clip-path", "none")  # it is spelt out until someone comes
    bo = room.seat(slug, "Bo")
    expect(word).not_to_have_css("clip-path", "none")
    button(page, "Ready").click()
    bo.until(lambda view: any(seat["bet"] for seat in view["seats"]))

    dialog = page.get_by_role("dialog", name="Table settings")
    button(page, "Invite").click()
    button(page, "Choose the rules and pace").click()
    dialog.get_by_label("Table name").fill("W" * 5000)
    dialog.get_by_label("Table name").press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("far too long")
    dialog.get_by_label("Table name").fill("<b>Ours</b>")
    button(dialog, "Five-card Charlie").click()
    expect(button(dialog, "Five-card Charlie")).to_have_attribute("aria-pressed", "true")
    expect(dialog).to_contain_text("favour the player")
    dialog.get_by_text("Stakes and seats").click()
    dialog.get_by_label("Seats", exact=True).fill("1")
    dialog.get_by_label("Seats", exact=True).press("Enter")
    seats = dialog.get_by_label("Seats", exact=True)
    expect(seats).to_have_accessible_description(re.compile("2 people"))
    expect(dialog.get_by_label("Seats", exact=True)).to_be_focused()
    assert_accessible(page)
    dialog.get_by_label("Seats", exact=True).fill("4")

    bo.bet()
    if bo.until(lambda view: view["turn"]) and bo.seat["actions"]:
        bo.act("stand")
    button(dialog, "Your turn").click()
    expect(button(page, "Stand")).to_be_enabled()
    open_settings(page)
    expect(dialog.get_by_label("Seats", exact=True)).to_have_value("4")
    button(dialog, "Save").click()
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ours</b>")
    bo.until(lambda view: "5-card Charlie wins" in view["wording"]["coming"])
    assert bo.view["rules"]["charlie"] == 0


def test_friends_play_with_the_hosts_stack_and_see_who_is_up(room, visit):
    hana = room.make_player("Hana")
    slug = room.make_table(host_id=hana["player"], kind="friends", starting_stack=1000)
    bo = room.seat(slug, "Bo")
    page = open_table(visit, room, slug, hana, viewport=PHONE)
    open_settings(page)
    page.get_by_label("Starting stack").fill("200")
    button(page, "Save").click()
    expect(page.get_by_text("You have 200 chips at this table")).to_be_visible()
    room.stack_shoe(slug, "KS AC 7S KD")
    bo.until(lambda view: view["options"]["refill"] == 200_00)
    bo.bet(200)
    bo.do("refill")
    bo.do("leave")
    button(page, "Take a seat").click()
    open_host_tools(page)
    rows = [re.compile("Hana.*You.*±0"), re.compile("Bo.*No seat · 1 refill.*-200")]
    expect(page.locator(".person")).to_have_text(rows)


def last_sign_of_life(slug, player):
    return read_state(slug).players[player].idle_since


def test_someone_who_taps_a_chip_and_walks_away_is_waited_for_once(room, visit):
    page, ann, slug = sit_down(visit, room, "KS 9C QS 9D KH 9H QH 9S", table={"pace": "fast"})
    bo = room.seat(slug, "Bo")
    bo.bet()
    before = room.call(last_sign_of_life, slug, ann.player)
    page.get_by_role("group", name="Chips").get_by_role("button").first.click()
    wait_until(lambda: room.call(last_sign_of_life, slug, ann.player) > before, "the tap")
    room.call(expire_countdown, slug)
    bo.until(lambda view: view["turn"])
    bo.act("stand")
    bo.bet()
    clock, now = bo.view["clock"], max(message.get("now", 0) for message in bo.messages)
    assert clock["ends"] - max(clock["starts"], now) <= 3000
    bo.until(lambda view: view["turn"])
    expect(status(page)).to_have_text("You play next round")


def test_a_guest_who_has_signed_out_cannot_be_made_host(room, visit):
    hana = room.make_player("Hana")
    slug = room.make_table(host_id=hana["player"], kind="friends", starting_stack=1000)
    bo = room.seat(slug, "Bo")
    page = open_table(visit, room, slug, hana, viewport=PHONE)
    open_host_tools(page)
    expect(button(page, "Make host Bo")).to_be_visible()
    Pages(room.url, bo.account).post("/account/sign-out/")
    expect(page.locator(".person")).to_contain_text(["No seat"])
    expect(button(page, "Make host Bo")).to_be_hidden()
