from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.page_time import long_timers_held
from tests.support.table_page import Wire, button, open_table, region, sit_down, status, tap_twice

# A key's button is lit again a moment later, so this looks as soon as the page has had the key.
NOTE_LIT_ACTIONS = """() => addEventListener("keydown", () => {
  window.lit = [...document.querySelectorAll("[data-action]:enabled")]
    .map((each) => each.dataset.action);
})"""
# The page's timers fire in order, so a busy machine cannot stretch the gap beyond its own rest.
SLOW_DOUBLE_CLICK = """(control) => new Promise((done) => {
  setTimeout(() => done(control.click()), 160);
  control.click();
})"""


def test_a_round_is_played_by_keyboard_alone_and_told_aloud(room, visit):
    page, _, _ = sit_down(visit, room, "8S 6H 8D 10C  3C 9H  2D 10S  9D")
    expect(button(page, "Ready")).to_be_enabled()
    button(page, "Ready").focus()
    page.keyboard.press("Enter")
    page.evaluate(NOTE_LIT_ACTIONS)
    for name, key in [("Split", "p"), ("Double", "D"), ("Hit", "h"), ("Stand", "s")]:
        expect(button(page, name)).to_be_enabled()
        expect(page.locator(".dock:focus-within")).to_have_count(1)
        page.keyboard.press(key)
        assert page.evaluate("lit") == []
    commentary = page.get_by_role("log", name="Commentary")
    expect(commentary).to_contain_text("You won 15 in all. You have 1,015.")
    for words in ["Dealer: 6 of hearts.", "You: 8 of diamonds, 16.", "Your turn. Hand 2 of 2."]:
        expect(commentary).to_contain_text(words)

    expect(button(page, "Ready")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(region(page, "Your seat").get_by_role("img")).to_have_count(2)


def test_typing_in_chat_plays_no_card(room, visit):
    page, ann, _ = sit_down(visit, room, "2S 6H 3D 10C")
    ann.bet()
    expect(button(page, "Hit")).to_be_enabled()
    page.get_by_role("textbox", name="Message").press_sequentially("hds\n")
    expect(page.get_by_role("log", name="Messages")).to_contain_text("hds")
    expect(region(page, "Your seat").get_by_role("img")).to_have_count(2)
    expect(button(page, "Double")).to_be_enabled()


def test_a_double_click_acts_once(room, visit):
    page, ann, _ = sit_down(visit, room, "8S 6H 8D 10C  2C 3C")
    wire = Wire(page)
    ann.bet()
    button(page, "Split").dblclick()
    expect(button(page, "Stand")).to_be_enabled()
    button(page, "Stand").evaluate(SLOW_DOUBLE_CLICK)
    expect(status(page)).to_contain_text("Hand 2 of 2")
    expect(button(page, "Stand")).to_be_enabled()
    assert [command["action"] for command in wire.commands("act")] == ["split", "stand"]


def test_chips_build_a_bet_within_the_limits_and_it_can_be_taken_back(room, visit):
    page, ann, slug = sit_down(visit, room, table={"max_bet": 100, "perfect_pairs": True})
    room.seat(slug, "Bob")
    ready = button(page, "Ready")
    expect(ready).to_have_accessible_name("Ready bet 5")
    button(page, "Add 25").click()
    button(page, "Add 100").click()
    expect(ready).to_have_accessible_name("Ready bet 100")
    button(page, "Undo").click()
    button(page, "Put chips on Perfect Pairs").click()
    button(page, "Add 100").click()
    ready.click()
    ann.until(lambda _: ann.seat["bet"])
    assert ann.seat["bet"] == {"amount": 3000, "side_bets": {"perfect_pairs": 3000}}
    expect(status(page)).to_contain_text("Bob")

    button(page, "Take back").click()
    ann.until(lambda _: not ann.seat["bet"])
    button(page, "Clear").click()
    expect(status(page)).to_have_text("The smallest bet here is 5")
    expect(ready).to_be_disabled()

    for name in ["Add 25", "Add 5", "Add 5", "Add 1"]:
        page.get_by_role("button", name=name, exact=True).click()
    page.keyboard.press("x")
    expect(ready).to_have_accessible_name("Ready bet 72")
    chips = region(page, "Your seat").locator(".spot--main .chip")
    drawn = chips.evaluate_all("(chips) => chips.map((chip) => Number(chip.dataset.label))")
    assert drawn == [25, 25, 5, 5, 5, 5, 1, 1]
    expect(button(page, "All in")).to_have_accessible_name("All in max")
    page.keyboard.press("a")
    expect(ready).to_have_accessible_name("Ready bet 100")
    expect(status(page)).to_have_text("The largest bet here is 100")
    expect(button(page, "×2")).to_be_disabled()


def test_stand_is_chosen_ahead_without_enabling_stand(room, visit):
    slug = room.make_table()
    bob, ann = room.seat(slug, "Bob"), room.seat(slug, "Ann")
    room.stack_shoe(slug, "10S 10H 7D 9S 10D 10C")
    bob.bet()
    ann.bet()
    page = open_table(visit, room, slug, ann.account)
    for chosen in ["true", "false", "true"]:
        button(page, "Auto-stay").click()
        expect(button(page, "Auto-stay")).to_have_attribute("aria-pressed", chosen)
    expect(button(page, "Stand")).to_be_disabled()
    bob.act("stand")
    expect(page.get_by_role("link", name="Last round")).to_contain_text("Won 1020 beats 17")
    expect(page.get_by_role("link", name="Last round")).to_have_attribute(
        "href", f"/tables/{slug}/rounds/1/"
    )


def test_a_natural_is_offered_even_money(room, visit):
    page, ann, _ = sit_down(visit, room, "AS AH KD 10C")
    ann.bet(50)
    expect(button(page, "Insure")).to_have_accessible_name("Insure even money: win 50")
    expect(button(page, "Insure")).to_be_enabled()
    page.keyboard.press("i")
    expect(page.get_by_role("link", name="Last round")).to_contain_text("Won 50")


def test_a_player_who_loses_everything_refills_and_can_leave(room, visit):
    page, _, _ = sit_down(visit, room, "10S 10H 6D 10C", table={"max_bet": 2000})
    button(page, "All in 1,000").click()
    button(page, "Ready bet 1,000").click()
    button(page, "Stand").click()
    button(page, "Refill").click()
    expect(button(page, "Ready")).to_have_accessible_name("Ready bet 5")
    button(page, "Leave").click()
    expect(region(page, "Your seat")).to_have_count(0)
    expect(button(page, "Sit")).to_have_count(7)


def test_moving_table_is_one_step_unless_a_hand_is_in_play(room, visit):
    ann = room.seat(room.make_table(name="The Snug"))
    room.stack_shoe(ann.slug, "10S 10H 10D 9C")
    ann.bet()
    slug = room.make_table()
    refusal = room.connect(slug, ann.account).ask("sit", move=True)
    page = open_table(visit, room, slug, ann.account)
    expect(page.get_by_role("link", name="The Snug")).to_be_visible()
    with long_timers_held(page):
        button(page, "Move here").click()
        expect(page.get_by_role("alert")).to_have_text(refusal["message"])
    ann.act("stand")
    button(page, "Sit").first.click()
    expect(region(page, "Your seat")).to_contain_text("1,010")
    ann.until(lambda _: ann.seat is None)


def test_a_second_tap_lands_on_nothing_and_leaving_a_hand_asks_first(room, visit):
    slug = room.make_table()
    bob, ann = room.seat(slug, "Bob"), room.seat(slug, "Ann")
    room.stack_shoe(slug, "10S 10H AD 9S 10D 7C")
    bob.bet()
    ann.bet()
    bob.act("decline")
    page = open_table(visit, room, slug, ann.account, viewport=PHONE, has_touch=True)
    wire = Wire(page)
    tap_twice(page, button(page, "No insurance"))
    expect(button(page, "Auto-stay")).to_be_enabled()
    tap_twice(page, button(page, "Menu"))
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    page.keyboard.press("Escape")

    tap_twice(page, button(page, "Leave"))
    page.locator("#confirm-title").dblclick(position={"x": 10, "y": 10})
    assert page.evaluate("String(getSelection())") == ""
    button(page.get_by_role("alertdialog"), "Cancel").tap()
    expect(page.get_by_role("alertdialog")).to_be_hidden()
    assert [command["type"] for command in wire.sent if "id" in command] == ["act"]
    button(page, "Leave").tap()
    button(page, "Leave now").tap()
    expect(status(page)).to_have_text("You leave when this round is paid")
    bob.act("stand")
    expect(region(page, "Controls")).to_contain_text("You have 1,010 chips")

    button(page, "Take a seat").tap()
    tap_twice(page, button(page, "Leave"))
    expect(button(page, "Take a seat")).to_be_enabled()
    assert slug in page.url


def test_enter_after_a_dialog_means_ready_and_nothing_flashes_between_turns(room, visit):
    page, _, slug = sit_down(visit, room)
    bob = room.seat(slug, "Bob")
    room.stack_shoe(slug, "10S 10H AD 9S 10D 7C")
    bob.bet()
    button(page, "How to play").click()
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    expect(button(page, "No insurance")).to_be_enabled()
    status(page).evaluate(
        """(line) => {
          window.said = [];
          new MutationObserver(() => said.push(line.textContent)).observe(line, {childList: true});
        }"""
    )
    page.keyboard.press("n")
    bob.act("decline")
    button(page, "Stand").click()
    expect(status(page)).to_contain_text("is playing")
    bob.act("stand")
    expect(status(page)).to_contain_text("Place your bet")
    said = page.evaluate("said")
    assert "Dealer’s turn" in said
    assert "Dealing…" not in said
