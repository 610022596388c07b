"""Someone who was away, or was not looking, is told what happened."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.page_time import long_timers_held
from tests.support.remote.shoes import bring_cut_card
from tests.support.remote.states import expire_countdown, let_a_minute_pass, make_idle
from tests.support.remote.tables import void_round
from tests.support.services import wait_until
from tests.support.table_page import (
    Wire,
    button,
    come_to_rest,
    layout_faults,
    notices,
    open_table,
    region,
    sit_down,
    status,
)


def test_a_time_out_is_told_until_it_is_dismissed_or_the_player_plays_on(room, visit):
    page, ann, slug = sit_down(visit, room, "5S 10H 6D 10C  2D", viewport=PHONE)
    ann.bet(125)
    button(page, "How to play").click()
    clock = page.get_by_role("dialog").get_by_role("button", name=re.compile(r"Your turn · \d+ s"))
    expect(clock).to_be_in_viewport(ratio=1)
    come_to_rest(page)
    assert_accessible(page)
    clock.click()

    room.call(expire_countdown, slug)
    expect(notices(page)).to_contain_text("Time ran out, and you lost 125.")
    page.reload()
    expect(notices(page)).to_contain_text("Time ran out, and you lost 125.")
    for size in [(360, 640), (640, 360), (1366, 720), (390, 844)]:
        assert layout_faults(page, *size) == []
    assert_accessible(page)
    other_tab = open_table(visit, room, slug, ann.account)
    button(other_tab, "Dismiss").click()
    expect(button(page, "Dismiss")).to_be_hidden()
    other_tab.close()

    room.stack_shoe(slug, "10S 10H 10D 9C")
    ann.bet()
    room.call(expire_countdown, slug)
    expect(notices(page)).to_contain_text("Time ran out, and you won 10.")
    expect(status(page)).to_have_text("Place your bet · Last round +10")  # nobody else is here
    bo = room.seat(slug, "Bo")
    expect(status(page)).to_have_text("Place your bet · the table won’t wait")
    button(page, "Add 25").click()
    expect(status(page)).to_have_text("Place your bet · Last round +10")
    bo.do("leave")
    room.stack_shoe(slug, "10S 10H 10D 9C")
    button(page, "Ready").click()
    ann.until(lambda _: len(ann.events("notices_dismissed")) == 2)
    expect(button(page, "Dismiss")).to_be_hidden()

    expect(status(page)).to_contain_text("Your turn")
    room.call(void_round, slug, "A spilled drink.")
    expect(status(page)).to_have_text("Place your bet · Last round void")


def test_a_warning_comes_before_a_seat_goes_and_then_the_chips_are_shown(room, visit):
    page, ann, slug = sit_down(visit, room, viewport=PHONE)
    acks = []

    def note_acks(message):
        acks.append(message["type"] == "ack")
        return message

    def until_every_here_is_saved():
        # The wire moves only during a call to the page, and a late `here` would end the idling.
        wait_until(
            lambda: page.evaluate("1") and sum(acks) == len(wire.commands("here")) > 0, "acks"
        )

    wire = Wire(page, note_acks)
    button(page, "Add 5").first.click()
    button(page, "Add 25").click()
    expect(button(page, "Ready")).to_have_accessible_name("Ready bet 35")
    until_every_here_is_saved()
    assert len(wire.commands("here")) == 1

    room.call(make_idle, slug, 241_000)
    expect(notices(page).get_by_text(re.compile(r"Your seat is freed in \d+\ss"))).to_be_visible()
    expect(page).to_have_title(re.compile("^Still there"))
    assert layout_faults(page, 360, 640) == []
    assert_accessible(page)
    button(page, "Keep my seat").click()
    expect(button(page, "Keep my seat")).to_be_hidden()
    until_every_here_is_saved()

    # This socket goes dead, so the page can learn what happened only from its next one.
    wire.incoming = lambda message: message if wire.connections > 1 else None
    room.call(make_idle, slug, 400_000)
    ann.until(lambda _: ann.seat is None)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(notices(page)).to_contain_text("Your seat was freed")
    assert wire.connections == 2
    expect(region(page, "Controls")).to_contain_text("You have 1,000 chips")


def test_two_side_bet_wins_are_each_shown_in_turn(room, visit):
    table = {"perfect_pairs": True, "twenty_one_plus_three": True}
    page, ann, _ = sit_down(visit, room, "8S 8H 8D 10C", table=table)
    page.evaluate(
        """() => {
          window.shown = [];
          const news = document.querySelector("[data-part=news]");
          new MutationObserver(() => shown.push([news.textContent, performance.now()]))
            .observe(news, {childList: true});
        }"""
    )
    ann.bet(side_bets={"perfect_pairs": 500, "twenty_one_plus_three": 500})
    page.wait_for_function("() => shown.length >= 2")
    (first, began), (second, ended) = page.evaluate("shown")[:2]
    assert ("Perfect Pairs" in first, "21+3" in second) == (True, True)
    assert ended - began > 3000


def test_a_lost_frame_or_a_change_of_player_brings_the_page_up_to_date(room, visit):
    page, ann, _ = sit_down(visit, room)
    lost = []

    def lose_secrets(message):
        if any("Lost" in event.get("text", "") for event in message.get("events", ())):
            return lost.append(message)
        return message

    wire = Wire(page, lose_secrets)
    messages = page.get_by_role("log", name="Messages")
    ann.do("say", text="Lost in a gap")
    ann.do("say", text="Next")
    expect(messages).to_contain_text("Lost in a gap")
    ann.do("say", text="Lost last")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(messages).to_contain_text("Lost last")
    assert len(lost) == 2

    # A room that goes on disagreeing with its own page is given one reload, and no more.
    wire.incoming = lambda message: {**message, "you": None}
    before = wire.connections
    page.reload()
    expect(notices(page)).to_contain_text("cannot tell who you are")
    assert wire.connections == before + 2


def test_a_refused_name_stays_with_its_reason(room, visit):
    page = open_table(visit, room, room.make_table(), viewport=PHONE)
    name = page.get_by_role("textbox", name="Your name")
    name.fill("\u200b")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("name")
    expect(name).to_have_value("\u200b")
    assert layout_faults(page, 360, 640) == []


def test_the_status_line_and_invite_follow_the_table_as_it_is_now(room, visit):
    page, ann, slug = sit_down(visit, room, "KS KC QS QD", table={"max_bet": 50, "pace": "instant"})
    ann.bet(50)
    ann.act("stand")
    expect(status(page)).to_have_text("Place your bet · Last round even")
    expect(region(page, "Your seat").locator(".spot--main")).to_contain_text("50 not placed")

    # A passcode would shut other tests out of the room, so only this page is told of one.
    link = f"{room.url}/tables/{slug}/?invite=new"
    page.route("**/qr.svg", lambda route: route.fulfill(headers={"Invite-Link": link}))
    button(page, "Invite").click()
    expect(page.get_by_label("Link to this table", exact=True)).to_have_value(link)
    expect(page.get_by_alt_text("QR code")).to_have_attribute("src", re.compile("invite=new"))

    # The passcode changes again while the dialog is open, an instant before Copy is pressed.
    link = link.replace("new", "newer")
    page.evaluate("addEventListener('copy', ({ target }) => { window.copied = target.value })")
    button(page, "Copy").click()
    wait_until(lambda: page.evaluate("window.copied") == link, "the new link to be copied")

    page.keyboard.press("Escape")
    room.edit_table(slug, min_bet=2000, max_bet=5000, chat=False)
    page.reload()
    expect(notices(page)).to_contain_text("New rules: Bets 2,000 to 5,000")
    expect(notices(page)).to_contain_text("Chat has been turned off.")
    room.edit_table(slug, chat=True, decks=2)
    expect(notices(page)).to_contain_text("2 decks")
    expect(notices(page).get_by_text("New rules")).to_have_count(1)
    expect(notices(page)).not_to_contain_text("Chat has been turned off.")
    button(page, "Invite").click()
    expect(status(page)).to_have_text("You have 1,000, and the smallest bet is 2,000")
    room.edit_table(slug, is_open=False)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Invite")).to_be_hidden()


def test_with_the_clocks_off_someone_who_is_only_thinking_can_stop_the_clock(room, visit):
    page, ann, slug = sit_down(visit, room, table={"clocks": False, "bet_seconds": 120})
    room.seat(slug, "Bo").bet()
    room.call(let_a_minute_pass, slug)
    expect(notices(page)).to_contain_text("The others are waiting for you", use_inner_text=True)
    assert layout_faults(page, 360, 640) == []
    ann.until(lambda view: view["clock"])
    button(page, "I need more time").click()
    expect(button(page, "I need more time")).to_be_hidden()
    ann.until(lambda view: not view["clock"])


def test_taking_over_is_offered_only_while_a_turn_is_still_to_come(room, visit):
    slug = room.make_table(pace="fast")
    bo, ann, cy = (room.seat(slug, name) for name in ("Bo", "Ann", "Cy"))
    room.stack_shoe(slug, "KS KH KD AC QS QH QD 8D")
    page = open_table(visit, room, slug, ann.account)
    for socket in (bo, ann, cy):
        socket.bet()
    for socket in (bo, cy):
        socket.catch_up(cy)
        socket.act("decline")
    room.call(expire_countdown, slug)
    expect(status(page)).to_have_text("Playing for you · tap here to take over")
    bo.until(lambda view: view["turn"])
    bo.act("stand")
    expect(status(page)).to_contain_text(re.compile("Cy.? is playing"))
    expect(notices(page)).to_contain_text("Time ran out, so the table decided for you.")


def test_a_new_shoe_is_not_still_to_come_once_the_round_has_ended(room, visit):
    page, ann, slug = sit_down(visit, room, "AS 9C KS 9D", table={"pace": "instant"})
    room.call(bring_cut_card, slug)
    with long_timers_held(page):
        ann.bet()
        expect(notices(page)).to_contain_text("The cut card ended the last shoe.")


def test_a_hand_that_the_table_plays_after_a_time_out_is_not_called_your_turn(room, visit):
    page, ann, slug = sit_down(visit, room, "5S 10H 6D 10C  2D 7C", table={"pace": "fast"})
    ann.bet()
    expect(status(page)).to_have_text("Your turn · 11 against 10")
    status(page).evaluate(
        """(line) => {
          window.shown = [];
          new MutationObserver(() => shown.push(line.textContent))
            .observe(line, {childList: true, characterData: true, subtree: true});
        }"""
    )
    room.call(expire_countdown, slug)
    expect(status(page)).to_contain_text("Place your bet")
    assert "Your turn · 13 against 10" not in page.evaluate("shown")
