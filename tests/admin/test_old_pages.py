"""A page that was opened earlier cannot undo what has been done since."""

import pytest

from tables.accounts.models import Player
from tables.engine.table.commands import Here
from tables.models import LiveState, RoomSettings, Table
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import admin, guest, lobby_table, member

pytestmark = pytest.mark.django_db(transaction=True)


def table_page(visitor, table_id, page="change"):
    return OpenPage(visitor, f"/admin/tables/table/{table_id}/{page}/")


def test_a_tables_form_saves_only_what_its_user_changed(boss):
    ann, bo = guest("Ann"), guest("Bo").player
    table = lobby_table(host=ann.player)
    old = table_page(boss, table.pk)
    ann.post("/tables/downtown/host/", {"bots": 0})
    table_page(admin("other"), table.pk).send(dealer_rule="H17", is_open=False)
    table.change(by=None, why="Its host had gone", host_id=bo.pk)

    assert "were kept: Open, Dealer rule and Clocks." in old.send(bots=2)
    saved = Table.objects.values_list("dealer_rule", "is_open", "clocks", "host", "bots").get()
    assert saved == ("H17", False, False, bo.pk, 2)
    history = words_of(boss.get(f"/admin/tables/table/{table.pk}/history/"))
    assert history.count("Dealer rule:") == 1
    assert f"Host: Ann #{ann.player.pk} → Bo #{bo.pk}" in history


def test_a_conflict_says_who_changed_what_and_keeps_what_was_typed(boss):
    table, other = lobby_table(), admin("other")
    old = table_page(boss, table.pk)
    table_page(other, table.pk).send(decks=2, max_bet=900, dealer_rule="H17")

    said = old.send(decks=8, max_bet=900, name="Uptown")
    assert f"other #{other.player.pk} changed Decks to 2 after you opened this page." in said
    assert "changed Maximum bet" not in said
    assert Table.objects.values_list("name", "decks").get() == ("Downtown", 2)
    old.send()
    assert Table.objects.values_list("name", "decks", "dealer_rule").get() == ("Uptown", 8, "H17")


def test_an_old_form_undoes_no_rename_promotion_or_room_setting(boss):
    ann, other = member(), admin("other")
    page = f"/admin/accounts/player/{ann.player.pk}/change/"
    promoting, renaming = OpenPage(boss, page), OpenPage(boss, page)
    OpenPage(other, page).send(name="Annie")
    promoting.send(is_superuser="on")
    assert f"other #{other.player.pk} changed Name to Annie" in renaming.send(name="Anna")
    renaming.send()
    assert (ann.player.name, ann.player.is_superuser) == ("Anna", True)

    page = boss.get("/admin/tables/roomsettings/").url
    first, second = OpenPage(boss, page), OpenPage(boss, page)
    OpenPage(other, page).send(private_tables=False)
    first.send(private_tables_per_player=9)
    room = RoomSettings.current()
    assert (room.private_tables, room.private_tables_per_player) == (False, 9)
    assert f"boss #{boss.player.pk} changed Private" in second.send(private_tables_per_player=1)


@pytest.mark.parametrize("box", ["is_superuser", "is_moderator"])
def test_a_page_opened_on_a_guest_does_not_undo_their_later_promotion(boss, box):
    ann = guest("Ann")
    page = f"/admin/accounts/player/{ann.player.pk}/change/"
    old = OpenPage(boss, page)
    ann.sign_up()
    OpenPage(admin("other"), page).send(**{box: "on"})
    old.send(name="Annie")
    assert (ann.player.name, ann.player.is_staff) == ("Annie", True)


@pytest.mark.parametrize(
    ("change", "warning", "left"),
    [
        ({"seat_count": 2}, "Lowering Seats to 2 unseats Cy.", ["Ann", "Bo"]),
        ({"is_open": False}, "Closing the table unseats Ann, Bo and Cy.", []),
    ],
)
def test_a_change_that_unseats_people_says_so_first(boss, table, change, warning, left):
    players = [table.seat(name) for name in ("Ann", "Bo", "Cy")]
    assert "changed successfully" in table_page(boss, table.id).send(seat_count=3)
    page = table_page(boss, table.id)
    assert warning in page.send(**change)
    assert Table.objects.values_list("seat_count", "is_open").get() == (3, True)
    page.send()
    table.do(Here(players[0]))
    assert [seat.name for seat in table.view.seats] == left


@pytest.mark.parametrize("damaged", [False, True], ids=["void", "mend"])
@pytest.mark.parametrize("later_damaged", [False, True], ids=["sound", "damaged"])
def test_a_void_or_mend_page_never_voids_a_later_round(boss, table, damaged, later_damaged):
    table.deal(ann := table.seat(), "KS 9C QS 9D")
    LiveState.objects.update(damaged=damaged)
    old = table_page(boss, table.id, "void")
    assert "Voided round 1" in table_page(boss, table.id, "void").send(reason="Misdeal")
    table.deal(ann, "8S 9C QS 9D")
    LiveState.objects.update(damaged=later_damaged)
    assert "Nothing was voided" in old.send(reason="Misdeal")
    assert table.view.seats[0].hands[0].cards == ("8S", "QS")


def test_an_old_unban_page_asks_again_before_it_lifts_a_newer_ban(boss):
    page = f"/admin/accounts/player/{guest().player.pk}"
    boss.post(f"{page}/ban/")
    old = OpenPage(boss, f"{page}/unban/")
    boss.post(f"{page}/unban/")
    boss.post(f"{page}/ban/", {"reason": "at it again"})
    assert "at it again Nothing is done yet" in old.send()
    assert Player.objects.filter(is_active=False).exists()
    assert "Unbanned Ann" in old.send()


def test_an_old_form_keeps_a_newer_pay_table_and_names_a_conflict_with_it(boss):
    table, flush = lobby_table(), "side_pays.twenty_one_plus_three.flush"
    old, clashing = table_page(boss, table.pk), table_page(boss, table.pk)
    table_page(admin("other"), table.pk).send(**{flush: 6})
    assert "were kept: Pay tables." in old.send(decks=2)
    assert "Flush (21+3): 6 to 1 after you opened this page." in clashing.send(**{flush: 7})
    assert Table.objects.get().side_pays == {"twenty_one_plus_three": {"flush": 6}}
