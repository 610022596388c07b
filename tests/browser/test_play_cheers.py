"""Emblems, celebrations and their sounds, as a player meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.services import wait_until
from tests.support.table_page import button, open_table, region, sit_down

# Notes each tone that is started under the banner that is then on show, and what each cheer threw.
RECORD = """
  window.heard = {};
  window.thrown = {};
  const banner = () => document.querySelector(".cheer__banner")?.textContent ?? "";
  OscillatorNode = class extends OscillatorNode {
    constructor(audio, options) {
      super(audio, options);
      (heard[banner()] ??= []).push(options.frequency);
    }
  };
  new MutationObserver(() => {
    const piece = document.querySelector(".cheer > :not(.cheer__banner)");
    if (banner()) thrown[banner()] = piece?.className ?? "nothing";
  }).observe(document, { subtree: true, childList: true });
"""
WIN, NATURAL = "KS 9H KD 9C", "AS 9H KD 9C"
ROUNDS = [
    # The cards, the bet, the banner, what it throws and the first notes of its tune.
    (WIN, 10, "You win+10", "cheer__confetti", [523, 659, 784]),
    (WIN, 300, "Big win!+300", "chip", [392, 523, 659, 784]),
    (NATURAL, 10, "Blackjack!+15", "cheer__confetti", [523, 659, 784, 1047, 1319]),
    ("KS KH 9H KD KC 9C", 20, "Everyone wins!+20", "emblem", [392, 392, 523, 784]),
]


def play(page, cards, bet, *sockets):
    """The page is the first socket's. It keeps up, or it would skip the cheer."""
    number = sockets[0].view["round"]
    for socket in sockets:
        socket.bet(bet)
    for socket in sockets if cards != NATURAL else ():
        if socket is sockets[0]:
            expect(button(page, "Stand")).to_be_enabled()
        socket.act("stand")
    sockets[0].until(lambda view: view["round"] > number)


@pytest.mark.slow
def test_each_kind_of_win_has_its_own_cheer_and_sound_unless_they_are_turned_off(room, visit):
    cards = "  ".join([*(each[0] for each in ROUNDS), WIN])
    page, ann, slug = sit_down(visit, room, cards, table={"pace": "instant"})
    page.add_init_script(RECORD)
    page.reload()
    expect(button(page, "Ready")).to_be_enabled()

    def a_chip_clicks():  # a browser is silent until some time after the first tap
        button(page, "Add 5").first.click()
        return page.evaluate("heard")

    wait_until(a_chip_clicks, "sound")

    def cheer_for(cards, bet, banner, *others):
        expect(button(page, "Ready")).to_be_enabled()
        play(page, cards, bet, ann, *others)
        return page.wait_for_function("(banner) => thrown[banner]", arg=banner).json_value()

    for cards, bet, banner, piece, tune in ROUNDS:
        others = [room.seat(slug, "Bo")] if "Everyone" in banner else []
        assert cheer_for(cards, bet, banner, *others) == piece
        # Every other tone is an overtone.
        assert page.evaluate("heard")[banner][::2][: len(tune)] == tune
    assert page.evaluate("Object.keys(thrown)") == [each[2] for each in ROUNDS]

    others[0].do("leave")
    button(page, "Mute sound").click()
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    button(page, "Add 5").first.click()
    assert cheer_for(WIN, 5, "You win+5") == "nothing"
    assert page.evaluate("heard") == {}


def test_a_laptop_shows_only_the_controls_that_are_in_use(room, visit):
    page, ann, _ = sit_down(visit, room, WIN, table={"pace": "instant"})
    expect(button(page, "Ready")).to_be_enabled()
    expect(button(page, "Hit")).to_be_hidden()
    ann.bet()
    expect(button(page, "Hit")).to_be_enabled()
    expect(button(page, "Ready")).to_be_hidden()


@pytest.mark.slow
def test_an_emblem_picked_at_a_table_reaches_the_others_and_a_failed_pick_is_undone(room, visit):
    page, ann, slug = sit_down(visit, room, viewport=PHONE, reduced_motion="reduce")
    ann.do("say", text="Hello")
    watcher = open_table(visit, room, slug)
    region(page, "Your seat").locator(".emblem").click()
    for choice in ("Ghost", "Red", "Octopus", "Pink"):
        page.get_by_role("radio", name=choice).press("Space")
    assert_accessible(page)
    picked = f"[data-emblem-of='{ann.player}'][data-shape=octopus][data-colour=pink]"
    for place in (".seat", ".said"):
        expect(watcher.locator(f"{place} {picked}")).to_be_visible()

    page.reload()
    page.route("**/account/emblem/", lambda route: route.abort())
    button(page, "Menu").click()
    button(page, "Your emblem").press("Enter")
    page.get_by_role("radio", name="Key").press("Space")
    expect(page.get_by_role("dialog")).to_contain_text("The room could not be reached.")
    expect(page.get_by_role("radio", name="Octopus")).to_be_checked()
    expect(page.locator(f".seat {picked}")).to_be_attached()
