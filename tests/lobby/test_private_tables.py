"""Unlisted copies of lobby tables, and the lobby that does not list them."""

import re

import pytest
from msgspec.structs import replace

from tables.live.models.timestamps import now_ms
from tables.lobby.private_tables import COPIES_PER_HOUR, close_abandoned
from tables.models import LiveState, RoomSettings, Table
from tests.support.people import Visitor, all_at_once, guest, lobby_table

pytestmark = pytest.mark.django_db

COPY = "/tables/downtown/copy/"
HOUR = 3_600_000


@pytest.fixture(autouse=True)
def downtown():
    return lobby_table(decks=2, dealer_rule="H17", max_bet=2000, bots=2)


def copy(visitor):
    return Table.objects.get(slug=visitor.post(COPY).url.split("/")[2])


def test_the_lobby_gives_open_tables_in_plain_words():
    lobby_table("Shut", is_open=False)
    page = Visitor().get("/").text
    for words in ("Dealer hits soft 17", "2 decks", "Bets 5 to 2,000", "7 seats free"):
        assert words in page
    assert 'href="/tables/downtown/"' in page
    assert "Shut" not in page


def test_a_copy_has_the_rules_a_host_no_bots_and_a_long_random_address(downtown):
    ann = guest()
    table = copy(ann)
    among_friends = replace(downtown.rules, max_spots=3, bet_behind=True)
    assert (table.rules, table.host, table.bots) == (among_friends, ann.player, 0)
    assert re.fullmatch("[a-z0-9]{20}", table.slug)
    assert table.slug != copy(ann).slug


def test_a_stranger_gives_a_name_and_arrives_at_one_new_table():
    visitor = Visitor()
    assert "Your name" in visitor.post(COPY, follow=True).text
    arrival = visitor.get(visitor.join(next=COPY).url)
    assert arrival.url == visitor.player.hosted_tables.get().get_absolute_url()
    assert visitor.get(COPY).url == arrival.url  # where a second click on Continue leads
    assert visitor.player.hosted_tables.count() == 1
    assert arrival.cookies["asked_for_copy"]["max-age"] == 15
    assert copy(visitor).get_absolute_url() != arrival.url


@pytest.mark.parametrize("name", ["שרה", "عبد الرحمن"])
def test_a_right_to_left_hosts_table_has_a_name_that_runs_left_to_right(name):
    assert copy(guest(name)).name == f"\N{LEFT-TO-RIGHT MARK}{name}’s table"
    assert copy(guest("李雷")).name == "李雷’s table"


def test_following_a_link_makes_no_table():
    assert "Make my table" in guest().get(COPY).text
    assert Table.objects.count() == 1


def test_a_stranger_is_not_shown_a_private_tables_address():
    ann = guest()
    table = copy(ann)
    assert table.slug in ann.get("/").text
    assert table.slug not in guest("Ann").get("/").text + Visitor().get("/").text
    headers = Visitor().get(table.get_absolute_url()).headers
    assert headers["Referrer-Policy"] == "same-origin"
    assert "noindex" in headers["X-Robots-Tag"]


def test_only_an_open_lobby_table_can_be_copied():
    ann = guest()
    for table in (copy(ann), lobby_table("Shut", is_open=False)):
        assert ann.post(f"/tables/{table.slug}/copy/").status_code == 404


def test_an_admin_can_turn_private_tables_off():
    assert "Play this with friends" in Visitor().get("/").text
    RoomSettings.objects.create(private_tables=False)
    assert "Play this with friends" not in Visitor().get("/").text
    refused = guest().post(COPY)
    assert (refused.status_code, "turned off" in refused.text) == (403, True)


@pytest.mark.django_db(transaction=True)
def test_the_limit_holds_in_a_race_and_closing_a_table_makes_room():
    ann = guest()
    tabs = [Visitor() for _ in range(6)]
    for tab in tabs:
        tab.cookies = ann.cookies
    answers = all_at_once(*(lambda tab=tab: tab.post(COPY) for tab in tabs))
    assert sorted(answer.status_code for answer in answers) == [302] * 3 + [403] * 3
    assert "3 private tables open at once" in ann.post(COPY).text
    ann.post(f"/tables/{ann.player.hosted_tables.first().slug}/close/")
    assert ann.post(COPY).status_code == 302


def test_closing_and_copying_cannot_make_tables_without_end():
    ann = guest()
    for _ in range(COPIES_PER_HOUR):
        ann.post(f"/tables/{copy(ann).slug}/close/")
    assert "30 private tables an hour" in ann.post(COPY).text


def test_the_host_sets_clocks_and_bots_and_is_named_in_the_history():
    ann = guest()
    table = copy(ann)
    for fields, wanted in [({"bots": 3}, (False, 3)), ({"clocks": "on", "bots": 0}, (True, 0))]:
        assert ann.post(f"/tables/{table.slug}/host/", fields).status_code == 204
        table.refresh_from_db()
        assert (table.clocks, table.bots) == wanted
    assert table.history.latest().history_user == ann.player


@pytest.mark.parametrize("fields", [{"bots": 7}, {"bots": -1}, {"bots": "²"}, {"clocks": "off"}])
def test_a_bad_host_setting_is_named_and_changes_nothing(fields):
    ann = guest()
    table = copy(ann)
    refused = ann.post(f"/tables/{table.slug}/host/", fields)
    assert (refused.status_code, refused.text.split()[0]) == (400, *fields)
    assert table.history.count() == 1


@pytest.mark.parametrize("route", ["host", "close"])
def test_nobody_else_has_a_hosts_powers(downtown, route):
    for table in (copy(guest()), downtown):
        for visitor in (Visitor(), guest("Ann")):
            assert visitor.post(f"/tables/{table.slug}/{route}/").status_code == 403
        assert table.history.count() == 1


def test_only_private_tables_deserted_for_a_day_close_by_themselves(downtown):
    ann = guest()
    abandoned, quiet, in_use = copy(ann), copy(ann), copy(ann)
    LiveState.objects.update(due_at=None, written_at=now_ms() - 25 * HOUR)
    LiveState.objects.filter(table=quiet).update(written_at=now_ms() - 23 * HOUR)
    LiveState.objects.filter(table=in_use).update(due_at=now_ms())
    close_abandoned()
    assert list(Table.objects.filter(is_open=False)) == [abandoned]
    assert abandoned.history.latest().history_change_reason == "Abandoned"
