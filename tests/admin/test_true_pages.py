"""What the admin's pages say is whole, and true."""

import pytest

from tables.engine.table import commands
from tables.models import RoomSettings, Table
from tests.support.admin_pages import OpenPage, words_of

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_grant_on_its_way_shows_on_the_players_page_and_the_tables(boss, table):
    ann = table.seat()
    table.deal(ann, "KS 9C QS 9D")
    table.do(commands.Grant(ann, 50_00, "A gift"))
    player, at_table = f"accounts/player/{ann}", f"tables/table/{table.id}"
    assert "1,050 (50 arriving after" in words_of(boss.get(f"/admin/{player}/change/"))
    assert "990 and 50 arriving after" in words_of(boss.get(f"/admin/{at_table}/change/"))


def test_the_room_settings_history_has_every_value_but_the_passcode(boss):
    page = boss.get("/admin/tables/roomsettings/").url
    OpenPage(boss, page).send(starting_chips="500", passcode="open sesame", private_tables=False)
    assert RoomSettings.current().passcode == "open sesame"
    history = words_of(boss.get(page.replace("change", "history")))
    assert "Changed Starting chips from 1000 to 500." in history
    assert "Changed Private tables from on to off." in history
    assert ("Changed Passcode" in history, "sesame" in history) == (True, False)


def test_two_addresses_cannot_differ_only_in_letter_case(boss, table):
    words = OpenPage(boss, "/admin/tables/table/add/").send(name="Twin", slug="LOCAL")
    assert "Another table has this address, written as local." in words
    assert Table.objects.count() == 1


def test_void_rounds_can_be_found_and_lists_count_their_rows_by_name(boss, table):
    ann = table.seat()
    table.deal(ann, "AS 9C KH 7D")
    table.deal(ann, "KS 9C QS 9D")
    table.do(commands.VoidRound("Misdeal"))
    for query in ("outcome=Void", "q=void"):
        words = words_of(boss.get(f"/admin/tables/round/?{query}"))
        assert ("Round 2" in words, "Round 1" in words) == (True, False)
    assert " ledger entries" in words_of(boss.get("/admin/tables/ledgerentry/"))
