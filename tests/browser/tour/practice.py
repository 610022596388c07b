"""Learning alone."""

from tests.browser.tour.guide import visits
from tests.support.page_time import long_timers_held
from tests.support.pages import Pages
from tests.support.remote.shoes import bring_cut_card

ALWAYS_ASK_SOON = "Math.random = () => 0"
LEVEL_CARDS = "9S 9H 9D 8S"


@visits(
    "practise table-count table-count-system table-count-check table-count-plan table-count-review"
)
def practising(guide):
    room, account = guide.room, guide.room.make_player("Di")
    path = Pages(room.url, account).post("/practice/").headers["location"].partition("#")[0]
    slug, di = path.split("/")[2], guide.reader(account)
    room.edit_table(slug, pace="instant")
    di.page.add_init_script(ALWAYS_ASK_SOON)
    guide.look_at(di, path, "a practice table", "[data-part=ready]:enabled")
    for dialog, once in [("menu", ""), ("help", ""), ("settings", "[name=pace]"), ("counting", "")]:
        guide.look_in(di, dialog, once)
    di.press("[data-opens=counting]")
    di.page.select_option("#counting-system", "hi-lo")
    guide.look(di, "counting with a system", "[data-part=whileOn]")
    di.press("[data-opens=bet-plan]")
    di.page.fill("#plan-ramp", "0:2")
    di.press("#bet-plan [data-part=save]")
    di.wait_for("[data-part=planCell]")
    di.press("[data-opens=counting]")
    di.press("[data-opens=bet-plan]")
    guide.look(di, "a betting plan", "#bet-plan li")
    di.page.keyboard.press("Escape")

    room.stack_shoe(slug, f"10S KS 6H 7D 2C  {LEVEL_CARDS} {LEVEL_CARDS} {LEVEL_CARDS}")
    di.press("[data-part=ready]")
    guide.look(di, "the count and an index", ".control--best")
    di.press("[data-action=double]")
    guide.look(di, "a mistake", "[data-part=ready]:enabled")

    di.press("[data-opens=counting]")
    di.press("#counting [value=ask]")
    di.press("#counting > [data-closes]")
    while True:
        di.press("[data-part=ready]")
        di.wait_for("#count-check, [data-action=stand]:enabled")
        if di.page.locator("#count-check").is_visible():
            break
        di.press("[data-action=stand]")
    guide.look(di, "what is the count")
    di.press("#count-check [data-by='1']")
    di.press("#count-check [data-part=check]")
    guide.look(di, "the count's verdict", "[data-part=onward]")
    di.press("[data-part=onward]")
    room.call(bring_cut_card, slug)
    di.press("[data-part=ready]")
    di.press("[data-action=stand]")
    guide.look(di, "the review", "#review [data-part=review] :is(svg, table, dl)")
    di.press("#review > [data-closes]")
    di.press("[data-opens=menu]")
    di.press("#reset-chips")
    guide.look(di, "resetting chips", "#confirm")

    stranger = guide.reader()
    stranger.go("/")
    with long_timers_held(stranger.page):
        stranger.follow("[formaction='/practice/']")
        guide.look(stranger, "a stranger's first hand", "#notices .notice")


def wrong_answer(page):
    card = page.evaluate("JSON.parse(document.getElementById('drill-start').text).cards[0]")
    return next((option["action"] for option in card["options"] if not option["right"]), None)


@visits("drills drill-cards indices count-down count-down-result")
def drills(guide):
    di = guide.reader(guide.room.make_player("Di"))
    for topic in ("all", "indices"):
        path = f"/drills/?decks=6&topic={topic}"
        guide.look_at(di, path, f"drill {topic}", "#drill :enabled")
        while not (wrong := wrong_answer(di.page)):  # a close call, where either answer is right
            di.go(path)
        with di.page.expect_response("**/drills/cards/**"):
            di.press(f"#drill [data-action={wrong}]")
        di.unfold("main")
        guide.look(di, f"a wrong answer in {topic}", "[data-part=next]")
    guide.look_at(di, "/drills/?decks=6&topic=surrender", "nothing to drill")
    for topic in ("tray", "true-count"):
        guide.look_at(di, f"/drills/?decks=6&topic={topic}", f"drill {topic}", "#drill :enabled")
        di.press(f"#drill [data-action='{wrong_answer(di.page)}']")
        guide.look(di, f"a wrong answer in {topic}", "[data-part=next]")
    guide.look_at(di, "/indices/?decks=6", "indices", ".indices li")

    guide.look_at(di, "/drills/count-down/", "count-down", "[data-part=go]:enabled")
    deck = di.page.evaluate("JSON.parse(document.getElementById('count-down-start').text)")
    di.press("[data-part=go]")
    guide.look(di, "counting down")
    for _ in deck["cards"]:
        di.page.keyboard.press("Enter")
    di.page.fill("#count-running", str(deck["count"]))
    with di.page.expect_response("**/result/**"):
        di.press("[data-part=go]")
    guide.look(di, "a count-down's result")


@visits("planner planner-figures planner-practise")
def planning(guide):
    di = guide.reader(guide.room.make_player("Di"))
    guide.look_at(di, "/planner/?decks=6&max_bet=10", "a game that cannot be beaten", ".trip")
    di.page.fill("#id_max_bet", "5")
    guide.look(di, "a plan with a mistake", "[data-error=max_bet]:not(:empty)")
    di.page.fill("#id_max_bet", "150")
    di.page.wait_for_url("**max_bet=150**")
    di.unfold("main")
    guide.look(di, "a plan")
    di.follow("[form=practise-plan]")
