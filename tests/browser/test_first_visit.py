"""A page comes in a few files, and gets over one that fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import Pages
from tests.support.services import wait_until
from tests.support.table_page import button

# The limit is 20. A browser with a window also asks for two icons and the manifest.
MOST_REQUESTS = 17
HEAVIEST_LOAD = 100_000
BYTES_LOADED = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
LIVE = "[data-connection=live]"
TABLE_SCRIPT = "**/bundles/table.js*"


def warning(page):
    return page.get_by_role("alert").filter(has_text="Part of this page has not loaded")


@pytest.fixture
def blank(room, visit):
    """A phone that has fetched none of the room's files."""
    return lambda account=None: visit(f"{room.url}/healthz", account, PHONE)


@pytest.fixture
def table_url(room):
    return f"{room.url}/tables/{room.make_table()}/"


def test_a_first_visit_to_any_page_is_a_few_light_files(room, blank):
    def check(path, sign_of_life, account=None):
        page, requests = blank(account), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(room.url + path)
        expect(page.locator(sign_of_life).first).to_be_attached()
        page.evaluate(PAINTED)  # so it has asked for its pictures
        # Odds that a new room is still working out are asked for, one at a time, until they come.
        counted = [url for url in requests if "/odds/" not in url]
        assert len(counted) <= MOST_REQUESTS, counted
        assert 0 < page.evaluate(BYTES_LOADED) < HEAVIEST_LOAD
        page.close()

    ann = room.make_player("Ann")
    host = Pages(room.url, ann)
    check("/", ".welcome")
    check(f"/tables/{room.seat(room.make_table()).slug}/", LIVE)
    check(host.post("/practice/").headers["Location"].removesuffix("#deal"), LIVE, ann)

    tournament = host.post("/tournaments/new/", name="Friday").headers["Location"]
    for entrant in (host, Pages(room.url, room.make_player("Bo"))):
        entrant.post(f"{tournament}join/")
    check(tournament, ".arrivals li")
    check(f"{tournament}screen/", ".arrivals li")
    host.post(f"{tournament}start/")
    table = host.get(f"{tournament}standings.json").json()["standings"][0]["table"]
    check(f"/tables/{table}/", LIVE, ann)
    host.post(f"{tournament}end/")


def test_a_table_comes_to_life_though_every_file_fails_once(blank, table_url):
    page = blank()
    page.route(lambda url: "/static/" in url and "?" not in url, lambda route: route.abort())
    page.goto(table_url)
    expect(page.locator(LIVE)).to_be_visible()
    page.wait_for_function(
        """() => [...document.querySelectorAll("link[rel=stylesheet]")].every(
          ({ sheet }) => sheet?.href.includes("retry") && sheet.cssRules.length)"""
    )
    page.wait_for_function(
        "() => [...document.querySelectorAll('use')].some((u) => u.getBBox().width)"
    )
    expect(warning(page)).to_have_count(0)


def test_a_failed_picture_is_not_tried_again_once_it_has_a_new_address(blank, room):
    page = blank()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(room.url)
    page.route("**/*.gif*", lambda route: route.abort())
    for name in ("kept", "replaced"):
        page.evaluate(
            """(name) => new Promise((onerror) => document.body.append(
              Object.assign(new Image(), { alt: name, src: `/${name}.gif`, onerror })))""",
            name,
        )
    new = "/static/art/emblems.svg"
    page.get_by_alt_text("replaced").evaluate("(picture, src) => { picture.src = src }", new)
    page.clock.run_for(300)
    assert "/kept.gif?retry=1" in page.get_by_alt_text("kept").get_attribute("src")
    assert page.get_by_alt_text("replaced").get_attribute("src") == new


def test_a_qr_code_that_was_tried_again_still_follows_the_invitation(blank, table_url):
    page, held, link = blank(), [], f"{table_url}?invite=new"
    page.route("**/bundles/table-screen.js", lambda route: held.append(route))
    # This answers the question about the link, and fails as a picture.
    page.route("**/qr.svg", lambda route: route.fulfill(headers={"Invite-Link": link}))
    page.goto(f"{table_url}screen/", wait_until="commit")
    code = page.get_by_alt_text("QR code")
    expect(code).to_have_attribute("src", re.compile("retry=1"))
    held[0].continue_()
    expect(code).to_have_attribute("src", re.compile("invite=new"))


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (None, "the room cannot be reached"),
        (429, "too many requests"),
        (502, "will not send table.js (status 502)"),
    ],
)
def test_a_file_that_keeps_failing_is_explained_until_it_comes(blank, table_url, status, cause):
    page = blank()
    page.clock.install()
    page.route(
        TABLE_SCRIPT, lambda route: route.fulfill(status=status) if status else route.abort()
    )
    page.goto(table_url)

    def skip_waits_until(locator):
        wait_until(lambda: locator.count() or page.clock.run_for(500), str(locator))

    skip_waits_until(warning(page))
    expect(warning(page)).to_contain_text(cause, use_inner_text=True)
    expect(button(page, "Reload")).to_be_in_viewport()
    page.unroute(TABLE_SCRIPT)
    skip_waits_until(page.locator(LIVE))
    expect(warning(page)).to_have_count(0)


def test_a_script_that_hangs_is_explained_until_it_comes(blank, table_url):
    page, held = blank(), []
    page.clock.install()
    page.route(TABLE_SCRIPT, lambda route: held.append(route))
    page.goto(table_url, wait_until="commit")
    expect(page.locator("#table")).to_be_attached()
    page.clock.fast_forward(20_000)
    expect(warning(page)).to_contain_text("has stalled", use_inner_text=True)
    held[0].continue_()
    expect(page.locator(LIVE)).to_be_visible()
    expect(warning(page)).to_have_count(0)
