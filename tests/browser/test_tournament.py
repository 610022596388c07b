"""A party's tournament from Create to the podium, on phones and the big screen."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import Pages
from tests.support.remote.states import postpone_countdown, skip_the_grace
from tests.support.services import wait_until
from tests.support.table_page import LONG_NAMES, button, status
from tests.support.tournament_crowd import Crowd, standings

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
STILL = {"reduced_motion": "reduce"}  # five pages share the machine with the room
NAMES = ["Ann", *LONG_NAMES[:4], *(f"Guest {number}" for number in range(16))]
BYTES_LOADED = """performance.getEntries()
  .filter(({ entryType, name }) => entryType === "navigation" || /\\.(js|css)$/.test(name))
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""
# Presses Ready, No insurance and Stand whenever they are offered, on any page that it comes to.
PLAY_BY_ITSELF = """setInterval(() => {
  const wanted = "[data-part=ready], [data-action=decline], [data-action=stand]";
  const offered = [...document.querySelectorAll(wanted)].filter((each) => each.offsetParent);
  if (localStorage.playing) offered.find((each) => !each.disabled)?.click();
}, 250)"""


def play(page):
    page.evaluate("localStorage.playing = 'yes'")


def join(page, name):
    page.context.add_init_script(PLAY_BY_ITSELF)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()


def create(host, **numbers):
    host.get_by_role("link", name="Host a tournament").click()
    host.get_by_label("Your name").fill("Hattie")
    host.get_by_label("Tournament name").fill("Friday night")
    expect(host.locator("#estimate")).to_contain_text("minutes for 25 people")
    assert_accessible(host)
    for name, value in numbers.items():
        # The clocks are folded away under the rules.
        host.locator(f"[name={name}]").evaluate("(field, to) => { field.value = to }", value)
    button(host, "Create").click()
    expect(host.get_by_role("heading", name="Get everyone in")).to_be_visible()
    return "/" + host.url.split("/", 3)[3]


def podium_on(page):
    podium = page.get_by_role("list", name="Podium")
    expect(podium).to_be_visible(timeout=120_000)
    steps = podium.locator("li").all_text_contents()
    return [re.sub(r"\s|\(?[Yy]ou\)?", "", step) for step in steps]


def test_twenty_five_play_through_a_kill_and_everyone_ends_on_one_podium(make_room, visit):
    room = make_room()
    host = visit(room.url, **SMALL_PHONE, **STILL)
    clocks = {"bet_seconds": 120, "decision_seconds": 120, "pace": "fast"}
    path = create(host, rounds=3, final_rounds=2, final_seats=7, **clocks)
    screen = visit(f"{room.url}{path}screen/", **TV, **STILL)

    def rows():
        return standings(room.url, path)["standings"]

    # By link, by code, and by the protocol alone. One of them is a second Ann.
    ann = visit(room.url + path, **SMALL_PHONE, **STILL)
    assert_accessible(ann)
    join(ann, "Ann")
    bo = visit(f"{room.url}/join/", **SMALL_PHONE, **STILL)
    bo.get_by_label("Code").fill(screen.locator("[data-part=code]").inner_text().lower())
    assert_accessible(bo)
    bo.keyboard.press("Enter")
    join(bo, "Bo")
    walker = visit(room.url + path, **SMALL_PHONE, **STILL)
    join(walker, "Walker")
    with Crowd(room, path, NAMES) as crowd:
        expect(screen.locator("[data-part=arrivals] li")).to_have_count(24)
        expect(bo.get_by_role("heading", name="You’re in")).to_be_visible()
        for page in (host, bo, screen):
            assert_accessible(page)

        button(host, "Start").click()
        for page in (ann, bo, walker):
            expect(page.locator("#strip")).to_contain_text("1 of 3")
        assert ann.evaluate(BYTES_LOADED) == 0, "Her table's page was fetched while she waited."
        button(walker, "Ready").click()
        expect(button(walker, "Ready")).to_be_disabled()
        walker.context.close()
        cy = visit(room.url + path, **SMALL_PHONE, **STILL)
        expect(cy.get_by_role("heading", name="There is still time to join")).to_be_visible()
        assert_accessible(cy)
        join(cy, "Cy")
        expect(status(cy)).to_contain_text("bet", ignore_case=True)
        assert_accessible(cy)
        assert len(rows()) == 25

        # Ann holds her table up in the first round, so the kill falls in qualifying.
        crowd.plays_qualifying = True
        play(bo)
        play(cy)
        wait_until(lambda: any(row["rounds"] for row in rows()), "a round to be played")
        room.server.kill()
        room.server.start()
        assert standings(room.url, path)["state"] == "qualifying"
        deserted = next(row["table"] for row in rows() if row["name"] == "Walker")

        def four_tables_are_done():
            if deserted:  # the room gives it a second grace, once the crowd is seen to be back
                room.call(skip_the_grace, deserted)
            return sum(row["rounds"] == 3 for row in rows()) >= 20

        wait_until(four_tables_are_done, "four tables", 180, every=0.5)
        expect(screen.locator("[data-part=wall] li")).to_have_count(25)
        for page in (host, screen):
            assert_accessible(page)

        play(ann)
        for page in (ann, bo, cy, host):
            expect(page.locator("#strip")).to_contain_text("Final", timeout=120_000)
        expect(screen.locator("[data-part=finalists] li")).to_have_count(7)
        for page in (host, screen):
            assert_accessible(page)
        crowd.plays_final = True
        podiums = [podium_on(page) for page in (screen, host, ann, bo, cy)]

    ranking = rows()
    assert podiums == [podiums[0]] * 5
    winners = [row["name"] for row in ranking if row["place"] == 1]
    for name in winners:
        expect(screen.locator("#winner")).to_contain_text(name)
    # The top step has room for three names, and counts any more.
    for words in winners if len(winners) <= 3 else [f"{len(winners)} players"]:
        assert re.sub(r"\s", "", words) in podiums[0][0]
    assert {row["rounds"] for row in ranking[7:]} == {3}, "Even the walker played every round."
    expect(screen.get_by_text("Finalists started afresh")).to_be_in_viewport(ratio=1)
    for page in (screen, ann):
        assert_accessible(page)
    assert room.command("audit", "chips").returncode == 0

    button(host, "Play again").click()
    expect(ann.get_by_role("heading", name="You’re in")).to_be_visible()
    expect(screen.locator("[data-part=arrivals] li")).to_have_count(3)
    assert "Traceback" not in room.server.output


def test_the_big_screen_names_only_the_latest_of_a_crowd(room, visit):
    path = create(visit(room.url), bots=45)
    screen = visit(f"{room.url}{path}screen/", **TV, **STILL)
    expect(screen.get_by_role("heading", name="45 players The latest 40")).to_be_visible()
    names = screen.locator("[data-part=arrivals] li")
    expect(names).to_have_count(40)
    expect(names.last).to_be_in_viewport(ratio=1)


def test_the_big_screens_language_is_not_the_hosts_and_lasts_into_the_rematch(room, visit):
    host = visit(room.url)
    path = create(host)
    screen = host.context.new_page()
    screen.goto(f"{room.url}{path}screen/")
    screen.locator(".languages > summary").click()
    button(screen, "العربية").click()
    expect(screen.locator("html")).to_have_attribute("dir", "rtl")
    host.reload()
    expect(host.locator("html")).to_have_attribute("lang", "en")

    host.get_by_text("Remove someone, hand over, or end").click()
    button(host, "Call it off").click()
    button(host, "End it").click()
    button(host, "Play again").click()
    expect(screen).not_to_have_url(re.compile(path))
    expect(screen.locator("html")).to_have_attribute("lang", "ar")


def test_a_guest_who_signs_in_with_cards_in_hand_plays_them_and_keeps_their_place(room, visit):
    password = "soft seventeen"
    Pages(room.url).post(
        "/account/sign-up/", username="hat", password1=password, password2=password
    )
    page = visit(room.url, **SMALL_PHONE, **STILL)
    path = create(page, bots=1, rounds=1, bet_seconds=120, decision_seconds=120, pace="instant")
    expect(button(page, "Start")).to_be_disabled()
    button(page, "Join").click()
    button(page, "Start").click()
    expect(page.locator("#strip")).to_contain_text("1 of 1")
    slug = standings(room.url, path)["standings"][0]["table"]
    room.stack_shoe(slug, "10S 10H 9C 10D 10C 8H")
    button(page, "Ready").click()
    stand = page.get_by_role("button", name="Stand", exact=True)
    expect(stand).to_be_enabled()

    room.call(postpone_countdown, slug)
    page.goto(f"{room.url}/account/sign-in/?next={path}")
    page.get_by_label("Username").fill("hat")
    page.get_by_label("Password").fill(password)
    button(page, "Sign in").click()
    expect(page.get_by_text("Your turn", exact=False).first).to_be_visible()
    stand.click()
    assert "hat1,005" in "".join(podium_on(page))
