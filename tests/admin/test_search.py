"""Finding rounds, players, tables and chat, and finding those from before an upgrade."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.utils.formats import date_format

from tables.accounts.models import Player
from tables.engine import Action
from tables.engine.table import commands
from tables.models import Round, RoundSeat, Table
from tables.players.roles import owner_id
from tests.support.pages import Pages, admin_account
from tests.support.room import ROOT

in_this_process = pytest.mark.django_db(transaction=True)


def play(table, player):
    table.deal(player, "KS 9C QS 9D")
    table.do(commands.Act(player, table.view.decision, Action.STAND))


def found(boss, page, search):
    return list(boss.get(f"/admin/{page}/", {"q": search}).context["cl"].result_list)


def rounds(boss, search):
    return [round_.number for round_ in found(boss, "tables/round", search)]


@in_this_process
def test_rounds_are_found_by_number_and_by_the_name_they_were_played_under(boss, table):
    play(table, player := table.seat('Max "Zoë"'))
    boss.post(f"/admin/accounts/player/{player}/change/", {"name": "Ann"})
    play(table, player)
    searches = {"ZOË": [1], "max": [1], "ann": [2, 1], "2": [2], "Round 1 local": [1], "9" * 30: []}
    assert {search: rounds(boss, search) for search in searches} == searches


@in_this_process
def test_rounds_are_found_by_the_date_as_the_list_prints_it(boss, table):
    play(table, table.seat())
    for month, hour, minute in [(3, 0, 0), (5, 12, 0), (9, 20, 5), (12, 0, 30), (1, 9, 0)]:
        moment = datetime(2026, month, 4, hour, minute, 20, tzinfo=UTC)
        Round.objects.update(ended_at=moment)
        printed = date_format(moment, "DATETIME_FORMAT")
        assert printed in boss.get("/admin/tables/round/").text
        for search in (printed, f'ann "{printed.upper()}"', date_format(moment)):
            assert rounds(boss, search) == [1], search
    for search in ("Jan. 4, 2026, 9 p.m.", "Jan. 5, 2026", "Feb. 31, 2026"):
        assert rounds(boss, search) == []


@in_this_process
def test_every_search_ignores_letter_case(boss, table):
    table.do(commands.Say(table.seat("Zoë"), "Ça va? (oui)"))
    Table.objects.update(name="Élysée")
    for page, search in [
        ("accounts/player", "ZOË"),
        ("accounts/player", "ZOE\N{COMBINING DIAERESIS}"),
        ("tables/table", "éLYSÉE"),
        ("tables/ledgerentry", "ZOË ÉLYSÉE"),
        ("tables/chatmessage", '"çA VA? ("'),
    ]:
        assert len(found(boss, page, search)) == 1, search


def rename(player, name):
    Player.objects.filter(pk=player).update(name=name)


def test_a_former_name_is_found_in_any_case_in_either_database(any_room):
    zoe = any_room.seat(slug := any_room.make_table(), "Zoë")
    any_room.stack_shoe(slug, "KS 9C QS 9D")
    zoe.bet(10)
    zoe.act("stand")
    any_room.call(rename, zoe.player, "Ann")
    page = Pages(any_room.url, admin_account(any_room)).get("/admin/tables/round/", q="ZOË")
    assert f"/tables/{slug}/rounds/1/" in page.text


def rename_a_player_of_round_1():
    player = RoundSeat.objects.filter(round__number=1).first().player
    rename(player.pk, "Someone else")
    return player.name


@pytest.mark.slow
def test_an_upgraded_room_knows_its_old_names_and_its_first_admin(make_room, tmp_path):
    with closing(sqlite3.connect(tmp_path / "soft17.sqlite3")) as database:
        database.executescript((ROOT / "tests/data/stored/format-1.sql").read_text())
        helper, owner = database.execute("SELECT min(id), max(id) FROM accounts_player").fetchone()
        database.executescript(f"""
            UPDATE accounts_player SET is_superuser = 1 WHERE id IN ({helper}, {owner});
            INSERT INTO django_admin_log (user_id, object_id, object_repr, action_flag,
                action_time, change_message, content_type_id)
            SELECT {owner}, {helper}, '', 2, '2026-01-01',
                '[{{"changed": {{"fields": ["Admin"]}}}}]', id
            FROM django_content_type WHERE model = 'player';
        """)
    room = make_room(SOFT17_DATA_DIR=str(tmp_path))
    assert room.call(first_admin) == owner != helper
    name = room.call(rename_a_player_of_round_1)
    page = Pages(room.url, admin_account(room)).get("/admin/tables/round/", q=name)
    assert "/tables/stored/rounds/1/" in page.text


def first_admin():
    return owner_id()
