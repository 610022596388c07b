"""What the felt and the controls make of a table's rules, its pace and a player's luck."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.table_page import button, region, sit_down

# A cheer and the last round's cards soon go, so the page notes them as they come.
WATCH = """() => {
  window.seen = {};
  new MutationObserver(() => {
    seen.cheer ??= document.querySelector(".cheer")?.textContent;
    seen.cardsWhileBetting ||= Boolean(seen.cheer)
      && !document.querySelector("[data-part=ready]").disabled
      && document.querySelectorAll(".fan .card").length === 4;
  }).observe(document, {subtree: true, childList: true, attributes: true});
}"""


def test_an_instant_table_cheers_a_blackjack_keeps_the_score_and_bets_by_itself(room, visit):
    cards = "AS 9H KD 8C  10S 10H 6D 9C"
    table = {"pace": "instant", "max_hands": 1}
    page, ann, _ = sit_down(visit, room, cards, table=table, viewport=PHONE, has_touch=True)
    seat, auto = region(page, "Your seat"), button(page, "Auto bet")
    page.evaluate(WATCH)
    ann.bet(10)
    assert page.wait_for_function("() => seen.cheer").json_value() == "Blackjack!+15"
    # The next bet is open while the last cards are still there to be read.
    page.wait_for_function("() => seen.cardsWhileBetting")
    expect(seat).to_contain_text("Up 15 this sitting")

    auto.tap()
    expect(auto).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Stand")).to_be_enabled()
    for never_allowed in ("Split", "Surrender"):
        expect(button(page, never_allowed)).to_have_count(0)
    assert_accessible(page)
    auto.tap()
    expect(auto).to_have_attribute("aria-pressed", "false")
    button(page, "Stand").tap()
    expect(seat).to_contain_text("Up 5 this sitting")


def test_early_surrender_is_asked_with_one_button_and_answered_by_key(room, visit):
    page, ann, _ = sit_down(visit, room, "10S KH 6D AC", table={"surrender": "early"})
    ann.bet(10)
    expect(button(page, "Play on")).to_be_enabled()
    expect(button(page, "Surrender")).to_have_accessible_name("Surrender lose 5")
    expect(button(page, "Insure")).to_have_count(0)
    page.keyboard.press("r")
    expect(region(page, "Your seat")).to_contain_text("Down 5 this sitting")
