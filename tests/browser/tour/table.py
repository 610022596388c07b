"""A table from the first visit to its closing, and the records that it leaves."""

from tests.browser.tour.guide import visits
from tests.support.page_time import long_timers_held
from tests.support.pages import Pages
from tests.support.readers import TV
from tests.support.remote.room import begin_a_long_week
from tests.support.remote.rounds import all_are_graded, qualify_for_the_leaderboard
from tests.support.remote.shoes import bring_cut_card
from tests.support.remote.states import expire_countdown, make_idle
from tests.support.remote.tables import void_round
from tests.support.services import wait_until

BETTING = "[data-mode=betting] [data-part=ready]"
KEPT_NOTICE = "[data-part=keptText] p"
SIDE_BETS = {"perfect_pairs": True, "twenty_one_plus_three": True}
# The rules of a starter table, whose odds the room already has.
DOWNTOWN = {"decks": 2, "dealer_rule": "H17", "surrender": "late"}


@visits("table table-coach table-odds table-strategy")
def playing(guide):
    room = guide.room
    slug = room.make_table(name="Zanzibar", pace="instant", **DOWNTOWN)
    path = f"/tables/{slug}/"
    guide.look_at(guide.reader(), path, "a stranger at a table", "[data-connection=live]")
    socket = room.seat(slug, "Ann")
    ann = guide.reader(socket.account)
    guide.look_at(ann, path, "betting", f"{BETTING}:enabled")
    for dialog, once in [("menu", ""), ("help", "#edges li"), ("invite", ""), ("fair", "")]:
        guide.look_in(ann, dialog, once)
    guide.look_in(ann, "coach")
    ann.page.locator("#coach [value=show]").evaluate("(choice) => choice.click()")

    room.stack_shoe(slug, "8S AH 8D 6C  3S KD 9H  KC")
    ann.press("[data-part=ready]")
    guide.look(ann, "insurance", "[data-action=insure]:enabled")
    ann.press("[data-action=insure]")
    guide.look(
        ann, "a turn with the coach", "[data-action=split].control--best, #advice:not(:empty)"
    )
    ann.press("[data-action=split]")
    socket.until(lambda _: "double" in socket.seat["actions"] and len(socket.seat["hands"]) > 1)
    guide.look(ann, "a split", ".hand + .hand")
    ann.press("[data-action=double]")
    ann.press("[data-action=stand]")
    guide.look(ann, "a result", ".hand .badge")

    room.stack_shoe(slug, "KS 9H 6D 10C  KD")
    ann.press("[data-part=ready]")
    ann.wait_for("[data-action=stand]:enabled")
    room.call(expire_countdown, slug)
    guide.look(ann, "a time-out", KEPT_NOTICE)
    ann.wait_for(BETTING)
    room.call(make_idle, slug, 241_000)
    guide.look(ann, "a warning", "[data-part=warning]")
    ann.press("[data-part=warning] button")

    bo = room.seat(slug, "Bo")
    bo.do("say", text="Aloha")
    bo.do("react", reaction="cheers")
    ann.press("[data-part=railToggle]")
    guide.look(ann, "chat", ".said")
    with long_timers_held(ann.page):
        ann.be_refused()
        guide.look(ann, "a refusal")
    ann.press("[data-part=railClose]")
    guide.look_in(ann, "players", ".person")
    guide.look_at(ann, f"{path}strategy/", "the chart", "#print")
    spots_and_a_backer(guide)


def spots_and_a_backer(guide):
    room = guide.room
    casino = {"max_spots": 3, "bet_behind": True}
    slug = room.make_table(name="Zanzibar", pace="instant", **casino, **DOWNTOWN)
    path = f"/tables/{slug}/"
    cy, di = guide.reader(room.seat(slug, "Cy").account), guide.reader(room.make_player("Di"))
    cy.go(path)
    cy.press("[data-part=addSpot]")
    guide.look(cy, "several spots", "[data-part=dropSpot]")
    guide.look_at(di, path, "the offer to bet behind", "[data-part=backThem]")
    di.press("[data-part=backThem]")
    guide.look(di, "stakes to bet behind", "[data-part=stakes] button")
    di.press("[data-part=stakes] button")
    guide.look(cy, "a player with a backer", "[data-part=backers]")

    room.stack_shoe(slug, "KS 10S 9H QD 8D 10C")
    cy.press("[data-part=ready]")
    guide.look(cy, "the first spot's turn", "[data-action=stand]:enabled")
    guide.look(di, "a backer's hand", ".hand")
    cy.press("[data-action=stand]")
    cy.press("[data-action=stand]")
    guide.look(di, "a backer's result", ".hand .badge")
    guide.look_in(di, "players", ".person")
    guide.look_at(di, "/history/", "a bet behind in history", ".played__row")
    guide.look_at(di, f"{path}rounds/1/", "a replay with a backer", ".played__backers")


@visits(
    "table-members table-settings table-odds-preview table-lock table-close table-visitor"
    " table-screen"
)
def hosting(guide):
    room, account = guide.room, guide.room.make_player("Hana")
    friends = {"kind": "friends", "starting_stack": 1000, "host_id": account["player"]}
    slug = room.make_table(name="Zanzibar", pace="instant", **friends)
    path, hana = f"/tables/{slug}/", guide.reader(account)
    guide.look_at(hana, path, "watching", "[data-part=anySeat]:enabled")
    hana.press("[data-part=anySeat]")
    bo = guide.reader(room.seat(slug, "Bo").account)
    bo.go(path)
    screen = guide.reader(viewport=TV)
    guide.look_at(screen, f"{path}screen/", "its big screen", ".plate")
    screen.page.close()
    guide.look_in(hana, "invite")
    guide.look_in(hana, "settings", "[name=pace]")
    hana.press("[data-opens=menu]")
    hana.press("[data-opens=settings]")
    hana.wait_for("#settings [name=pace]")
    hana.unfold("#settings")
    hana.page.fill("#settings [name=seat_count]", "1")
    hana.press(".settings__footer button")
    guide.look(hana, "refused settings", "#settings .field__error:not(:empty)")
    hana.page.fill("#settings [name=seat_count]", "5")
    hana.page.check("#settings [name=perfect_pairs]")
    hana.page.check("#settings [name=twenty_one_plus_three]")
    hana.wait_for("#settings odds-preview")
    hana.page.locator(".pay-table[data-side-bet=perfect_pairs] input").last.fill("99")
    guide.look(hana, "a pay table that favours the player", ".pay-table__edge--warning")
    hana.press(".settings__footer button")
    guide.look(bo, "new rules", KEPT_NOTICE)

    guide.look_in(hana, "players", "[name=remove]")
    hana.press("[data-opens=menu]")
    hana.press("[data-opens=players]")
    hana.press("[name=handOver]")
    guide.look(hana, "handing over", "#confirm")
    hana.press("#confirm [autofocus]")
    hana.press("[name=remove]")
    guide.look(hana, "removing someone", "#confirm")
    hana.press("#confirm [type=checkbox]")
    hana.press("[data-part=proceed]")
    guide.look(bo, "removed", ".refused")
    guide.look(hana, "someone to let back", "[name=letBack]")
    hana.press("[name=letBack]")
    hana.wait_for("[name=remove]")
    guide.look_at(bo, path, "let back", KEPT_NOTICE)
    hana.press("[data-part=close] button")
    guide.look(hana, "closing the table", "#confirm")
    hana.follow("[data-part=proceed]")
    guide.look(hana, "the lobby after closing")
    guide.look(bo, "a closed table", "[data-mode=closed]")


@visits("history round shoes shoe stats leaderboard")
def records(guide):
    room = guide.room
    room.call(begin_a_long_week)
    slug = room.make_table(name="Zanzibar", pace="instant", **SIDE_BETS)
    path, socket = f"/tables/{slug}/", room.seat(slug, "Cy")
    cy = guide.reader(socket.account)
    guide.look_at(cy, "/history/", "no history")
    guide.look_at(cy, "/me/", "no record")
    guide.look_at(cy, path, "side bets", BETTING)

    # The first shoe is left as it was shuffled, so that it passes its check.
    room.call(bring_cut_card, slug)
    socket.bet()
    while not socket.view["last"]:
        socket.act("decline" if "decline" in socket.seat["actions"] else "stand")
    room.stack_shoe(slug, "8S AH 8D 6C  3S KD 9H  KS 9H QD 10C 5D  KS 9H QD 10C")
    socket.bet(side_bets={"perfect_pairs": 500, "twenty_one_plus_three": 500})
    for action in ("insure", "split", "double", "stand"):
        socket.act(action)
    socket.bet()
    socket.act("hit")
    room.call(bring_cut_card, slug)
    socket.bet()
    room.call(void_round, slug, "Aloha")
    guide.look(cy, "a void round", KEPT_NOTICE)
    socket.until(lambda view: view["phase"] == "betting")
    room.edit_table(slug, decks=2)  # which retires the second shoe
    wait_until(lambda: room.call(all_are_graded, slug), "the grader")
    assert Pages(room.url).get(f"{path}shoes/2/").is_success

    guide.look_at(cy, "/history/", "history", ".played__row")
    guide.look_at(cy, "/history/?mistakes=1", "mistakes", ".played__row")
    guide.look_at(cy, f"{path}rounds/2/", "a replay", "[data-part=forward]")
    steps = int(cy.page.locator("[data-part=position]").get_attribute("max"))
    cy.page.locator("[data-part=position]").fill("0")
    for _ in range(steps):
        cy.press("[data-part=forward]")
    guide.look(cy, "a replay's end")
    guide.look_at(cy, f"{path}rounds/4/", "a void round's replay")
    guide.look_at(cy, f"{path}shoes/", "shoes")
    guide.look_at(cy, f"{path}shoes/1/", "a shoe that passes", ".verdict[data-state]")
    guide.look_at(cy, f"{path}shoes/2/", "a stacked shoe", ".verdict[data-state=fail]")
    guide.look_at(cy, f"{path}shoes/3/", "the live shoe")
    guide.look_at(cy, "/me/", "my record", ".player-stats")
    guide.look_at(cy, "/leaderboard/", "not yet on the leaderboard")
    room.call(qualify_for_the_leaderboard, socket.player)
    guide.look_at(cy, "/leaderboard/", "the leaderboard", ".board")
