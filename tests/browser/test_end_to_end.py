"""An evening in a room that nobody has used yet, played and run from browsers alone."""

import re

from playwright.sync_api import expect

from tests.support.table_page import button, region


def join(visit, room, name):
    page = visit(room.url)
    page.locator("a[href^='/tables/']").first.click()
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, "Play as guest").click()
    expect(region(page, "Your seat")).to_contain_text(name)
    return page


def expect_cards(page, where, *names):
    cards = region(page, where).get_by_role("img", name=re.compile(" of |Face-down"))
    expect(cards).to_have_count(len(names))
    for index, name in enumerate(names):
        expect(cards.nth(index)).to_have_accessible_name(name)


def last_round(page):
    """It stays, where the dealer's cards are soon cleared away."""
    return page.get_by_role("link", name="Last round")


def everyone(pages, action):
    for page in pages:
        button(page, action).click()


def test_two_players_split_double_refresh_outlive_a_kill_and_see_the_dealer_rule_change(
    make_room, visit
):
    room = make_room()
    room.edit_table("green-room", bet_seconds=120, decision_seconds=120)
    bo, ann = join(visit, room, "Bo"), join(visit, room, "Ann")  # in seats 4 and 3
    players = [ann, bo]

    room.stack_shoe("green-room", "8S 6H 6C 8D 5H AD  10S QC  KH")
    everyone(players, "Ready")
    button(ann, "Split").click()
    split_hands = ("8 of spades", "10 of spades", "8 of diamonds")
    expect_cards(ann, "Your seat", *split_hands)

    ann.reload()
    expect_cards(ann, "Your seat", *split_hands)
    expect_cards(ann, "Dealer", "6 of clubs", "Face-down card")
    button(ann, "Stand").click()
    expect_cards(ann, "Your seat", *split_hands, "Queen of clubs")

    room.server.kill()
    connection = bo.locator("[data-part=connection]")
    expect(connection).to_contain_text("Reconnecting")
    room.server.start()
    expect(connection).to_have_text("Live")
    expect_cards(bo, "Your seat", "6 of hearts", "5 of hearts")
    button(ann, "Stand").click()
    button(bo, "Double").click()
    for page in players:
        expect(region(page, "Your seat")).to_contain_text("1,010")
        expect(last_round(page)).to_contain_text(re.compile("(Dealer|beats) 17"))

    admin = visit(re.search(r"http\S+/account/setup/\S+", room.server.output)[0])
    admin.locator("[name=username]").fill("keeper")
    for field in ("password1", "password2"):
        admin.locator(f"[name={field}]").fill("a long enough password")
    admin.locator("[name=password2]").press("Enter")
    admin.get_by_role("link", name="Tables", exact=True).first.click()
    admin.get_by_role("link", name="The Green Room").first.click()
    admin.get_by_label("Dealer rule").select_option("H17")
    admin.get_by_role("button", name="Save", exact=True).first.click()
    for page in players:
        expect(page.locator(".felt")).to_contain_text("Dealer hits soft 17")

    room.stack_shoe("green-room", "KS KH 6C 8S 8H AD  4D")
    everyone(players, "Ready")
    everyone(players, "Stand")
    for page in players:
        expect(last_round(page)).to_contain_text(re.compile("Lost 5.*21"))
        expect(region(page, "Your seat")).to_contain_text("1,005")
    assert "Traceback" not in room.server.output
