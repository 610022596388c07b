"""What old browsers are told, and what a phone needs: a screen that stays on, and no zooming."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import admin_account, table_id
from tests.support.table_page import button, sit_down, status

SMALL_FIELDS = """
    [...document.querySelectorAll("input, select, textarea")]
      .filter((field) => !/hidden|checkbox|radio|range|submit/.test(field.type))
      .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
      .map((field) => `${location.pathname} ${field.name || field.outerHTML}`)
"""
# Headless Chromium has no screen to keep awake.
STAND_IN_WAKE_LOCK = """
    window.locks = [];
    navigator.wakeLock.request = async (type) => {
      const lock = { type, released: false, release: async () => { lock.released = true } };
      locks.push(lock);
      return lock;
    };
"""


def test_an_old_browser_and_one_without_javascript_are_told_so(room, visit):
    table = f"{room.url}/tables/{room.make_table()}/"
    page = visit(table, viewport=PHONE)
    warning = page.locator(".browser-warning")
    expect(warning).to_have_count(0)

    page.add_init_script("CSS.supports = (feature) => feature !== 'container-type'")
    for url in (table, room.url):
        page.goto(url)
        expect(warning).to_contain_text("Safari 16, Firefox 115, Chrome 105")
        warning.click(trial=True)  # nothing covers it
        page.locator("header a").first.click(trial=True)  # and it covers nothing

    page = visit(table, viewport=PHONE, java_script_enabled=False)
    assert "JavaScript is off" in page.locator(".browser-warning").inner_text()
    expect(page.locator(".browser-warning")).to_be_in_viewport()


def test_the_screen_stays_awake_while_seated_and_again_when_the_tab_comes_back(room, visit):
    page, ann, _ = sit_down(visit, room)
    page.add_init_script(STAND_IN_WAKE_LOCK)
    page.reload()
    expect(status(page)).to_have_text("Place your bet")

    def released():
        return page.evaluate("locks.map((lock) => lock.released)")

    status(page).click()
    assert released() == [False]

    # The browser lets go of a hidden tab's lock.
    page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert released() == [True, False]

    ann.do("leave")
    expect(button(page, "Take a seat")).to_be_visible()
    assert released() == [True, True]


def test_no_field_is_so_small_that_an_iphone_zooms_in(room, visit):
    slug, admin = room.make_table(), admin_account(room)
    table, player = f"/tables/{slug}/", f"/admin/accounts/player/{admin['player']}"
    host = room.seat(slug).account
    paths = [
        (None, [table, "/account/sign-in/", "/account/sign-up/", "/admin/login/"]),
        (host, [table, "/account/", "/history/", "/leaderboard/"]),
        (admin, ["/account/password/", "/admin/accounts/player/", "/admin/tables/table/"]),
        (admin, [f"{player}/grant/", f"/admin/tables/table/{table_id(room, slug)}/change/"]),
    ]
    small = []
    for account, pages in paths:
        page = visit(room.url, account, PHONE, has_touch=True, is_mobile=True)
        for path in pages:
            assert page.goto(room.url + path).ok, path
            small += page.evaluate(SMALL_FIELDS)
    assert small == []
