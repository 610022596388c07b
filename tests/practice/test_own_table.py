"""Each player's practice table, from the lobby's button to the day that they are pruned."""

from datetime import timedelta

import pytest

from tables.chips.audit import audit_chips
from tables.engine.blackjack.rules import SPECS
from tables.engine.table import commands
from tables.models import RoomSettings, SeatApart, Table
from tables.players.pruning import prune
from tests.support.people import Visitor, admin, all_at_once, guest, lobby_table, member

pytestmark = pytest.mark.django_db(transaction=True)


def practise(visitor, **fields):
    address, _, fragment = visitor.post("/practice/", fields).url.partition("#")
    assert fragment == "deal"
    return Table.objects.get(slug=address.split("/")[2])


def set_room(**settings):
    room = RoomSettings.current()
    for name, value in settings.items():
        setattr(room, name, value)
    room.save()


def save(visitor, table, **changes):
    fields = {name: getattr(table, name) for name in ("name", "pace", "bots", *SPECS)} | changes
    posted = {name: value for name, value in fields.items() if value is not False}
    return visitor.post(f"/tables/{table.slug}/settings/", posted)


@pytest.mark.parametrize(("typed", "name"), [("", "Learner"), (" ", "Learner"), ("Ann", "Ann")])
def test_one_tap_gives_a_stranger_a_table_with_the_lobbys_game(typed, name):
    lobby_table(decks=2)
    table = practise(Visitor(), name=typed)
    options = table.options
    assert (table.host.name, table.decks) == (name, 2)
    assert (options.pace, options.clocks, options.coach) == ("instant", False, True)


def test_there_is_only_ever_one_and_a_closed_one_opens_again():
    ann = guest()
    first, second = all_at_once(lambda: practise(ann), lambda: practise(ann))
    ann.post(f"/tables/{first.slug}/close/")
    assert first == second == practise(ann) == Table.objects.get(is_open=True)


def test_it_is_not_one_of_the_players_private_tables():
    set_room(private_tables_per_player=1)
    ann = guest()
    table = practise(ann)
    assert table.slug not in ann.get("/").text
    assert ann.post("/play/friends/").url.startswith("/tables/")


def test_nobody_else_is_let_in():
    page = guest("Bo").get(practise(guest()).get_absolute_url())
    assert page.status_code == 403
    assert "someone else’s practice table" in page.text


def test_it_takes_any_rules_and_no_clocks_whatever_the_room_allows_its_hosts():
    set_room(private_tables=False, hosts_choose_rules=False)
    ann = guest()
    table = practise(ann)
    assert "clocks" not in ann.get(f"/tables/{table.slug}/settings/").text.lower()
    assert save(ann, table, charlie=5, bots=2, clocks="on").status_code == 302
    table.refresh_from_db()
    assert (table.charlie, table.bots, table.clocks) == (5, 2, False)
    assert "You practise with 1,000 chips" in save(ann, table, min_bet=1001, max_bet=2000).text


def assert_cleared_away(table, runtime):
    runtime.writer.submit(table.pk, commands.Tick()).result(20)
    table.refresh_from_db()
    assert not table.is_open
    assert not SeatApart.objects.exists()
    assert audit_chips().differences == []


def test_it_does_not_keep_an_idle_guest_from_being_pruned(runtime):
    table = practise(guest())
    runtime.writer.submit(table.pk, commands.Sit(table.host_id)).result(20)
    assert prune(timedelta(days=1), timedelta(days=1)).guests == 0
    assert prune(timedelta(0), timedelta(0)).guests == 1
    assert_cleared_away(table, runtime)


def test_a_guest_keeps_it_on_signing_up_and_gets_the_accounts_on_signing_in(runtime):
    accounts_own, ann, bo = practise(member("ann")), guest("Ann"), guest("Bo")
    anns, bos = practise(ann), practise(bo)
    runtime.writer.submit(anns.pk, commands.Sit(anns.host_id)).result(20)
    ann.sign_in("ann")
    bo.sign_up("bo")
    assert (practise(ann), practise(bo)) == (accounts_own, bos)
    assert_cleared_away(anns, runtime)


def test_the_admin_lists_it_only_when_asked():
    table, boss = practise(guest()), admin()

    def listed(**query):
        return table in boss.get("/admin/tables/table/", query).context["cl"].result_list

    assert [listed(), listed(kind="Practice"), listed(q="Ann")] == [False, True, True]
    assert boss.get(f"/admin/tables/table/{table.pk}/change/").status_code == 200
