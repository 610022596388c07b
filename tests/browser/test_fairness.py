"""Checking a shoe and replaying a round, in Chromium."""

import json
import random
import re

import httpx
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tables.models import Table
from tests.support.browser import LAPTOP, PHONE, PLAIN_HOST, assert_accessible, assert_fits
from tests.support.page_time import long_timers_held
from tests.support.random_play import LiveTable, fetch
from tests.support.remote.shoes import insert_cards, replace_first_shoe
from tests.support.table_page import button, open_table, region

CHECK = """async ([record, memory]) => {
  const { checkShoe } = await import("/static/fairness/check.js");
  const { findings } = checkShoe(record, memory);
  return findings.filter(({ state }) => state === "fail").map(({ title }) => title);
}"""


def assert_accessible_and_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert_fits(page)
    page.set_viewport_size(LAPTOP)
    assert_accessible(page)


def findings(page, state):
    expect(page.locator(".verdict[data-state]")).to_be_visible()
    return page.locator(f".findings li:has([data-state={state}]) b").all_inner_texts()


@pytest.fixture
def any_page(room, visit):
    return visit(f"{room.url}/history/")


def change_a_payout_on_record(slug):
    round_ = Table.objects.get(slug=slug).rounds.get(number=1)
    record = json.loads(round_.record_json)
    record["result"]["seats"][0]["net"] = -1_23
    round_.record_json = json.dumps(record)
    round_.save()


def test_a_changed_card_seed_or_commitment_is_caught(room, any_page):
    table, chance = LiveTable(room, (2, 5, 6), decks=1, penetration=0.85), random.Random(2)
    while table.lead.view["shoe"]["number"] == 1:
        table.play_round(chance)
    record = fetch(room, f"{table.url}shoes/1.json").json()
    first, *others = record["rounds_dealt"]
    ann, bo, cy = first["seats"]
    swapped = {**first, "seats": [{**ann, "seat": 5}, {**bo, "seat": 2}, cy]}
    seen = {"commitment": record["commitment"], "early": True}
    cards, promise = "The cards are not those of the seeds", "The seed does not fit the commitment"

    def caught(memory=None, **changes):
        return any_page.evaluate(CHECK, [{**record, **changes}, memory and {**seen, **memory}])

    assert caught() == caught(seen) == []
    assert caught(dealt=" ".join(record["dealt"].split()[::-1])) == [cards]
    assert caught(rounds_dealt=[swapped, *others]) == [cards]
    assert caught(rounds_dealt=[first, *others[:-1]]) == [cards]
    assert caught(player_seeds=["other"]) == [cards]
    assert caught(server_seed="0" * 64) == [promise, cards]
    assert caught(commitment="0" * 64) == [promise]
    # A record that agrees with itself, but not with what the browser saw.
    assert caught({"commitment": "0" * 64}) == ["The commitment changed"]
    assert caught({"playerSeeds": []}) == ["The players’ seeds changed"]
    assert caught({"bet": {"seed": "mine", "player": ann["player"]}}) == ["Your seed was left out"]
    assert caught({"bet": {"seed": "withdrawn", "player": 0}}) == []
    assert caught({"rounds": {"1": "2:AS"}}) == ["The record is not what you saw"]
    assert caught({"nets": {"1": {"2": 1_23}}}) == ["A payout is not what you saw"]

    room.call(change_a_payout_on_record, table.slug)
    any_page.goto(f"{room.url}{table.url}shoes/1/")
    assert findings(any_page, "fail") == ["A round broke the rules"]
    expect(any_page.locator(".findings")).to_contain_text(
        re.compile("Round 1 is not legal.* seat 2's payout, not -1.23")
    )
    in_german = httpx.get(any_page.url, headers={"Accept-Language": "de"}, timeout=30).text
    assert re.search('data-illegal="Runde 1 [^"]*soft17 verify[^"]*"', in_german)


def test_a_player_types_a_seed_plays_and_checks_the_shoe_over_plain_http(room, visit):
    table = LiveTable(room, penetration=0)
    ann, commitment = table.lead, table.lead.view["shoe"]["commitment"]
    page = visit(room.url.replace("127.0.0.1", PLAIN_HOST) + table.url, ann.account)
    assert not page.evaluate("isSecureContext")
    button(page, "Fairness").click()
    panel, seed = page.get_by_role("dialog"), page.get_by_label("Your own seed")
    expect(panel).to_contain_text(commitment)
    seed.fill("no spaces!")
    expect(seed).to_have_accessible_description(re.compile("Use 1 to 64 letters"))
    assert_accessible_and_fits_a_phone(page)
    seed.fill("lucky7")
    page.reload()
    expect(seed).to_have_value("lucky7")
    button(page, "Add 5").first.click()
    button(page, "Ready").click()
    ann.until(lambda view: view["phase"] != "betting" or view["last"])
    while ann.view["phase"] != "betting":
        ann.act("stand" if ann.view["turn"] else "decline")

    button(page, "Shoe 2").click()
    expect(seed).to_have_value("")
    page.reload()
    button(page, "Shoe 2").click()
    expect(seed).to_have_value("")
    page.goto(page.get_by_role("link", name="Check shoe 1").evaluate("link => link.href"))
    expect(page.get_by_role("heading", name="Every card matches")).to_be_visible()
    assert findings(page, "pass")[2:] == [
        "It is the commitment you saw",
        "Your seed is in the shuffle",
        "They are the cards you saw",
        "They are the payouts you saw",
    ]
    expect(page.locator(".findings")).to_contain_text("You sent lucky7")
    assert_accessible_and_fits_a_phone(page)

    stranger = visit(f"{room.url}{table.url}shoes/1/")
    assert findings(stranger, "note") == ["This browser remembers nothing of this shoe"]


def test_a_stacked_shoe_is_caught_and_a_latecomer_is_told_what_was_not_seen(room, visit):
    table = LiveTable(room)
    table.play_round()
    page = open_table(visit, room, table.slug)
    room.call(insert_cards, table.slug, ["AS"] * 20)
    table.play_round()
    table.empty()

    page.goto(f"{room.url}{table.url}shoes/1/")
    expect(page.get_by_role("heading", name="This shoe does not match")).to_be_visible()
    expect(page.locator(".findings")).to_contain_text("Round 2 showed “Ace of spades”")
    assert findings(page, "note")[0] == "You joined after this shoe was shuffled"
    marked = page.locator(".deal:has(.placed--odd) a")
    assert marked.all_inner_texts() == ["Round 2"]
    assert_accessible_and_fits_a_phone(page)


def test_the_table_warns_when_its_commitment_changes_and_keeps_the_first(room, visit):
    table = LiveTable(room)
    first = table.lead.view["shoe"]["commitment"]
    page = open_table(visit, room, table.slug)
    with long_timers_held(page):
        room.call(replace_first_shoe, table.slug)
        table.lead.do("sit_out", on=True)
        expect(page.get_by_role("alert")).to_contain_text("changed its commitment to shoe 1")
    page.reload()
    expect(page.locator(".fair-panel__alarm")).to_contain_text(f"first showed {first[:12]}")


def delete_table(slug):
    Table.objects.get(slug=slug).delete()


def claim_to_be_new(slug):
    Table.objects.filter(slug=slug).update(created_at=timezone.now())


def test_a_new_table_at_an_old_address_is_noted_but_is_no_cover_for_a_swap(room, visit):
    slug, ann = room.make_table(), room.make_player("Ann")
    page = open_table(visit, room, slug, ann)
    first = page.locator("#fair [data-part=commitment]").text_content()
    page.goto(f"{room.url}/history/")
    room.call(delete_table, slug)
    room.make_table(slug=slug)
    table_url, panel = f"{room.url}/tables/{slug}/", page.locator("#fair")
    bo = room.seat(slug, "Bo", seat=2)  # who never bets, so the shoe is not shuffled
    room.connect(slug, ann).do("sit", seat=1)
    page.goto(table_url)
    expect(panel).to_contain_text(
        f"An earlier one at this address showed the commitment {first[:12]}"
    )
    expect(page.locator(".fair-panel__alarm")).to_have_text("")

    # Once the room knows a seed, it swaps the shoe and says that the table is new again.
    button(page, "Shoe 1").click()
    page.get_by_label("Your own seed").fill("lucky7")
    page.keyboard.press("Escape")
    button(page, "Add 5").first.click()
    button(page, "Ready").click()
    notes = f"localStorage['soft17.shoe.{slug}.1']"
    page.wait_for_function(f"() => JSON.parse({notes}).bet")  # the room's answer has come
    page.reload()
    expect(panel).to_contain_text("It went with your bet, into shoe 1.")
    page.evaluate(f"{notes} = JSON.stringify({{ ...JSON.parse({notes}), bet: undefined }})")
    page.reload()  # as if it had been reloaded before that answer
    expect(panel).to_contain_text("It was sent with your bet, but no answer was seen.")
    page.goto(f"{room.url}/history/")
    room.call(replace_first_shoe, slug)
    room.call(claim_to_be_new, slug)
    bo.do("sit_out", on=False)
    page.goto(table_url)
    expect(panel).to_contain_text("changed its commitment to shoe 1")
    expect(page.get_by_label("Your own seed")).to_have_value("")


def test_notes_that_do_not_say_when_their_table_was_made_still_count(any_page):
    def earlier(**notes):
        return any_page.evaluate(
            """async (notes) => (await import("/static/fairness/memory.js"))
                 .isOfEarlierTable(notes, { commitment: "new", created: 100 })""",
            {"commitment": "old", "early": True, **notes},
        )

    assert earlier(at=99)
    assert not earlier(at=101)
    assert not earlier(at=99, created=100)  # the browser's clock is slow
    assert not earlier(at=99, playerSeeds=[])
    assert not earlier(at=99, bet={"seed": "mine"})


def test_an_unshuffled_shoe_and_a_void_round_pass_the_check(room, visit):
    table = LiveTable(room, decks=2)
    room.edit_table(table.slug, decks=4)
    table.lead.until(lambda view: view["shoe"]["number"] == 2)
    void = table.void_a_round()

    page = visit(f"{room.url}{table.url}shoes/1/")
    expect(page.get_by_role("heading", name="No cards to check")).to_be_visible()
    page.goto(f"{room.url}{table.url}shoes/2/")
    expect(page.get_by_role("heading", name="Every card matches")).to_be_visible()
    page.get_by_role("link", name=f"Round {void}").click()
    expect(page.locator(".replay__caption")).to_have_text("Ann bet 10.")
    page.get_by_role("slider").press("End")
    expect(page.locator(".felt")).to_contain_text("Returned")


def test_a_shoe_passes_the_check_in_other_numbers_and_from_right_to_left(room, visit):
    table = LiveTable(room, penetration=0)
    table.play_round()
    for locale in ("de", "ar"):
        page = visit(f"{room.url}{table.url}shoes/1/", viewport=PHONE, locale=locale)
        expect(page.locator("html")).to_have_attribute("lang", locale)
        expect(page.locator(".verdict")).to_have_attribute("data-state", "pass")
        first, second, *_ = page.locator(".deal__group .placed").all()
        assert first.bounding_box()["x"] < second.bounding_box()["x"]
        assert_fits(page)


def test_a_browser_remembers_only_its_latest_shoes(any_page):
    kept = any_page.evaluate("""async () => {
      const { remember, recall } = await import("/static/fairness/memory.js");
      for (let at = 1; at <= 205; at++) remember("a", at, () => ({ at, commitment: "c" }));
      return [localStorage.length, recall("a", 5), recall("a", 6).at];
    }""")
    assert kept == [200, None, 6]


def test_a_round_replays_step_by_step_under_the_rules_of_its_time(room, visit):
    table = LiveTable(room, (4,), dealer_rule="H17")
    room.stack_shoe(table.slug, "10S 6H 9D AC 4D")
    table.play_round(forced="clock")
    room.edit_table(table.slug, dealer_rule="S17")
    page = visit(f"{room.url}/history/", table.lead.account)
    assert_accessible_and_fits_a_phone(page)
    page.get_by_role("link", name="Round 1").click()
    caption, dealer = page.locator(".replay__caption"), region(page, "Dealer").get_by_role("img")

    expect(caption).to_have_text("Ann bet 10.")
    expect(page.locator(".felt")).to_contain_text("Dealer hits soft 17")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Time ran out. Ann stood.")
    expect(dealer.nth(1)).to_have_accessible_name("Face-down card")
    button(page, "Step forward").click()
    expect(dealer.nth(1)).to_have_accessible_name("Ace of clubs")
    button(page, "Step back").click()
    expect(dealer.nth(1)).to_have_accessible_name("Face-down card")

    button(page, "Play").click()
    expect(button(page, "Play again")).to_be_visible()
    expect(region(page, "Your seat")).to_contain_text("19 loses to 21")
    expect(dealer).to_have_count(3)
    assert_accessible_and_fits_a_phone(page)
    button(page, "Play again").click()
    page.keyboard.press("Space")
    expect(button(page, "Play")).to_have_text("Play")
    small = visit(page.url, table.lead.account, {"width": 360, "height": 640})
    expect(button(small, "Play")).to_be_in_viewport(ratio=1)

    for path in ("shoes/", "shoes/1/"):
        page.goto(room.url + table.url + path)
        assert_accessible_and_fits_a_phone(page)
