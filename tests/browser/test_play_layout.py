from playwright.sync_api import expect

from tests.support.remote.tables import grant_at_table
from tests.support.table_page import (
    CrowdedTable,
    Wire,
    button,
    layout_faults,
    linger_on_results,
    open_table,
    region,
    sit_down,
)

SIZES = [
    (390, 844),
    (360, 640),
    (844, 390),
    (640, 360),
    (768, 1024),
    (1024, 768),
    (1280, 720),
    (1440, 900),
]


def faults_at_every_size(page, scene):
    return [f"{scene}, {size}: {fault}" for size in SIZES for fault in layout_faults(page, *size)]


def test_a_crowded_table_fits_every_screen_from_bets_to_results(room, visit):
    table = CrowdedTable(room)
    table.bet(table.sockets[:3])
    page = open_table(visit, room, table.slug, table.me.account, reduced_motion="reduce")
    Wire(page, linger_on_results)
    expect(button(page, "Ready")).to_be_enabled()
    faults = faults_at_every_size(page, "betting") + layout_faults(page, 320, 640)
    expect(page.locator(".felt__limits:visible")).to_have_text("Bets 5 to 500")

    table.bet(table.sockets[3:])
    expect(button(page, "No insurance")).to_be_enabled()
    faults += faults_at_every_size(page, "insurance")

    table.insure()
    table.play_to_my_last_hand()
    page.reload()
    expect(button(page, "Hit")).to_be_enabled()
    expect(region(page, "Your seat").get_by_role("img")).to_have_count(8 + 3 + 2 + 2)
    faults += faults_at_every_size(page, "splits")

    room.call(grant_at_table, table.slug, table.me.player, 100_00)
    expect(button(page, "Dismiss")).to_be_visible()
    faults += faults_at_every_size(page, "a notice")
    button(page, "Dismiss").click()

    watcher = open_table(visit, room, table.slug, reduced_motion="reduce")
    faults += faults_at_every_size(watcher, "watching")
    watcher.close()

    table.finish()
    expect(page.locator(".badge:visible")).to_have_count(4 + 1 + 2 + 4 + 1 + 1 + 1)
    faults += faults_at_every_size(page, "results")
    assert not faults, "\n".join(faults)


def test_a_table_with_few_players_fits_too_and_gives_their_cards_the_room(room, visit):
    table = {"perfect_pairs": True, "twenty_one_plus_three": True, "surrender": "early"}
    page, ann, slug = sit_down(visit, room, table=table, reduced_motion="reduce")
    faults = faults_at_every_size(page, "betting alone")
    room.stack_shoe(slug, "8S AH 8H 5D  8D 8C  2C 2D AS AD AC AH 2H")
    ann.bet(199, side_bets={"perfect_pairs": 500})
    expect(button(page, "Play on")).to_be_enabled()
    faults += faults_at_every_size(page, "asked alone")

    def dealers_card():
        layout_faults(page, 390, 844)
        return region(page, "Dealer").get_by_role("img").first.bounding_box()["width"]

    alone = dealers_card()
    room.seat(slug, "Bob")
    expect(page.locator(".seat:visible")).to_have_count(2)
    assert alone > dealers_card() > 80

    for action in ["decline"] + ["split"] * 3 + ["hit"] * 6:
        ann.act(action)
    page.reload()
    expect(region(page, "Your seat").get_by_role("img")).to_have_count(8 + 3)
    faults += faults_at_every_size(page, "splits beside one other")
    assert not faults, "\n".join(faults)


def test_other_players_long_split_hands_each_keep_to_their_own_total(room, visit):
    slug = room.make_table(pace="instant", decision_seconds=120)
    seats = [room.seat(slug, name) for name in ("Two", "Three", "Four", "Di", "Ed", "Flo", "Me")]
    long, draw = "2C 2D AS AD AC AH 2H", ["hit"] * 6 + ["stand"]
    room.stack_shoe(
        slug,
        "8S 8S 8S 9S 9S 9S 9S 6H  8H 8H 8H 9H 9H 9H 9H 10D"
        f"  {long} {long}  8D 10S 10S {long}  8D 8C 10S 10S 10S {long}",
    )
    for seat in seats:
        seat.bet()
    plays = [["split", *draw], ["split"] * 2 + ["stand"] * 2, ["split"] * 3 + ["stand"] * 3]
    for seat, actions in zip(seats, plays, strict=False):
        seat.catch_up(max(seats, key=lambda each: each.version))
        for action in actions + draw:
            seat.act(action)
    page = open_table(visit, room, slug, seats[-1].account, reduced_motion="reduce")
    expect(page.locator(".hand__total:visible")).to_have_count(1 + 2 + 3 + 4 + 4)
    assert layout_faults(page, 320, 640) + layout_faults(page, 390, 844) == []


def test_the_layout_check_notices_a_covered_index(room, visit):
    page, ann, _ = sit_down(visit, room, "10S 9H 7D 8C")
    ann.bet()
    expect(button(page, "Hit")).to_be_enabled()
    assert layout_faults(page, 390, 844) == []
    region(page, "Your seat").get_by_role("img").last.evaluate(
        "(card) => { card.style.left = card.previousElementSibling.style.left }"
    )
    assert layout_faults(page, 390, 844) == [
        'card "7 of diamonds" at seat 1 covers card "10 of spades" at seat 1'
    ]
