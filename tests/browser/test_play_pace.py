"""What the page shows and when: behind the cards, yet never far behind the room."""

import re

from playwright.sync_api import expect

from tables.chips.grants import issue_chips
from tables.engine.blackjack import words
from tables.engine.blackjack.presets import PRESETS
from tables.engine.blackjack.rules import RULE_TYPES, Rules
from tests.support.page_time import long_timers_held
from tests.support.table_page import Wire, button, open_table, region, sit_down, status

# Notes everything that could give a result away, each time the page changes.
RECORD = """() => {
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  window.seen = [];
  new MutationObserver(() => seen.push({
    cards: [...document.querySelectorAll(".dealer .card")].map((card) => card.dataset.card),
    total: text(".dealer .hand__total"),
    shoe: parseInt(text("[data-part=remaining]")),
    stack: text(".seat--mine [data-part=stack]"),
    words: [".seat--mine", ".cheer", ".dock__status", "[data-part=narration]", ".rounds", "title"]
      .map(text).join(),
    betting: !document.querySelector("[data-part=ready]").disabled,
  })).observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
}"""


def test_nothing_gives_a_result_away_before_its_card_lands(room, visit):
    page, ann, _ = sit_down(visit, room, "10S 6H 9D 5C  4D 10H")
    ann.bet()
    expect(button(page, "Stand")).to_be_enabled()
    expect(page).to_have_title(re.compile("^Your turn"))
    page.evaluate(RECORD)
    button(page, "Stand").click()
    expect(page.get_by_role("link", name="Last round")).to_contain_text("Won 10")

    seen = page.evaluate("seen")
    steps = list(dict.fromkeys((" ".join(each["cards"]), each["total"]) for each in seen))
    assert steps == [
        ("6H ", "6"),
        ("6H 5C", "6"),
        ("6H 5C", "11"),
        ("6H 5C 4D", "11"),
        ("6H 5C 4D", "15"),
        ("6H 5C 4D 10H", "15"),
        ("6H 5C 4D 10H", "Bust 25"),
        ("", ""),
    ]
    landed = next(place for place, each in enumerate(seen) if each["total"] == "Bust 25")
    for each in seen[:landed]:
        assert (each["stack"], each["betting"]) == ("990", False)
        assert not re.search("won|win|bust|up 10", each["words"], re.IGNORECASE)
        assert seen[0]["shoe"] - each["shoe"] == (each["total"] == "15")
    for phrase in ["Won 10 · Dealer busts", "You win+10", "Up 10 this sitting"]:
        assert any(phrase in each["words"] for each in seen[landed:])


def test_chat_passes_a_slow_deal_and_a_woken_tab_snaps_to_the_present(room, visit):
    def stall_the_deal(message):
        for event in message.get("events", ()):
            event["after"] = 11_000 * (event["type"] == "turn_started")
        return message

    page, ann, _ = sit_down(visit, room, "10S 6H 9D 5C")
    wire = Wire(page, stall_the_deal)
    with long_timers_held(page):
        ann.bet()
        expect(region(page, "Dealer").get_by_role("img")).to_have_count(2)
        ann.do("say", text="Still dealing?")
        expect(page.get_by_role("log", name="Messages")).to_contain_text("Still dealing?")
        assert button(page, "Hit").is_disabled()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert button(page, "Hit").is_enabled()
        assert wire.connections == 1


def test_a_dead_socket_is_replaced_and_its_command_acts_once(room, visit):
    page, ann, _ = sit_down(visit, room, "2S 6H 3D 5C  4D")
    ann.bet()
    wire = Wire(page)
    wire.incoming = lambda message: message if wire.connections > 1 else None
    button(page, "Hit").click()
    expect(status(page)).to_have_text("Your turn · 9 against 6")
    expect(button(page, "Hit")).to_be_enabled()
    first, again = wire.commands("act")
    assert first == again
    expect(region(page, "Your seat").get_by_role("img")).to_have_count(3)


def test_a_command_is_sent_again_while_the_room_cannot_save(room, visit):
    page, ann, _ = sit_down(visit, room, "2S 6H 3D 5C  4D")
    ann.bet()

    def cannot_tell(message):
        if message["type"] != "ack":
            return message
        return {"type": "error", "id": message["id"], "code": "unavailable", "message": "Wait."}

    wire = Wire(page, cannot_tell)
    button(page, "Hit").click()
    expect(status(page)).to_contain_text("Paused")
    wire.incoming = lambda message: message
    expect(button(page, "Hit")).to_be_enabled()
    assert len({command["id"] for command in wire.commands("act")}) == 1
    expect(status(page)).to_have_text("Your turn · 9 against 6")


def test_the_countdown_keeps_the_servers_time_whatever_the_device_says(room, visit):
    page, ann, _ = sit_down(visit, room, "10S 6H 9D 5C", table={"decision_seconds": 590})
    page.context.add_init_script("{const now = Date.now; Date.now = () => now() + 3_600_000}")
    ann.bet()
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^5\d\d s$"))
    expect(region(page, "Your seat").locator(".ring")).to_be_visible()


# Whether the bar is gliding just after its next move. The first move may be the one that shows it.
BAR_GLIDES = """async (bar) => {
  for (const _ of [1, 2]) {
    await new Promise((moved) => {
      new MutationObserver(moved).observe(bar, { attributeFilter: ["style"] });
    });
    getComputedStyle(bar).transform;
  }
  return bar.getAnimations().length > 0;
}"""


def test_the_bar_of_a_long_clock_does_not_keep_the_screen_redrawing(room, visit):
    for seconds, glides in [(60, True), (61, False)]:
        page, ann, _ = sit_down(visit, room, "10S 6H 9D 5C", table={"decision_seconds": seconds})
        ann.bet()
        expect(button(page, "Hit")).to_be_enabled()
        assert page.locator(".dock__bar").evaluate(BAR_GLIDES) == glides
        page.close()


def test_a_change_of_rules_is_announced_and_then_printed(room, visit):
    page, ann, slug = sit_down(visit, room, "10S 10H 9D 10C")
    ann.bet()
    room.edit_table(slug, dealer_rule="H17")
    expect(page.locator(".print")).to_contain_text("From the next round: Dealer hits soft 17")
    expect(page.locator(".print__headline")).to_contain_text("Dealer stands on soft 17")
    ann.act("stand")
    page.reload()
    expect(page.locator(".print__headline")).to_contain_text("Dealer hits soft 17")


def test_the_page_words_the_rules_as_the_lobby_does(room, visit):
    page, _, slug = sit_down(visit, room)
    rare = Rules(blackjack_pays="6:5", double_on="10-11", hit_split_aces=True, insurance=False)
    for rules in [*PRESETS.values(), rare, Rules(max_hands=1)]:
        room.edit_table(slug, **{name: getattr(rules, name) for name in RULE_TYPES})
        expect(page.locator(".print")).to_contain_text("".join(map(str, words.details(rules))))
        headline = page.locator(".print__headline").text_content().strip().split(" · ")
        worded = headline + page.locator(".print__details li").all_text_contents()[1:]
        assert worded == list(map(str, words.headline(rules) + words.details(rules)))


def test_nobody_is_told_to_wait_for_a_player_who_cannot_afford_the_table(room, visit):
    slug = room.make_table(min_bet=2000, max_bet=5000)
    rich = [room.make_player(name) for name in ("Ann", "Bo")]
    for account in rich:
        room.call(issue_chips, player=account["player"], amount=4000_00, reason="a gift")
        room.connect(slug, account).do("sit")
    room.seat(slug, "Cy")
    page = open_table(visit, room, slug, rich[0])
    button(page, "Ready").click()
    expect(status(page)).to_have_text(re.compile("Waiting for .Bo."))
