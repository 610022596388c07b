"""The lobby, the account pages and the admin, in Chromium."""

import httpx
import pytest
from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.models import Tournament
from tests.support.browser import PHONE, assert_accessible
from tests.support.pages import Pages, admin_account, table_id
from tests.support.services import wait_until


def ban(player):
    Player.objects.filter(pk=player).update(is_active=False)
    Player.objects.get(pk=player).revoke_sockets()


def card(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("link", name=name, exact=True))


def click_twice_on_a_slow_line(page, button):
    """The second click comes before the first is answered, so the browser drops that answer."""
    button.scroll_into_view_if_needed()
    box, address, posts = button.bounding_box(), button.evaluate("each => each.form.action"), []
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}

    def hold_the_first(route):
        if posts:
            route.continue_()
        posts.append(route.request)

    def click():
        with page.expect_request(lambda request: request.method == "POST"):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    page.route(lambda url: url == address, hold_the_first, times=2)
    click()
    (first,) = wait_until(lambda: page.wait_for_timeout(0) or posts, "the first click")
    # Sent from here, since Playwright would give the browser the answer's cookies.
    form = {"content": first.post_data, "headers": first.headers, "cookies": cookies}
    assert httpx.post(first.url, **form, timeout=30, verify=False, trust_env=False).is_redirect
    click()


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
    click_twice_on_a_slow_line(page, page.get_by_role("button", name="Create admin"))
    expect(page.get_by_role("heading", name="Run the room")).to_be_visible()
    for path in ("/account/", "/account/password/"):
        page.goto(room.url + path)
        assert_accessible(page)

    header, name = page.get_by_role("banner"), page.locator(".brand > bdi")
    height = header.bounding_box()["height"]
    page.goto(f"{room.url}/admin/tables/roomsettings/")
    page.locator("#id_name").fill("Thursday Night Card Social")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_be_visible()
    page.goto(room.url)
    expect(name).to_have_text("Thursday Night Card Social")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    assert name.evaluate("name => name.scrollHeight") <= header.bounding_box()["height"] / 2
    assert header.bounding_box()["height"] == height


def list_tournament(slug):
    Tournament.objects.filter(slug=slug).update(listed=True, name="Open Cup")


def test_a_strangers_lobby_shows_listed_tournaments_as_they_come_and_go(room, visit):
    page, host = visit(room.url), Pages(room.url, room.make_player())
    path = host.post("/tournaments/new/").headers["location"]
    room.call(list_tournament, path.split("/")[2])
    link = page.get_by_role("link", name="Open Cup")
    expect(link).to_contain_text("Waiting to start")
    host.post(f"{path}end/")
    expect(link).to_be_hidden()


def test_a_stranger_who_clicks_everything_twice_gets_one_table_and_one_account(room, visit):
    slug = room.make_table(name="For copying")
    page = visit(room.url, viewport=PHONE)
    card(page, "For copying").get_by_role("button", name="Play this with friends").click()
    page.get_by_label("Your name").fill("W" * 24)
    assert_accessible(page)
    click_twice_on_a_slow_line(page, page.get_by_role("button", name="Continue"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("W’s table")

    assert_accessible(visit(f"{room.url}/tables/{slug}/copy/", viewport=PHONE))
    page.goto(f"{room.url}/account/sign-up/")
    page.get_by_label("Username").fill("a.rather.long.address@students.example.org")
    for field in page.get_by_label("Password").all():
        field.fill("soft seventeen")
    click_twice_on_a_slow_line(page, page.get_by_role("button", name="Create account"))
    expect(page.get_by_text("Your account is ready")).to_have_count(1)
    expect(page.get_by_role("button", name="Close W")).to_have_count(1)
    page.evaluate("document.getElementById('open-tables').hidden = true")  # other tests' tables
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Close W").click()
    expect(page.get_by_text("Your table is closed")).to_be_visible()
    expect(page.get_by_text("Your private tables")).to_be_hidden()


def test_enter_goes_the_way_that_was_chosen_before_a_name_was_given(room, visit):
    page = visit(room.url, viewport=PHONE)
    page.get_by_role("button", name="Play with friends").click()
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Hana\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hana’s table")
    expect(page.locator("[data-host-alone]")).to_have_count(1)  # Play now would bring bots


def test_a_friends_lobby_shows_their_table_their_notices_and_a_ban_as_they_happen(room, visit):
    host, friend = room.make_player("שרה"), room.make_player("Bo")
    made = Pages(room.url, host).post(f"/tables/{room.make_table()}/copy/")
    slug = made.headers["location"].split("/")[2]
    page = visit(room.url, friend, viewport=PHONE)
    public = room.make_table()
    seat = room.connect(public, friend)
    seat.do("sit")
    expect(page.get_by_role("link", name="Back to your seat")).to_be_visible()
    room.stack_shoe(public, "KS 9C QS 9D")
    seat.bet()
    seat.do("leave")
    expect(page.get_by_text("You have 1,010 chips. It is all")).to_be_visible()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("button", name="Dismiss")).to_have_count(0)

    room.connect(slug, friend).do("sit")
    table = page.locator("#private-tables > li")
    expect(table).to_contain_text("1 playing")
    assert table.locator("bdi").evaluate("name => getComputedStyle(name).direction") == "ltr"

    room.connect(slug, host).do("remove", player=friend["player"])
    notices = page.get_by_role("list", name="Notices")
    expect(notices).to_contain_text("You were removed")
    expect(table).to_have_count(0)
    page.evaluate("document.getElementById('open-tables').hidden = true")  # other tests' tables
    assert_accessible(page)
    notices.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("You were removed")).to_have_count(0)

    room.make_table(name="Still live")
    expect(card(page, "Still live")).to_be_visible()
    room.call(ban, friend["player"])
    expect(page.get_by_role("alert")).to_have_text("An admin has banned you from this room.")


@pytest.mark.parametrize("path", ["", "sign-in/", "sign-up/", "sign-out/", "no-such-page/"])
def test_a_guests_account_pages_are_accessible(room, visit, path):
    assert_accessible(visit(f"{room.url}/account/{path}", room.make_player(), viewport=PHONE))


def test_an_admin_starts_a_table_from_a_preset_under_the_content_security_policy(room, visit):
    page = visit(f"{room.url}/admin/tables/table/add/", admin_account(room))
    expect(page.get_by_label("Name:")).to_be_focused()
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
