"""The lobby, the account pages and the admin, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import admin_account, table_id


def card(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("link", name=name, exact=True))


def test_the_lobby_stays_live_through_a_restart_and_keeps_the_focus(make_room, visit):
    room = make_room()
    page = visit(room.url, viewport=PHONE)
    assert_accessible(page)
    green = card(page, "The Green Room")
    green.get_by_role("button").focus()
    room.seat("green-room")
    expect(green).to_contain_text("6 seats free")

    room.server.kill()
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    room.edit_table("green-room", dealer_rule="H17", name="<b>Green</b>")
    room.edit_table("downtown", is_open=False)
    room.make_table(name="New")
    room.server.start()
    green = card(page, "<b>Green</b>")
    expect(green).to_contain_text("Dealer hits soft 17")
    expect(page.get_by_role("heading", level=3)).to_have_text(
        ["<b>Green</b>", "Monte Carlo", "New"]
    )
    expect(green.get_by_role("button")).to_be_focused()

    link = next(word for word in room.server.output.split() if "/account/setup/" in word)
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("Username").fill("Boss")
    for field in page.get_by_label("Password").all():
        field.fill("soft seventeen")
    page.get_by_role("button", name="Create admin").click()
    expect(page.get_by_role("heading", name="Run the room")).to_be_visible()
    for path in ("/account/", "/account/password/"):
        page.goto(room.url + path)
        assert_accessible(page)


def test_a_stranger_makes_a_table_for_friends_and_closes_it(room, visit):
    slug = room.make_table(name="For copying")
    page = visit(room.url, viewport=PHONE)
    card(page, "For copying").get_by_role("button", name="Play this with friends").click()
    page.get_by_label("Your name").fill("W" * 24)
    assert_accessible(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("W’s table")

    page.goto(f"{room.url}/tables/{slug}/copy/")
    assert_accessible(page)
    page.goto(room.url)
    page.evaluate("document.getElementById('open-tables').hidden = true")  # other tests' tables
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Close W").click()
    expect(page.get_by_text("Your table is closed")).to_be_visible()
    expect(page.get_by_text("Your private tables")).to_have_count(0)


@pytest.mark.parametrize("path", ["", "sign-in/", "sign-up/", "sign-out/", "no-such-page/"])
def test_a_guests_account_pages_are_accessible(room, visit, path):
    assert_accessible(visit(f"{room.url}/account/{path}", room.make_player(), viewport=PHONE))


def test_an_admin_starts_a_table_from_a_preset_under_the_content_security_policy(room, visit):
    page = visit(f"{room.url}/admin/tables/table/add/", admin_account(room))
    page.get_by_label("Name:").press_sequentially("Old Reno")
    page.get_by_label("Minimum bet").fill("25")
    page.get_by_role("button", name="Single deck").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was added successfully")).to_be_visible()
    rules = room.connect("old-reno").view["rules"]
    wanted = {"decks": 1, "dealer_rule": "H17", "double_after_split": False, "min_bet": 25}
    assert {name: rules[name] for name in wanted} == wanted

    table = f"tables/table/{table_id(room, 'old-reno')}"
    for path in (f"{table}/history", f"{table}/close", "tables/round", "accounts/player"):
        assert page.goto(f"{room.url}/admin/{path}/").ok
