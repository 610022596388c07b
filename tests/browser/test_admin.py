"""The admin in a browser."""

from django.utils import timezone
from playwright.sync_api import expect

from tables.models import ChatMessage, Table
from tests.support.browser import LAPTOP, PHONE, assert_fits
from tests.support.pages import Pages, admin_account, table_id
from tests.support.remote.players import balance_of
from tests.support.remote.tables import void_round

LONG_NAME = "W" * 24


def say_at_length(slug, player):
    said = {"name": LONG_NAME, "text": "W" * 200, "reaction": False, "at": timezone.now()}
    ChatMessage.objects.create(
        table=Table.objects.get(slug=slug), player_id=player, version=1, **said
    )


def test_a_double_click_grants_once_and_the_grant_can_be_taken_back(room, visit):
    player = room.make_player("שרה")["player"]
    page = visit(f"{room.url}/admin/accounts/player/{player}/grant/", admin_account(room))
    page.get_by_label("Amount").fill("1,000")
    page.get_by_label("Reason").fill("a prize")
    page.get_by_role("button", name="Grant the chips").dblclick(delay=20)
    expect(page.locator(".messagelist")).to_contain_text("Granted 1,000 chips")
    assert room.call(balance_of, player) == 2000_00

    page.get_by_role("link", name="Take back").click()
    page.get_by_label("Reason").fill("the wrong player")
    page.get_by_role("button", name="Take the chips back").dblclick(delay=20)
    expect(page.locator(".messagelist > li")).to_contain_text("Took back 1,000 chips")
    assert room.call(balance_of, player) == 1000_00


def test_long_words_push_no_control_away_and_a_preset_leaves_the_seats(room, visit):
    slug = room.make_table(seat_count=3)
    room.edit_table(slug, name="W" * 40)
    player = room.seat(slug, LONG_NAME).player
    room.call(say_at_length, slug, player)
    boss = admin_account(room)
    Pages(room.url, boss).post(
        f"/admin/accounts/player/{player}/grant/", amount=5, reason="W" * 200
    )
    page = visit(f"{room.url}/admin/", boss)
    for viewport in (LAPTOP, PHONE):
        page.set_viewport_size(viewport)
        for path, link in [
            (f"tables/chatmessage/?player={player}", "Ban"),
            (f"tables/ledgerentry/?player={player}", "Take back"),
            (f"accounts/player/{player}/ban/", "Cancel"),
            (f"accounts/player/{player}/change/", "History"),
            (f"tables/table/{table_id(room, slug)}/change/", "Remove"),
        ]:
            page.goto(f"{room.url}/admin/{path}")
            assert_fits(page)
            box = page.locator("#content").get_by_role("link", name=link).first.bounding_box()
            assert box["x"] + box["width"] <= viewport["width"], path

    page.get_by_role("button", name="Single deck").click()
    expect(page.get_by_label("Decks")).to_have_value("1")
    expect(page.get_by_role("button", pressed=True)).to_have_text("Single deck")
    expect(page.get_by_label("Seats:")).to_have_value("3")


def test_the_admin_counts_a_bet_shows_a_grant_on_its_way_and_finds_a_void_round(room, visit):
    slug = room.make_table(max_bet=2000)
    ann, bo = room.seat(slug), room.seat(slug, "Bo")
    room.stack_shoe(slug, "KS KC 9C QS QC 9D")
    player = f"/admin/accounts/player/{ann.player}"
    boss = admin_account(room)
    Pages(room.url, boss).post(f"{player}/grant/", amount=500, reason="a prize")
    ann.bet(1400)
    page = visit(f"{room.url}{player}/change/", boss)
    page.get_by_role("link", name="Take back").click()
    page.get_by_label("Reason").fill("a slip")
    page.get_by_role("button", name="Take the chips back").click()
    expect(page.locator("body")).to_contain_text("they have 1,500 chips, with 1,400 in a bet")

    bo.bet()
    Pages(room.url, boss).post(f"{player}/grant/", amount=50, reason="another")
    page.goto(f"{room.url}{player}/change/")
    expect(page.locator("#content")).to_contain_text("1,550 (50 arriving after this round)")

    room.call(void_round, slug, "Misdeal")
    page.goto(f"{room.url}/admin/tables/round/?q={slug}")
    page.locator("#changelist-filter").get_by_role("link", name="Void").click()
    expect(page.locator("#result_list")).to_contain_text("Misdeal")
