"""The big screen's moments and sounds, for a tournament and for any table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, PLAIN_HOST, assert_accessible
from tests.support.pages import Pages
from tests.support.remote.states import delay_the_clock, hold_the_showdown, shorten_countdown
from tests.support.services import wait_until
from tests.support.table_page import button
from tests.support.tournament_crowd import standings

TV = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "reduce"}
# A sound is known by its first note. Each is noted with what the screen showed as it began.
# Banners are cut short, to save time.
LISTEN = """
const BELLS = { 880: "arrival", 587: "leader", 82: "showdown" };
const HORNS = { 392: "start", 220: "minimum", 311: "knockOut", 349: "cut", 262: "victory" };
const BANNER_MS = [2800, 3000, 5500];
const wait = setTimeout;
window.setTimeout = (then, ms, ...rest) => wait(then, BANNER_MS.includes(ms) ? 100 : ms, ...rest);
let sounding = false;
window.heard = [];
window.OscillatorNode = class extends OscillatorNode {
  constructor(audio, options) {
    super(audio, options);
    if (sounding) return;
    sounding = true;
    queueMicrotask(() => {
      sounding = false;
      const [shown] = [".moment strong", ".arrivals li:last-child bdi", "#winner", ".dealer"]
        .map((each) => document.querySelector(each)).filter((each) => each?.offsetParent);
      const sound = (options.type ? HORNS : BELLS)[options.frequency];
      if (sound) heard.push([sound, shown.querySelectorAll(".card").length || shown.textContent]);
    });
  }
};"""


def big_screen(visit, room, url):
    screen = visit(f"{room.url}/healthz", **TV)
    screen.context.add_init_script(LISTEN)
    screen.goto(url)
    turn_on_sound(screen)
    return screen


def turn_on_sound(screen):
    screen.locator("h1").click()
    expect(button(screen, "Mute sound")).to_be_visible()
    expect(screen.locator("[data-live]")).to_be_attached()


def heard(screen, count):
    wait_until(lambda: screen.evaluate("heard.length") >= count, f"{count} sounds")
    return screen.evaluate("heard.splice(0)")


def play_a_round(room, slug, bets, cards):
    """Everyone is dealt 20, and stands. `bets` pairs each socket with its chips."""
    room.stack_shoe(slug, cards.replace("..", " ".join(["KS"] * len(bets))))
    for phase in ("betting", "playing"):
        to_move = dict(bets)
        while to_move:
            latest = max(bets, key=lambda each: each.version)
            latest.until(lambda view, phase=phase: view["phase"] == phase and view["awaited"])
            socket = next(each for each in to_move if each.seat["seat"] in latest.view["awaited"])
            socket.catch_up(latest)
            chips = to_move.pop(socket)
            socket.bet(chips) if phase == "betting" else socket.act("stand")


@pytest.mark.slow
def test_each_moment_of_a_tournament_has_its_sound_once(room, visit):
    host = Pages(room.url, room.make_player("Hattie"))
    shape = {"rounds": 3, "final_rounds": 1, "final_seats": 2, "min_doubles_every": 2}
    clocks = {"bet_seconds": 120, "decision_seconds": 120, "pace": "instant"}
    path = host.post("/tournaments/new/", chips=500, **shape, **clocks).headers["location"]
    screen = big_screen(visit, room, f"{room.url}{path}screen/")
    accounts = {name: room.make_player(name) for name in ("Ann", "Bo", "Cy")}
    for name, account in accounts.items():
        Pages(room.url, account).post(f"{path}join/")
        assert heard(screen, 1) == [["arrival", name]]

    def sockets(*names):
        slug = wait_until(lambda: standings(room.url, path)["standings"][0]["table"], "a table")
        opened = [room.connect(slug, accounts[name]) for name in names]
        for each in opened:
            each.until(lambda _, each=each: each.seat)
        return slug, *opened

    host.post(f"{path}start/")
    assert heard(screen, 1) == [["start", "Let’s play!"]]
    slug, ann, bo, cy = sockets("Ann", "Bo", "Cy")
    play_a_round(room, slug, {ann: 10, bo: 20, cy: 500}, ".. 9C .. 2C KC")
    assert heard(screen, 3) == [
        ["knockOut", "Cy is out"],
        ["leader", "Ann takes the lead"],
        ["minimum", "Next round the minimum is 20."],
    ]
    play_a_round(room, slug, {ann: 20, bo: 20}, ".. KC .. KC")
    sideways = visit(f"{room.url}/tables/{slug}/", accounts["Ann"], {"width": 844, "height": 390})
    expect(sideways.locator("#notices")).to_contain_text("Bets 20 to 500")
    expect(sideways.locator("#strip")).to_contain_text("Leading by 10")
    assert sideways.locator(".bar").bounding_box()["height"] < 60
    sideways.set_viewport_size({"width": 568, "height": 320})
    expect(sideways.locator("#tip")).not_to_be_empty()
    assert sideways.locator("#tip").evaluate("tip => tip.scrollHeight <= tip.clientHeight")
    expect(sideways.locator("[data-part=ready]")).to_be_in_viewport(ratio=1)
    sideways.close()
    play_a_round(room, slug, {ann: 20, bo: 20}, ".. KC .. KC")
    assert heard(screen, 1) == [["cut", "Through to the final"]]

    expect(screen.locator(".moment, .felt--changing")).to_have_count(0)
    slug, ann, bo = sockets("Ann", "Bo")
    room.call(delay_the_clock, slug)
    play_a_round(room, slug, {ann: 100, bo: 10}, ".. 6C .. 4C 9C")
    room.call(hold_the_showdown, slug)
    assert heard(screen, 1) == [["showdown", 2]]
    told = [
        "17 to 19 or Bust: Ann wins, 80%",
        "20: Ann and Bo share first place, 10%",
        "21: Bo wins, 10%",
    ]
    phone = visit(f"{room.url}/tables/{slug}/", accounts["Bo"], PHONE)
    screen.reload()
    turn_on_sound(screen)
    for page in (screen, phone):
        expect(page.locator("#forecast li")).to_have_text(told)
        expect(page.get_by_role("img", name="Face-down card")).to_be_visible()
    assert_accessible(screen)

    room.call(shorten_countdown, slug, 0)
    assert heard(screen, 1) == [["victory", "Ann wins"]]


@pytest.mark.slow
def test_a_tables_screen_deals_its_cards_remembers_its_mute_and_obeys_its_lock(room, visit):
    host = room.make_player("Hattie")
    pages = Pages(room.url, host)
    path = pages.post("/play/friends/").headers["location"].split("#")[0].split("?")[0]
    slug, site = path.split("/")[2], room.url.replace("127.0.0.1", PLAIN_HOST)
    screen = big_screen(visit, room, f"{site}{path}screen/")
    expect(screen.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    # Plain HTTP has no wake lock.
    wait_until(lambda: screen.evaluate("document.querySelector('video').readyState"), "a video")
    assert not screen.evaluate("document.querySelector('video').paused")

    ann = room.seat(slug, "Ann")
    assert heard(screen, 1) == [["arrival", "Ann is in"]]
    button(screen, "Mute sound").click()
    bo = room.seat(slug, "Bo")
    bo.do("say", text="<b>Hello</b>")
    expect(screen.locator("[data-part=chat]")).to_have_text("Bo <b>Hello</b>")
    room.stack_shoe(slug, "KH 9C 8D 7C 6C 5C 4C 3C")
    ann.bet()
    bo.bet()
    expect(screen.get_by_role("img", name="King of hearts")).to_be_visible()
    expect(screen.locator(".moment")).to_have_count(0)
    assert screen.evaluate("heard") == []
    screen.reload()
    expect(screen.locator("[data-part=sound]")).to_have_attribute("data-sound", "muted")
    assert_accessible(screen)

    assert pages.post(f"{path}lock/", locked="on").status_code == 204
    expect(screen.get_by_text("The host has locked this table")).to_be_visible()
