import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE
from tests.support.table_page import (
    Wire,
    button,
    come_to_rest,
    linger_on_results,
    open_table,
    region,
    sit_down,
    status,
)

# Axe leaves this rule of WCAG 2.2 off unless it is asked.
OPTIONS = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def assert_accessible(page):
    come_to_rest(page)
    results = Axe().run(page, options=OPTIONS)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_axe_finds_nothing_through_a_round(room, visit, viewport):
    cards = "8S 10H AH 8D 6S 7C  3C 10D"
    page, ann, slug = sit_down(visit, room, cards, table={"perfect_pairs": True}, viewport=viewport)
    Wire(page, linger_on_results)
    bob = room.seat(slug, "Bob")
    bob.do("say", text="Good luck")
    bob.bet()
    expect(page.get_by_role("timer")).to_be_visible()
    assert_accessible(page)

    ann.bet(side_bets={"perfect_pairs": 500})
    expect(button(page, "No insurance")).to_be_enabled()
    assert_accessible(page)

    ann.act("insure")
    bob.act("decline")
    button(page, "Split").click()
    expect(button(page, "Double")).to_be_enabled()
    assert_accessible(page)

    button(page, "Stand").click()
    expect(status(page)).to_contain_text("Hand 2 of 2")
    button(page, "Stand").click()
    bob.act("stand")
    expect(region(page, "Your seat")).to_contain_text("Both have 18")
    assert_accessible(page)


def test_axe_finds_nothing_for_a_visitor_in_any_dialog_or_at_a_closed_table(room, visit):
    slug = room.make_table(twenty_one_plus_three=True)
    bob = room.seat(slug, "Bob")
    bob.bet()
    page = open_table(visit, room, slug, viewport=PHONE)
    assert_accessible(page)
    for path in [["How to play"], ["Invite"], ["Menu"], ["Menu", "Players"], ["Chat"]]:
        for name in path:
            button(page, re.compile(f"^{name}")).click()
        assert_accessible(page)
        page.keyboard.press("Escape")
        expect(button(page.get_by_role("banner"), path[0])).to_be_focused()

    bob.do("leave")
    room.edit_table(slug, is_open=False)
    page.reload()
    expect(status(page)).to_have_text("This table is closed")
    assert_accessible(page)


def test_the_deck_and_the_mute_are_remembered(room, visit):
    page, ann, _ = sit_down(visit, room, "10D 6H 9H 5C")
    ann.bet()
    button(page, "Mute sound").click()
    button(page, "Menu").click()
    page.get_by_role("checkbox", name="Four-colour deck").check()
    page.reload()
    expect(button(page, "Mute sound")).to_have_attribute("aria-pressed", "true")
    cards = region(page, "Your seat").get_by_role("img")
    expect(cards).to_have_count(2)
    diamond, heart = cards.evaluate_all("(all) => all.map((card) => getComputedStyle(card).color)")
    assert diamond != heart
