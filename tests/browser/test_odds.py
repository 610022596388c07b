import re

import psutil
import pytest
from playwright.sync_api import expect

from tables.engine import SideBet
from tests.support.browser import PHONE, assert_accessible
from tests.support.remote.tables import table_field
from tests.support.table_page import button, sit_down, status

SIDE_BETS = {"perfect_pairs": True, "twenty_one_plus_three": True}

# A room works out one analysis at a time, and a shared room may have others to finish first.
ANALYSIS_TIMEOUT = {"timeout": 120_000}


def choose(page, mode):
    button(page, "Menu").click()
    page.get_by_role("dialog").get_by_role("button", name="Coach").click()
    page.get_by_role("radio", name=mode).check()
    button(page, "Done").click()


def action(page, name):
    return page.locator(f"[data-action={name}]")


def test_the_coach_shows_the_best_action_until_the_admin_turns_it_off(visit, room):
    page, socket, slug = sit_down(visit, room, "8S 6D 8H 9C  KS 3D", viewport=PHONE)
    advice = page.locator("#advice")
    advice.get_by_role("link", name="Let the coach show you").click()
    button(page, "Done").click()
    socket.bet(100)
    expect(action(page, "split")).to_be_enabled()
    expect(advice).to_be_empty()
    assert page.evaluate("localStorage.getItem('soft17.coach')") == "off"  # never offered again

    choose(page, "Show me")
    expect(advice).to_contain_text("Coach: split. It wins", **ANALYSIS_TIMEOUT)
    expect(action(page, "split")).to_contain_text("Best +")
    expect(action(page, "stand")).to_contain_text("-15.")
    action(page, "split").click()
    expect(advice).to_contain_text("Coach: stand.")

    page.reload()
    expect(advice).to_contain_text("Coach: stand.")
    room.edit_table(slug, coach=False)
    expect(advice).to_be_empty()
    expect(page.locator(".control--best, [data-opens=coach]:not([hidden])")).to_have_count(0)
    room.edit_table(slug, coach=True)
    expect(advice).to_contain_text("Coach: stand.")


def test_a_quiet_coach_speaks_only_after_a_mistake(visit, room):
    page, socket, _ = sit_down(visit, room, "2S KD 3H 9C 7S  10S KD 10H 9C", table=SIDE_BETS)
    advice = page.locator("#advice")
    asked = []
    page.on("request", lambda request: "/coach/" in request.url and asked.append(request.url))
    choose(page, "Tell me afterwards")
    socket.bet(100)
    action(page, "hit").click()
    expect(status(page)).to_contain_text("12 against 10")
    assert all(url.endswith("?made") for url in asked), "Asking first costs a place on the board."
    expect(advice).to_be_empty()
    expect(page.locator(".control--best")).to_have_count(0)

    action(page, "stand").click()
    expect(advice).to_have_text(
        re.compile(r"Coach: hit on 12 v 10\. Your stand cost 15\.\d+ chips")
    )
    button(page, "Ready").click()
    expect(status(page)).to_contain_text("20 against 10")
    expect(advice).to_be_empty()

    button(page, "How to play").click()
    expect(page.locator("#edges li")).to_have_text(
        ["Blackjack: 0.40%, with perfect play", "Perfect Pairs: 6.11%", "21+3: 4.62%"]
    )


def test_the_coach_keeps_the_costliest_remark_whole_and_never_faults_the_chart(visit, room):
    cards = "10S 4D 2H 10C KS  10H 4C 2D 10D KH  KS 6D QH 10C 2S 5H 3D KD"
    page, socket, _ = sit_down(visit, room, cards, viewport={"width": 360, "height": 640})
    advice = page.locator("#advice")

    def expect_whole(text):
        expect(advice).to_have_text(text)
        assert advice.evaluate(
            "line => line.scrollWidth <= line.clientWidth && line.scrollHeight <= line.clientHeight"
        )

    choose(page, "Show me")
    socket.bet(100)
    expect(advice).not_to_be_empty(**ANALYSIS_TIMEOUT)
    expect_whole("Coach: the chart says stand. Fine point: hit on 10,2 v 4.")
    action(page, "stand").click()
    choose(page, "Tell me afterwards")
    button(page, "Ready").click()
    action(page, "stand").click()
    expect_whole("No mistake. Fine point: hit on 10,2 v 4. It gains 0.07 chips.")

    button(page, "Ready").click()
    costliest = "Coach: stand on a pair of 10s v 6. Your split cost 25.37 chips."
    action(page, "split").click()
    expect_whole(costliest)
    expect(status(page)).to_contain_text("12 against 6")
    action(page, "hit").click()  # a cheaper mistake
    expect(status(page)).to_contain_text("17 against 6")
    action(page, "stand").click()
    expect(status(page)).to_contain_text("13 against 6")
    expect_whole(costliest)


def test_the_chart_fits_a_phone_and_one_sheet_of_paper(visit, room):
    longest = {"charlie": 5, "surrender": "early", **dict.fromkeys(map(str, SideBet), True)}
    slug = room.make_table(name="The Long Room at the Grand Hotel Riviera", **longest)
    page = visit(f"{room.url}/tables/{slug}/strategy/", viewport={"width": 360, "height": 640})
    expect(page.get_by_role("table", name="Pairs", exact=True)).to_be_visible(**ANALYSIS_TIMEOUT)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_admin_sees_what_a_rule_costs_before_saving_it(visit, room):
    slug = room.make_table()
    admin = room.make_player("Boss", is_guest=False, is_staff=True, is_superuser=True)
    page = visit(f"{room.url}/admin/tables/table/?q={slug}", admin)
    row = page.get_by_role("row").filter(has=page.get_by_role("link", name=slug, exact=True))
    expect(row).to_contain_text("0.40%", **ANALYSIS_TIMEOUT)
    row.get_by_role("link", name=slug).click()
    odds = page.get_by_role("region", name="Odds")
    expect(odds).to_contain_text("House edge 0.403% as saved")

    page.get_by_label("Dealer rule").select_option("H17")
    expect(odds).to_contain_text("points above the saved rules’ 0.403%", **ANALYSIS_TIMEOUT)
    assert float(re.search(r"([\d.]+) points above", odds.inner_text())[1]) == pytest.approx(
        0.21, abs=0.01
    )
    page.get_by_label("Surrender:").scroll_into_view_if_needed()
    expect(odds).to_be_in_viewport(ratio=1)
    assert room.call(table_field, slug, "dealer_rule") == "S17"

    page.goto(f"{room.url}/admin/tables/table/add/")
    button(page, "Single deck").click()
    expect(odds).to_contain_text("with 1 deck: Perfect Pairs 47.06%", **ANALYSIS_TIMEOUT)
    mixed_pair = page.get_by_label("Mixed pair")
    expect(mixed_pair).to_be_hidden()
    page.get_by_role("checkbox", name="Perfect Pairs").check()
    mixed_pair.fill("20")
    expect(page.locator("output:visible")).to_have_text("House edge -7.84%. It favours the player.")
    expect(odds).to_contain_text("Side bets that favour the player: Perfect Pairs.")

    loaded = [part.path for part in psutil.Process(room.server.process.pid).memory_maps()]
    assert not [path for path in loaded if "numpy" in path]


def test_the_coach_advises_on_the_spot_that_is_being_asked(room, visit):
    table = {"max_spots": 2, "pace": "instant"}
    page, ann, _ = sit_down(visit, room, "10S 5S AH 10D 4D 8C", table=table)
    ann.do("add_spot")
    choose(page, "Show me")
    ann.do("bets", round=1, bets=[{"seat": 1, "amount": 10_00}, {"seat": 2, "amount": 200_00}])
    insure = page.locator("[data-action=insure] .control__value")
    expect(insure).to_contain_text("-0.", **ANALYSIS_TIMEOUT)
    action(page, "decline").click()
    expect(insure).to_have_text(re.compile(r"^-[1-9]"))
    action(page, "decline").click()
    expect(action(page, "stand")).to_contain_text("Best")
    action(page, "stand").click()
    expect(action(page, "hit")).to_contain_text("Best")
