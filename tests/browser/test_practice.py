"""Learning alone: the practice table, its count, and the drills."""

import re
import time

import pytest
from playwright.sync_api import expect

from tables.models import DrillProgress
from tests.support.browser import assert_accessible, sign_in_browser
from tests.support.page_time import long_timers_held
from tests.support.pages import Pages
from tests.support.remote.room import store_indices
from tests.support.remote.shoes import bring_cut_card
from tests.support.remote.states import delay_the_clock, is_waiting_for_a_bet_by_hand
from tests.support.services import wait_until
from tests.support.table_page import button, region, status

SMALL_PHONE = {"width": 360, "height": 640}
# As Enter does, with no gap for a busy machine to stretch.
PRESS_TWICE = (
    "(ready) => { ready.click(); document.querySelector('dialog[open] form').requestSubmit() }"
)
SMALL_CARDS = "2S 3S 4S 5S  6S 4H"  # standing on 6, to the dealer's 18: a Hi-Lo count of +6
LEVEL_CARDS = "9S 9H 9D 8S"


@pytest.fixture
def indices(room):
    """The wait is long only if an earlier test has set the room to work them out."""
    room.call(store_indices)
    address = "/indices/?decks=6"
    wait_until(lambda: Pages(room.url).get(address).status_code == 200, "the indices", 300)
    return room.url + address


@pytest.fixture
def learner(room, visit, indices):
    """At a practice table that has dealt nothing, with Hi-Lo on. Gives the page and the slug."""
    account = room.make_player()
    page = visit(room.url, account, SMALL_PHONE)
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    made = page.request.post(f"{room.url}/practice/", form={"csrfmiddlewaretoken": token})
    page.goto(made.url.partition("#")[0])
    expect(button(page, "Ready")).to_be_enabled()
    button(page, "Counting").click()
    page.get_by_label("System").select_option("hi-lo")
    expect(page.get_by_label("Show it")).to_be_visible()  # once the room has saved the system
    expect(page.get_by_label("Show it")).to_be_checked()
    return page, page.url.split("/")[-2]


def expect_figures(page, **patterns):
    for name, pattern in patterns.items():
        figure = region(page, "The count").locator(f"[data-part={name}]")
        expect(figure).to_have_text(re.compile(f"^{pattern}$"))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def press_enter_twice(page):
    """The presses carry their own times, so a busy machine cannot stretch the gap."""
    devtools, start = page.context.new_cdp_session(page), time.time()
    for at in (start, start + 0.1):
        key = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": at}
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, **key})


def play_round(page):
    button(page, "Ready").click()
    button(page, "Stand").click()
    expect(button(page, "Stand")).to_be_hidden()


def stand_with_time_to_hold_the_next_bet(room, page, slug):
    """The automatic bet comes a second after the round, too soon for a page on a busy machine."""
    expect(button(page, "Stand")).to_be_enabled()
    room.call(delay_the_clock, slug)
    button(page, "Stand").click()


def test_one_tap_deals_and_a_mistake_is_marked_in_the_history(room, visit):
    page = visit(room.url, viewport=SMALL_PHONE)
    page.clock.install()
    with long_timers_held(page):
        button(page, "Practise").click()
        expect(page.locator("#notices")).to_contain_text("Get closer to 21 than the dealer")
    expect(page.locator("#fair-shoe")).to_contain_text("1")
    expect(region(page, "Your seat")).to_have_css("--arc", "0")  # in the middle
    slug = page.url.split("/")[-2]
    # The first hand is whatever the shoe gives.
    wait_until(lambda: press(page, "n", "s") or page.locator(".round").count(), "the first round")

    room.stack_shoe(slug, "10S KS 9H 7D  5C")
    button(page, "Ready").click()
    expect(page.locator("#advice")).to_contain_text("Coach: stand")
    assert_accessible(page)
    button(page, "Hit").click()
    expect(page.locator(".round")).to_have_count(2)
    expect(page.locator("#advice")).to_contain_text("stand on 19 v 10. Your hit cost")
    page.clock.run_for(3500)  # any other table would have cleared the felt by now
    bust_card = region(page, "Your seat").get_by_role("img", name="5 of clubs")
    expect(bust_card).to_be_visible()
    button(page, "Menu").click()
    button(page, "Reset my chips").click()
    button(page, "Reset chips").click()
    expect(bust_card).to_be_hidden()
    button(page, "How to play").click()
    expect(page.get_by_text("the dealer “peeks” at the hidden one")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Menu").click()
    page.get_by_role("link", name="My mistakes").click()
    # The first hand may have been a mistake too, and a page that lists one does not refresh itself.
    page.wait_for_url("**/history/**")
    wait_until(lambda: "still being judged" not in page.request.get(page.url).text(), "the grader")
    page.goto(page.url)
    expect(page.locator("main")).to_contain_text("Mistake: Hit. Stand was better")
    assert_accessible(page)


def test_the_count_follows_the_cards_that_are_shown_and_a_shoe_ends_in_its_review(room, learner):
    page, slug = learner
    assert_accessible(page)
    button(page, "Done").click()
    expect_figures(page, running="0", estimate=r"−0\.\d\d%", exact=r"−0\.\d\d%")

    room.stack_shoe(slug, f"{SMALL_CARDS}  10S KS 6H 7D")
    button(page, "Ready").click()
    expect(status(page)).to_contain_text("against 3")
    expect_figures(page, running=r"\+3")  # not the hole card's 5
    button(page, "Stand").click()
    expect_figures(page, running=r"\+6", trueCount=r"\+1\.0", exact=r"\+0\.\d\d%")

    room.call(bring_cut_card, slug)
    button(page, "×2").click()
    button(page, "Ready").click()
    expect(page.locator("#advice")).to_contain_text("Index: stand at 0 or more.")
    assert_accessible(page)
    page.locator("[data-part=autoRebet]").click()
    stand_with_time_to_hold_the_next_bet(room, page, slug)
    expect_figures(page, lastShoe=r"\+5")
    review = page.get_by_role("dialog", name="The last shoe")
    expect(review).to_contain_text("Your bets followed the edge closely.")
    assert_accessible(page)
    # The last cards have gone, and the automatic bet has dealt no more.
    wait_until(lambda: room.call(is_waiting_for_a_bet_by_hand, slug), "the automatic bet's hold")
    expect(page.locator(".felt .fan .card")).to_have_count(0)
    expect_figures(page, running="0")
    button(review, "Play on").click()
    expect(page.locator(".felt .fan .card").first).to_be_visible()


def test_a_learner_who_comes_back_sees_the_count_before_anything_is_staked(room, learner):
    page, slug = learner
    button(page, "Done").click()
    room.stack_shoe(slug, f"{SMALL_CARDS} {LEVEL_CARDS}")
    button(page, "Add 100").click()
    play_round(page)
    page.goto(room.url)
    button(page, "Practise").click()
    expect_figures(page, running=r"\+6")
    button(page, "Clear").click()
    button(page, "Add 25").click()
    button(page, "Ready").click()
    expect(button(page, "Double")).to_have_accessible_name(re.compile(r"^Double for 25\b"))


def test_a_learner_who_hides_the_count_is_asked_for_it(room, learner):
    page, slug = learner
    page.get_by_label("Ask me now and then").check()
    page.get_by_label("Show how many cards are left").uncheck()
    button(page, "Done").click()
    expect(page.locator("[data-part=running]")).to_be_hidden()
    expect(page.locator("[data-part=remaining]")).to_be_hidden()

    page.add_init_script("Math.random = () => 0")  # so it asks after the fewest rounds
    page.reload()
    room.stack_shoe(slug, f"{SMALL_CARDS} {LEVEL_CARDS}")
    play_round(page)
    play_round(page)
    question = page.get_by_role("dialog", name="What is the count?")
    expect(page.locator("[data-part=exact]")).to_have_text("…")
    expect(button(page, "Ready")).to_be_enabled()
    button(page, "Ready").evaluate(PRESS_TWICE)
    question.get_by_role("textbox", name="Running count").fill("٥")
    button(question, "Running count up").click()
    button(question, "True count down").click()
    with page.expect_response("**/check/"):
        button(question, "Check").press("Enter")
    page.keyboard.press("Enter")  # a second press neither closes the verdict nor bets behind it
    expect(question).to_contain_text("Right. The running count is +6.No. With 5.8 decks left")
    expect(button(question, "Play on")).to_be_focused()
    assert_accessible(page)

    press_enter_twice(page)  # on Play on; the second does not bet
    expect(question).to_be_hidden()
    room.stack_shoe(slug, f"{LEVEL_CARDS} {LEVEL_CARDS}  10S 7H 9D 10C")
    button(page, "Ready").click()
    page.locator("[data-part=autoRebet]").click()
    button(page, "Stand").click()
    expect(page.locator(".round")).to_have_count(3)
    stand_with_time_to_hold_the_next_bet(room, page, slug)
    expect(page.locator(".round")).to_have_count(4)
    expect(question).to_be_visible()
    wait_until(lambda: room.call(is_waiting_for_a_bet_by_hand, slug), "the automatic bet's hold")
    expect(status(page)).not_to_contain_text("against")
    page.keyboard.press("Escape")
    expect(status(page)).to_contain_text("19 against 7")


def test_an_answer_that_is_still_on_its_way_does_not_hold_up_the_next_question(room, learner):
    page, slug = learner
    page.get_by_label("Ask me now and then").check()
    page.add_init_script("Math.random = () => 0")
    page.reload()
    room.stack_shoe(slug, f"{LEVEL_CARDS} {LEVEL_CARDS}")
    question = page.get_by_role("dialog", name="What is the count?")
    page.route("**/check/", lambda route: None)  # never answered
    play_round(page)
    play_round(page)
    button(page, "Ready").click()
    button(question, "Running count up").click()
    button(question, "Check").click()
    expect(button(question, "Check")).to_be_disabled()
    page.keyboard.press("Escape")
    room.stack_shoe(slug, f"{LEVEL_CARDS} {LEVEL_CARDS}")
    play_round(page)
    play_round(page)
    button(page, "Ready").click()
    expect(question).to_be_visible()
    assert button(question, "Check").is_enabled()


def test_the_last_cards_make_way_for_a_side_bet_that_is_turned_on(room, learner):
    page, slug = learner
    button(page, "Done").click()
    room.stack_shoe(slug, LEVEL_CARDS)
    play_round(page)
    expect(button(page, "Ready")).to_be_enabled()
    expect(page.locator(".felt .fan .card")).to_have_count(4)
    room.edit_table(slug, perfect_pairs=True)
    expect(button(region(page, "Your seat"), "Perfect Pairs")).to_be_visible()


def test_a_page_that_was_signed_out_says_that_it_is_out_of_date(learner):
    page, _ = learner
    page.context.clear_cookies()
    page.get_by_label("System").select_option("zen")
    expect(page.get_by_role("dialog", name="Counting")).to_contain_text("out of date. Reload it")
    expect(page.get_by_label("System")).to_have_value("hi-lo")
    button(page, "Review the last shoe").click()
    expect(page.get_by_role("dialog", name="The last shoe")).to_contain_text("out of date")


def test_a_missed_flash_card_comes_back_and_the_map_shows_it(room, visit):
    page = visit(f"{room.url}/drills/?decks=6&topic=hard", room.make_player(), SMALL_PHONE)
    title = page.locator("[data-part=title]")
    expect(title).to_contain_text("against")
    assert_accessible(page)
    cards = page.evaluate("JSON.parse(document.getElementById('drill-start').textContent).cards")
    keys = {"hit": "h", "stand": "s", "double": "d"}
    page.keyboard.press(next(keys[o["action"]] for o in cards[0]["options"] if not o["right"]))
    expect(page.locator("[data-part=says]")).to_contain_text("Wrong.")
    expect(page.locator(".chart [data-mastery=missed]")).to_have_count(1)
    assert_accessible(page)
    page.keyboard.press("Enter")
    for card in cards[1:5]:
        assert title.inner_text() == card["title"], "The next card needs no wait."
        page.keyboard.press(keys[card["answer"]])
    assert title.inner_text() == cards[0]["title"]

    page.set_viewport_size({"width": 640, "height": 360})
    page.goto(f"{room.url}/drills/?decks=6&topic=pairs")
    expect(page.locator("[data-part=hand]")).to_be_in_viewport(ratio=1)
    expect(button(page, "Split")).to_be_in_viewport(ratio=1)


def answer_wrongly(page):
    [card, *_] = page.evaluate("JSON.parse(document.getElementById('drill-start').text).cards")
    wrong = next(option["action"] for option in card["options"] if not option["right"])
    page.locator(f"#drill button[data-action={wrong}]").click()


def answers_saved(player):
    return DrillProgress.objects.filter(player=player).count()


def test_answers_that_the_room_missed_are_saved_later_and_only_for_their_player(room, visit):
    ann, bo, drill = room.make_player(), room.make_player("Bo"), f"{room.url}/drills/?topic=hard"
    page = visit(f"{drill}&decks=6", ann)
    context, missed = page.context, ".chart [data-mastery=missed]"
    page.evaluate("window.fetch = () => Promise.reject(new TypeError()); undefined")
    answer_wrongly(page)
    expect(page.locator("[data-part=trouble]")).to_contain_text("will be saved when it is back")
    page.close()

    def open_as(account, url):
        context.clear_cookies()
        sign_in_browser(context, account, room.url)
        page = context.new_page()
        page.goto(url)
        return page

    page = open_as(bo, f"{drill}&decks=6")
    answer_wrongly(page)  # which is sent after any that were left over
    expect(page.locator(missed)).to_have_count(1)
    assert [room.call(answers_saved, each["player"]) for each in (ann, bo)] == [0, 1]

    page = open_as(ann, room.url)
    wait_until(lambda: room.call(answers_saved, ann["player"]), "Ann's answer")

    # An immediate reload: the new page is drawn before the room has the answer.
    page.goto(f"{room.url}/drills/?topic=soft&decks=6")
    page.evaluate("window.fetch = () => new Promise(() => {}); undefined")
    expect(page.locator(missed)).to_have_count(1)
    answer_wrongly(page)
    page.reload()
    expect(page.locator(missed)).to_have_count(2)


def test_indices_are_listed_and_drilled(indices, visit):
    page = visit(indices, viewport=SMALL_PHONE)
    expect(page.locator(".indices li").first).to_contain_text("Insurance insure at +3 or more")
    assert_accessible(page)
    page.get_by_role("link", name="Drill them").click()
    expect(page.locator("[data-part=note]")).to_contain_text("True count")
    page.locator(".drill__set button:enabled:visible").first.click()
    expect(page.locator("[data-part=says]")).to_contain_text("Index: ")
    assert_accessible(page)


def test_a_deck_is_counted_down_against_the_clock(room, visit):
    page = visit(f"{room.url}/drills/count-down/", room.make_player(), SMALL_PHONE)
    page.get_by_label("Two cards at a time").check()
    button(page, "Start").click()
    assert_accessible(page)
    count = 0
    for _ in range(24):
        for card in page.locator("[data-part=cards] .card").evaluate_all(
            "(cards) => cards.map((card) => card.dataset.card[0])"
        ):
            count += {**dict.fromkeys("23456", 1), **dict.fromkeys("1JQKA", -1)}.get(card, 0)
        page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Running count").fill(str(count))
    held = []  # as on a slow line
    page.route("**/result/**", lambda route: held.append(route))
    button(page, "Check").click()
    expect(page.locator("[data-part=says]")).to_contain_text("Your best yet!")
    assert_accessible(page)
    button(page, "Again").click()
    press(page, "Enter", "Enter")
    expect(button(page, "Shuffling…")).to_be_disabled()
    (result,) = held
    result.continue_()
    expect(button(page, "Next")).to_be_focused()
    page.reload()
    expect(page.locator("[data-part=best]")).to_contain_text("Best")


def test_a_best_time_that_the_room_missed_is_saved_later(room, visit):
    page = visit(f"{room.url}/drills/count-down/", room.make_player())
    deck = page.evaluate("JSON.parse(document.getElementById('count-down-start').text)")
    button(page, "Start").click()
    press(page, *["Enter"] * len(deck["cards"]))
    page.get_by_role("textbox", name="Running count").fill(str(deck["count"]))
    page.context.set_offline(True)
    button(page, "Check").click()
    expect(page.locator("[data-part=trouble]")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("[data-part=best]")).to_contain_text("Best")


def test_a_drills_buttons_hold_long_words_on_a_small_phone(room, visit):
    page = visit(f"{room.url}/drills/?habit=insure-any-0-1", viewport=SMALL_PHONE)
    decline = page.locator("[data-action=decline]")
    expect(decline).to_be_visible(timeout=60_000)
    decline.locator(".control__name").evaluate(
        "(name) => { name.textContent = 'Keine Versicherung' }"
    )
    assert decline.evaluate("(button) => button.scrollWidth <= button.clientWidth")
