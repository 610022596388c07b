"""From the planner to the practice table, and the drills that a plan needs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.remote.room import store_indices, store_run
from tests.support.table_page import button, region

SMALL_PHONE = {"width": 360, "height": 640}


@pytest.mark.slow
def test_a_plan_answers_each_change_survives_a_reload_and_is_practised_in_one_tap(room, visit):
    room.call(store_indices)
    room.call(store_run)
    page = visit(f"{room.url}/planner/?decks=6", viewport=SMALL_PHONE)
    page.get_by_label("Largest bet").fill("10")
    expect(page.locator("#verdict")).to_have_text("This game cannot be beaten.")
    page.get_by_label("Largest bet").fill("200")
    page.get_by_label("Bankroll").fill("50,000")
    page.wait_for_url("**bankroll=50000**")
    expect(page.locator("#verdict")).to_contain_text("These bets win about")
    assert_accessible(page)

    bet = page.locator("#id_bet_3")
    bet.fill("999")
    expect(page.get_by_text("Each bet must be from 10 to 200.")).to_be_visible()
    bet.fill("70")
    expect(page.get_by_text("These are your own bets.")).to_be_visible()
    expect(bet).to_be_focused()
    page.reload()
    expect(bet).to_have_value("70")

    page.get_by_label("Bankroll").fill("60000")
    button(page, "Practise this plan").click()
    expect(region(page, "Your seat")).to_contain_text("60,000")
    expect(page.locator("[data-part=plan]")).to_have_text("10")
    room.stack_shoe(page.url.split("/")[-2], "AS 9H KD 8S")
    button(page, "Add 25").click()
    button(page, "Ready").click()
    expect(page.locator("#advice")).to_contain_text("your plan bets 10, not 35. It cost")

    room.stack_shoe(page.url.split("/")[-2], "10S KS 9H 7D  5C")
    button(page, "Ready").click()
    button(page, "Hit").click()
    expect(page.locator("#advice")).to_contain_text(re.compile("Your hit cost .* Betting 35, not"))


def test_a_misjudged_tray_shows_its_ruler(room, visit):
    page = visit(f"{room.url}/drills/?decks=6&topic=tray", viewport=SMALL_PHONE)
    expect(page.locator(".tray__back")).to_be_visible()
    expect(page.locator(".tray__ruler")).to_be_hidden()
    card = page.evaluate("JSON.parse(document.getElementById('drill-start').text).cards[0]")
    wrong = next(option for option in card["options"] if not option["right"])
    page.locator(f"[data-action='{wrong['action']}']").click()
    expect(page.locator("[data-part=says]")).to_contain_text(f"Wrong. {card['lesson']}")
    expect(page.locator(".tray__ruler")).to_be_visible()
    assert_accessible(page)
