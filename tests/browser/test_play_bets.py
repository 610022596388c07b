"""The felt, the Ready button and the stake agree, whoever places the bet."""

from msgspec.structs import replace
from playwright.sync_api import expect

from tables.engine.table.state import RetireReason
from tests.support.remote.states import change_state, delay_the_clock
from tests.support.table_page import button, open_table, region, sit_down, status

PUSH = "KS KC QS QD"
FAST = {"pace": "instant"}


def expect_bet(page, chips, ready=None):
    spot = region(page, "Your seat").locator(".spot--main [data-part=amount]")
    expect(spot).to_have_text(chips)
    expect(button(page, "Ready")).to_have_accessible_name(f"Ready bet {ready or chips}")


def push(ann, chips):
    ann.bet(chips)
    ann.act("stand")


def next_stake(ann):
    ann.until(lambda view: view["phase"] != "betting")
    return ann.seat["bet"]


def test_auto_bet_stakes_the_bet_on_the_felt(room, visit):
    table = {**FAST, "max_bet": 1000, "perfect_pairs": True}
    page, ann, _ = sit_down(visit, room, f"{PUSH} {PUSH} {PUSH}", table=table)
    push(ann, 1000)
    expect(status(page)).to_contain_text("Last round even")
    expect_bet(page, "5")  # or one tap would stake everything
    button(page, "Clear").click()
    expect(button(page, "Auto bet")).to_be_disabled()
    button(page, "Add 25").click()
    button(page, "Put chips on Perfect Pairs").click()
    button(page, "Add 1").first.click()
    expect_bet(page, "25", ready="26")
    button(page, "Auto bet").click()
    shown = {"amount": 25_00, "side_bets": {"perfect_pairs": 1_00}}
    assert next_stake(ann) == shown
    expect(button(page, "Auto bet")).to_have_attribute("aria-pressed", "true")
    ann.act("stand")
    assert next_stake(ann) == shown


def test_every_tab_shows_the_bet_that_the_table_is_about_to_repeat(room, visit):
    page, ann, slug = sit_down(visit, room, PUSH, table={"max_bet": 1000})
    push(ann, 1000)
    other = open_table(visit, room, slug, ann.account)
    room.seat(slug, "Bo")  # who does not bet, so no cards come
    button(other, "Add 25").click()
    expect_bet(other, "30")
    room.call(delay_the_clock, slug)  # so that the hold cannot be late
    ann.do("auto_rebet", on=True)
    ann.do("hold_rebet", round=2)  # as a touch of the chips does
    for tab in (page, other):
        expect_bet(tab, "1,000")


def test_a_bet_that_is_being_built_outlasts_an_edit_and_a_reload(room, visit):
    page, ann, slug = sit_down(visit, room, PUSH, table={"perfect_pairs": True})
    button(page, "Add 100").click()
    button(page, "Put chips on Perfect Pairs").click()
    button(page, "Add 25").click()
    room.edit_table(slug, bet_seconds=30, dealer_rule="H17")
    expect(page.locator(".felt")).to_contain_text("Dealer hits soft 17")
    expect_bet(page, "105", ready="130")
    page.reload()
    expect_bet(page, "105", ready="130")

    room.edit_table(slug, perfect_pairs=False)
    expect(status(page)).to_have_text("Perfect Pairs is not offered · change your bet")
    expect(button(page, "Ready")).to_be_disabled()
    button(page, "Undo").click()
    room.edit_table(slug, max_bet=50)
    expect(status(page)).to_have_text("The largest bet here is 50 · change your bet")
    expect_bet(page, "105")
    expect(button(page, "Ready")).to_be_disabled()
    room.edit_table(slug, max_bet=200)
    button(page, "Ready").click()
    assert next_stake(ann) == {"amount": 105_00, "side_bets": {}}


def distrust_shoe(slug):
    """As a restart does."""

    def retire(state):
        return replace(state, shoe=replace(state.shoe, retired=RetireReason.RESTARTED))

    change_state(slug, retire)


def test_a_bet_that_outlasts_a_restart_brings_a_fresh_seed_to_the_new_shoe(room, visit):
    page, ann, slug = sit_down(visit, room, table={**FAST, "bet_seconds": 60})
    bo = room.seat(slug, "Bo")
    page.locator("[data-part=ownSeed]").evaluate("(box) => (box.value = 'known')")
    button(page, "Ready").click()
    expect(button(page, "Take back")).to_be_visible()
    room.call(distrust_shoe, slug)
    bo.do("say", text="Back again")  # the table's next command replaces the shoe
    fresh = page.wait_for_function(
        "(key) => JSON.parse(localStorage.getItem(key))?.bet?.seed", arg=f"soft17.shoe.{slug}.2"
    ).json_value()
    assert fresh != "known"
    bo.bet()
    assert bo.events("shuffled")[0]["player_seeds"] == [fresh]

    ann.do("leave")
    bo.do("leave")  # so the round is played out and the shoe retired
    for shoe in (1, 2):
        page.goto(f"{room.url}/tables/{slug}/shoes/{shoe}/")
        expect(page.locator(".verdict")).to_have_attribute("data-state", "pass")
    expect(page.locator(".findings")).to_contain_text("Your seed is in the shuffle")
