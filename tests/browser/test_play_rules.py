"""The less usual rules, as a player meets them."""

from playwright.sync_api import expect

from tests.support.table_page import button, region, sit_down, status

SMALL_PHONE = {"width": 360, "height": 640}


def is_cut_short(line):
    return line.evaluate("(line) => line.scrollWidth > line.clientWidth")


def test_early_surrender_and_a_charlie_are_played_and_told(room, visit):
    rules = {"surrender": "early", "charlie": 5, "blackjack_pays": "1:1", "pace": "instant"}
    cards = "10S AC 6H KD   AS KC 2H 7D  3D 5C 10C"
    page, ann, _ = sit_down(visit, room, cards, table=rules, viewport=SMALL_PHONE)
    last_round = page.locator(".round").first
    commentary = page.get_by_role("log", name="Commentary")

    ann.bet(10)
    expect(status(page)).to_contain_text("Insure, surrender or play on?")
    expect(button(page, "Surrender")).to_be_enabled()
    assert not is_cut_short(status(page))
    page.keyboard.press("r")
    expect(last_round).to_contain_text("Lost 5")
    surrendered = room.url + last_round.get_attribute("href")

    button(page, "Ready").click()
    expect(status(page)).to_contain_text("Dealer shows a ten. Surrender or play on?")
    expect(button(page, "Insure")).to_have_count(0)
    assert not is_cut_short(status(page))
    button(page, "Play on").click()
    expect(commentary).to_contain_text("You played on.")
    for holding in ("Soft 13", "Soft 16", "Soft 21"):
        expect(status(page)).to_contain_text(f"{holding} against 10")
        button(page, "Hit").click()
    expect(commentary).to_contain_text("Won 10: 5-card Charlie.")

    expect(last_round).to_contain_text("Won 10")
    page.goto(room.url + last_round.get_attribute("href"))
    expect(region(page, "How it ended")).to_contain_text("Play on")
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator(".felt")).to_contain_text("Charlie 21")
    page.goto(surrendered)
    expect(region(page, "How it ended")).to_contain_text("Dealer has blackjack")
