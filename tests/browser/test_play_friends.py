"""Invitations, hosts and chat, and all of it over plain HTTP."""

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.support.browser import PHONE, PLAIN_HOST
from tests.support.remote.states import read_state
from tests.support.services import wait_until
from tests.support.table_page import button, open_table, region, sit_down, status


def test_an_invite_over_plain_http_takes_a_name_and_a_tap_to_bet(room, visit):
    slug = room.make_table()
    link = f"{room.url.replace('127.0.0.1', PLAIN_HOST)}/tables/{slug}/"
    page = visit(link, viewport=PHONE, has_touch=True, is_mobile=True)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    page.get_by_role("textbox", name="Your name").fill("Zoë 李")
    button(page, "Play as guest").tap()
    expect(button(page, "Ready")).to_be_enabled()
    room.stack_shoe(slug, "10S 6H 9D 5C")
    button(page, "Ready").tap()
    expect(region(page, "Your seat").get_by_role("img", name="9 of diamonds")).to_be_visible()
    expect(region(page, "Your seat")).to_contain_text("Zoë 李")
    expect(region(page, "Dealer").get_by_role("img", name="Face-down card")).to_be_visible()
    expect(button(page, "Hit")).to_be_enabled()

    button(page, "Invite").tap()
    page.wait_for_function("() => document.querySelector('.invite__code').naturalWidth > 0")
    button(page, "Copy").tap()
    page.keyboard.press("Escape")
    button(page, "Chat").tap()
    page.get_by_role("textbox", name="Message").press("Control+V")
    expect(page.get_by_role("textbox", name="Message")).to_have_value(link)


def is_connected(slug, player):
    return player in read_state(slug).connected


def test_a_host_makes_a_table_turns_off_its_clocks_and_removes_a_player(room, visit):
    public = room.make_table()
    page = open_table(visit, room, public, room.make_player("Hostess"))
    button(page, "Invite").click()
    expect(page.get_by_role("dialog")).to_contain_text("soft17 serve --host 0.0.0.0")
    button(page, "Play this with friends").click()
    page.wait_for_url(lambda url: f"/{public}/" not in url)
    expect(region(page, "Your seat")).to_contain_text("Hostess")
    bob = room.seat(page.url.split("/")[-2], "Bob")

    button(page, "Menu").click()
    button(page, "Players and host tools").click()
    page.get_by_role("checkbox", name="Clocks").uncheck()
    bob.until(lambda view: not view["options"]["clocks"])
    button(page, "Remove Bob").click()
    button(page.get_by_role("alertdialog"), "Remove").click()
    bob.until(lambda _: bob.seat is None)
    assert bob.events("left")[-1]["reason"] == "removed"

    heckler = room.connect(bob.slug, room.make_player("Heckler"))
    heckler.do("say", text="Boo")
    wait_until(lambda: room.call(is_connected, bob.slug, heckler.player), "the heckler")
    button(page, "Remove Heckler").click()
    button(page.get_by_role("alertdialog"), "Remove").click()
    expect(button(page, "Remove Heckler")).to_be_hidden()
    with pytest.raises(ConnectionClosed) as closed:
        heckler.until(lambda _: False)
    assert closed.value.rcvd.code == 4403


def test_chat_stays_text_and_a_muted_player_stays_muted(room, visit):
    page, _, slug = sit_down(visit, room, viewport=PHONE)
    bob, cy = room.seat(slug, "<b>Bob</b>"), room.seat(slug, "Cy")
    bob.do("say", text="<img src=x onerror=alert(1)> &amp;")
    expect(button(page, "Chat")).to_have_accessible_name("Chat 1 unread")
    button(page, "Chat").click()
    messages = page.get_by_role("log", name="Messages")
    expect(messages).to_have_text("<b>Bob</b> <img src=x onerror=alert(1)> &amp;")

    button(page, "Mute someone").click()
    button(page, "Mute <b>Bob</b>").click()
    page.reload()
    button(page, "Chat").click()
    bob.do("say", text="Anyone?")
    cy.do("say", text="Evening")
    expect(messages).to_have_text("Cy Evening")

    button(page, "Cheers").click()
    cy.until(lambda _: any(said["text"] == "cheers" for said in cy.events("said")))
    expect(messages).to_be_hidden()
    room.edit_table(slug, chat=False)
    button(page, "Rounds").click()
    expect(page.get_by_role("heading", name="Last rounds")).to_be_visible()
    expect(page.get_by_role("textbox", name="Message")).to_be_hidden()


def test_others_see_who_is_away_on_a_break_or_watching(room, visit):
    page, ann, slug = sit_down(visit, room)
    room.seat(slug, "Bob").close()
    room.connect(slug)
    expect(page.get_by_role("group", name="Seat 2")).to_contain_text("Away")
    expect(page.get_by_role("banner")).to_contain_text("1 watching")
    button(page, "Menu").click()
    button(page, "Take a break").click()
    ann.until(lambda _: ann.seat["sitting_out"])
    expect(region(page, "Your seat")).to_contain_text("On a break")


def test_a_visitor_waits_out_the_round_for_a_bots_seat(room, visit):
    slug = room.make_table(seat_count=2, bots=1)
    bob = room.seat(slug, "Bob")
    bob.until(lambda view: len(view["seats"]) == 2)
    room.stack_shoe(slug, "10S 10H 7D 10C 10D 10S")
    bob.bet()
    bob.until(lambda view: view["phase"] == "playing")
    page = open_table(visit, room, slug, room.make_player("Ann"))
    expect(page.get_by_role("group", name=f"Seat {3 - bob.seat['seat']}")).to_contain_text("Bot")
    button(page, "Take a seat").click()
    expect(status(page)).to_have_text("A bot gives you its seat after this round")
    bob.act("stand")
    expect(region(page, "Your seat")).to_contain_text("Ann")
