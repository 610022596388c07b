"""Several spots and betting behind, as players and backers see them."""

from playwright.sync_api import expect

from tables.engine import SideBet
from tests.support.browser import LAPTOP, PHONE, assert_accessible
from tests.support.remote.players import audit_differences
from tests.support.table_page import (
    LONG_NAMES,
    Wire,
    button,
    layout_faults,
    linger_on_results,
    notices,
    open_table,
    region,
    sit_down,
    status,
)

CASINO = {"max_spots": 3, "bet_behind": True}
SIZES = [(360, 640), (640, 360), (1440, 900)]


def seat(page, number):
    return page.locator(f".seat[data-seat='{number}']")


def expect_stakes(place, *amounts):
    expect(place.locator(".hand__stake [data-part=amount]")).to_have_text(amounts)


def bet_behind(page, name, number, chips):
    button(page, f"Bet behind {name}, seat {number}").click()
    button(page, f"Bet {chips} behind {name}").click()
    expect(status(page)).to_have_text(f"{chips} behind {name}")


def expect_last_round(page, words):
    expect(page.locator(".round__net").first).to_have_text(words)


def test_ten_phones_play_two_spots_and_three_behind_through_a_split_a_double_and_a_kill(
    make_room, visit
):
    room = make_room()
    slug = room.make_table(**CASINO, pace="fast")
    accounts = [room.seat(slug, name).account for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
    accounts += [room.make_player(name) for name in ("Gus", "Hal", "Ivy", "Jo")]
    phones = [
        open_table(visit, room, slug, each, viewport=PHONE, reduced_motion="reduce")
        for each in accounts
    ]
    room.close_sockets()
    ann, *others, gus, hal, ivy, jo = phones
    # Ann has 8 8 and K 10; the others have 19, 17, 18, 16 and 18; the dealer draws to 18.
    room.stack_shoe(slug, "8S 10S 10H 10D 10C 9S KS 6C  8D 9H 7H 8C 6D 9D 10H 10C  3S 9C AS  2D")

    button(ann, "Add a spot").click()
    expect(button(ann, "Ready")).to_have_accessible_name("Ready bet 10")
    button(ann, "Add 5").first.click()
    button(seat(ann, 1), "Put chips on main bet").click()
    button(ann, "Add 25").click()
    expect(button(ann, "Ready")).to_have_accessible_name("Ready bet 45")
    bet_behind(hal, "Ann", 1, 25)
    bet_behind(ivy, "Ann", 1, 500)
    bet_behind(jo, "Cy", 3, 10)
    expect(seat(ann, 1)).to_contain_text("2 betting behind Hal, Ivy")
    for page in (ann, *others):
        button(page, "Ready").click()

    expect(status(ann)).to_have_text("Spot 1 of 2 · 16 against 6")
    button(ann, "Split").click()
    expect(status(gus)).to_have_text("A player’s extra spot can be your seat")
    button(gus, "Take a seat").click()
    expect(status(gus)).to_have_text("You get a seat after this round")
    button(jo, "Join the line").click()
    button(ann, "Double").click()
    expect(notices(ivy)).to_contain_text("too few chips to follow the double")
    expect_stakes(region(hal, "Behind Ann"), "50", "25")

    room.server.kill()
    expect(status(ivy)).to_have_text("Reconnecting…")
    room.server.start()
    hal.reload()
    expect(status(hal)).to_have_text("75 behind Ann")
    expect(status(ivy)).to_have_text("1,000 behind Ann")
    expect_stakes(region(ivy, "Behind Ann"), "500", "500")
    expect_stakes(seat(ann, 1), "70", "35")
    for page in (ann, *others):
        button(page, "Stand").click()
    expect(status(ann)).to_have_text("Spot 2 of 2 · 20 against 6")
    button(ann, "Stand").click()

    expect(status(ann)).to_have_text("Place your bet · Last round +115")
    expect(notices(ann)).to_contain_text("You no longer have your extra spot at seat 7")
    stacks = ["1,115", "1,005", "995", "1,000", "995", "1,000", "1,000"]
    for page, stack in zip((ann, *others, gus), stacks, strict=True):
        expect(region(page, "Your seat").locator("[data-part=stack]")).to_have_text(stack)
    for page, result, note in [
        (hal, "Won 75", "Stack 1,075 · Up 75"),
        (ivy, "Won 1,000", "Stack 2,000 · Up 1,000"),
        (jo, "Lost 10", "Stack 990 · Down 10 · You are next in line"),
    ]:
        expect_last_round(page, result)
        expect(page.locator("[data-part=behindNote]")).to_have_text(note)
    assert room.call(audit_differences) == []


def test_spots_are_insured_one_by_one_and_repeated_together(room, visit):
    table = {**CASINO, "pace": "instant"}
    page, ann, slug = sit_down(visit, room, "10S 9S AH 10D 9D 8C  5S 5H 6C 5D 5C 6D", table=table)
    for number in (4, 6):
        button(page, f"Add a spot at seat {number}").click()
        expect(button(page, f"Give up seat {number}")).to_be_visible()
        expect(button(page, "Ready")).to_be_enabled()
    page.set_viewport_size(PHONE)
    button(page, "Give up seat 4").click()
    page.set_viewport_size(LAPTOP)
    expect(button(page, "Ready")).to_have_accessible_name("Ready bet 10")
    button(seat(page, 6), "Put chips on main bet").click()
    button(page, "Add 25").click()
    page.reload()
    expect(button(page, "Ready")).to_have_accessible_name("Ready bet 35")
    button(page, "Auto bet").click()
    button(page, "Ready").click()

    expect(status(page)).to_have_text("Spot 1 of 2 · Insurance?")
    button(page, "No insurance").click()
    expect(button(page, "Insure").first).to_contain_text("for 15")
    button(page, "Insure").first.click()
    button(page, "Stand").click()
    expect(status(page)).to_have_text("Spot 2 of 2 · 18 against an ace")
    button(page, "Stand").click()
    expect(page.get_by_role("log", name="Commentary")).to_contain_text(
        "You lost 40 in all. You have 960."
    )
    expect_last_round(page, "Lost 40")
    ann.until(lambda view: view["round"] == 2 and view["turn"])
    assert [each["bet"]["amount"] for each in ann.view["seats"]] == [5_00, 30_00]
    card = visit(room.url).locator(f".table-card[data-slug='{slug}']")
    expect(card).to_contain_text("6 seats free")  # an extra spot keeps nobody out


def test_after_a_reload_mid_round_auto_bet_repeats_a_backers_bet_and_not_its_double(room, visit):
    slug = room.make_table(**CASINO, pace="fast")
    ann, bo = room.seat(slug), room.seat(slug, "Bo")
    hal = room.connect(slug, room.make_player("Hal"))
    hal.do("bet_behind", round=1, seat=1, amount=25_00)
    room.stack_shoe(slug, "6S 10S 9H 5D 9D 9C  8S")
    ann.bet()
    bo.bet()
    ann.act("double")
    page = open_table(visit, room, slug, hal.account, viewport=PHONE)
    expect(status(page)).to_have_text("50 behind Ann")
    button(page, "Auto bet").click()
    expect(button(page, "Auto bet")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[data-part=behindNote]")).to_contain_text("Next round: 25 behind Ann")


def test_a_backer_orders_the_next_round_repeats_it_and_is_told_of_a_split_they_miss(room, visit):
    slug = room.make_table(**CASINO, pace="instant", max_bet=1000)
    ann = room.seat(slug)
    room.stack_shoe(slug, "KS 9H KD 9C  8S 7H 8D 10C  10S 2S 9D")
    ann.bet()
    page = open_table(visit, room, slug, room.make_player("Hal"), viewport=PHONE)
    button(page, "Bet behind Ann").click()
    button(page, "Bet 1,000 behind Ann").click()
    expect(page.locator("[data-part=behindNote]")).to_contain_text("Next round: 1,000 behind Ann")
    button(page, "Auto bet").click()
    expect(button(page, "Auto bet")).to_have_attribute("aria-pressed", "true")
    ann.act("stand")
    ann.bet()
    ann.act("split")
    expect(notices(page)).to_contain_text("You have nothing on the new hand")
    ann.act("stand")
    ann.act("double")
    expect(page.get_by_role("log", name="Commentary")).to_contain_text(
        "Won 1,000: 18 beats 17. You won 1,000 in all. You have 2,000."
    )
    expect_last_round(page, "Won 1,000")
    button(page, "Take back").click()
    expect(page.locator("[data-part=behindNote]")).to_have_text("Stack 2,000 · Up 1,000")
    button(page, "Leave").click()
    expect(page.locator("[data-part=balance]")).to_have_text("You have 2,000 chips")


def test_the_fullest_felt_fits_for_a_player_of_three_spots_and_for_their_backer(room, visit):
    sides = dict.fromkeys(map(str, SideBet), 5_00)
    slug = room.make_table(**CASINO, **dict.fromkeys(sides, True), pace="fast")
    me, *others = [room.seat(slug, name) for name in LONG_NAMES[:5]]
    for _ in range(2):
        me.do("add_spot")
    long = "2C 2D AS AD AC AH 2H"
    splits = f"8D 8C  {long}  3S 10D  KH  9C"
    room.stack_shoe(
        slug, f"8S 9S 9S 9S 9S 8S 8S 7H  8H 9H 9H 9H 9H 8H 8H 10D  {splits}  {splits}  {long} 10S"
    )
    for index, name in enumerate(LONG_NAMES * 2):
        backer = room.connect(slug, room.make_player(name))
        backer.do("bet_behind", round=1, seat=min(index + 1, 6), amount=5_00)
    page, behind = (
        open_table(visit, room, slug, account, reduced_motion="reduce")
        for account in (me.account, room.make_player("Hal"))
    )

    def faults_in(scene):
        pages = {"player": page, "backer": behind}
        return [
            f"{scene}, {who}, {size}: {fault}"
            for who, each in pages.items()
            for size in SIZES
            for fault in layout_faults(each, *size)
        ]

    button(seat(behind, 6), "Bet behind").click()
    button(behind, "Bet 500 behind").click()
    for title in ("Perfect Pairs", "21+3", "Match the Dealer", "Lucky Lucky"):
        button(region(page, "Your seat"), f"Put chips on {title}").click()
        button(page, "Add 5").first.click()
    expect(button(page, "Ready")).to_have_accessible_name("Ready bet 75")
    for socket in others:
        socket.bet(125, side_bets=sides)
    faults = faults_in("betting")
    assert_accessible(behind)

    button(page, "Ready").click()
    me.until(lambda view: view["turn"])
    for each in (page, behind):
        each.goto("about:blank")  # drawing every card would only take time
    four_hands = ["split"] * 3 + ["hit"] * 6 + ["stand", "double", "stand", "stand"]

    def play(socket, actions):
        for action in actions:
            socket.catch_up(max([me, *others], key=lambda each: each.version))
            socket.until(lambda view: view["turn"])
            socket.do("act", decision=socket.view["decision"], action=action)

    play(me, four_hands)
    for socket in others:
        play(socket, ["stand"])
    play(me, four_hands[:-1])
    for each in (page, behind):
        each.goto(f"{room.url}/tables/{slug}/")
        Wire(each, linger_on_results)
    expect(status(page)).to_contain_text("Spot 2 of 3 · Hand 4 of 4")
    expect_stakes(seat(behind, 6), "500", "", "", "500")
    faults += faults_in("splits")

    play(me, ["stand", "split", *["hit"] * 6, "stand", "stand"])
    expect(status(behind)).to_have_text("You won 500")
    expect(seat(behind, 6).locator(".badge:visible b")).to_have_text(["Won 500", "Push"])
    expect(status(page)).to_contain_text("You won")
    faults += faults_in("results")
    assert not faults, "\n".join(faults)
