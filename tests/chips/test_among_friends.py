"""Balances move only under an admin's rules. A friends' table has chips of its own."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.engine import Action
from tables.engine.chips import STARTING_CHIPS
from tables.engine.table import commands
from tables.models import Career, LedgerEntry, LiveState, Notice, Standing, Table
from tables.players import download, erasing
from tables.players.carrying_over import carry_over
from tables.stats.grading import grade_batch
from tests.support.admin_pages import OpenPage, words_of
from tests.support.in_process import LocalTable
from tests.support.people import guest, lobby_table, member
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def the_chips_add_up():
    yield
    assert not audit_chips().differences


@pytest.fixture
def host():
    return guest("Hana")


@pytest.fixture
def table(runtime, host):
    return LocalTable(runtime.writer, kind="friends", host=host.player, starting_stack=10)


def lose_everything_and_refill(table, player):
    table.do(commands.Sit(player))
    table.deal(player, "KS KC 7S KD")
    table.do(commands.Act(player, table.view.decision, Action.STAND))
    table.do(commands.Refill(player))


def scores(table):
    return {each.name: (each.chips, each.net, each.refills) for each in table.view.players}


def damage_and_mend(table):
    LiveState.objects.filter(pk=table.id).update(state="{", revision=F("revision") + 1)
    assert len(audit_chips().differences) == 1  # that it cannot be read, and no chips astray
    table.do(commands.Recover("A test"))


def save(visitor, slug, **typed):
    page = OpenPage(visitor, f"/tables/{slug}/settings/")
    fields = {**page.fields, "pace": "normal", **typed}
    sent = {name: value for name, value in fields.items() if value is not False}
    response = visitor.post(page.path, sent)
    return response.status_code, words_of(response)


def test_only_the_table_that_play_now_makes_plays_for_balances(host):
    lobby_table("Dear", min_bet=2000, max_bet=5000)
    host.post("/play/friends/")
    host.post("/tables/dear/copy/")
    tables = host.player.hosted_tables
    tables.update(bots=2)
    host.post("/play/")
    made = [(each.mode.chips_apart, each.starting_stack) for each in tables.all()]
    assert made == [(True, 1000), (True, 20_000), (False, None)]


def test_a_host_sets_no_rule_or_limit_where_balances_are_played_for(host):
    party = lobby_table("Party", host=host.player, charlie=5)
    for typed in ({"blackjack_pays": "2:1"}, {"max_bet": 1_000_000}, {"resplit_aces": "on"}):
        status, words = save(host, "party", **typed)
        assert (status, "only an admin can change its rules" in words) == (400, True)
    assert save(host, "party", name="Ours", seat_count=3, bet_seconds=30)[0] == 302
    saved = Table.objects.get(pk=party.pk)
    assert (saved.name, saved.seat_count, saved.bet_seconds) == ("Ours", 3, 30)
    assert (saved.charlie, saved.insurance, saved.blackjack_pays) == (5, True, "3:2")


def test_the_starting_stack_covers_a_bet_and_is_not_lowered_once_play_has_begun(host, table):
    assert "cannot cover a minimum bet of 5" in save(host, "local", starting_stack=4)[1]
    lose_everything_and_refill(table, host.player.pk)
    assert "cannot go below 10" in save(host, "local", starting_stack=9)[1]
    assert save(host, "local", starting_stack="2,500")[0] == 302
    table.do(commands.Tick())
    assert scores(table) == {"Hana": (2500_00, -10_00, 1)}
    assert guest("Bo").get("/tables/local/visitor/").json()["stack"] == 2500_00


def test_a_win_there_reaches_no_balance_record_or_leaderboard(runtime, table):
    ann = table.seat()
    table.deal(ann, "AS 9C KH 7D")
    table.do(commands.Remove(ann))
    wait_until(lambda: grade_batch(runtime.analyses))
    assert bankroll_of(ann).total == STARTING_CHIPS
    assert not Standing.objects.exists()
    assert not Career.objects.filter(rounds__gt=0).exists()
    table.do(commands.Sit(ann))
    assert (table.view.seats[0].stack, Notice.objects.count()) == (25_00, 0)


def test_the_audit_counts_a_stack_whose_player_has_left(table):
    table.do(commands.Leave(table.seat()))
    entries = LedgerEntry.objects.filter(table=table.id)
    entries.update(amount=9_00)
    assert "is 10, but the ledger says 9" in audit_chips().differences[0]
    entries.update(amount=10_00)


@pytest.mark.parametrize("when", ["seated", "in a round", "gone"])
def test_a_guests_stack_and_refills_pass_to_their_account_and_outlast_a_repair(table, when):
    ann, annie = guest("Ann").player, member("Annie").player
    table.do(commands.Leave(table.seat("Bo")))
    lose_everything_and_refill(table, ann.pk)
    if when == "in a round":
        table.deal(ann.pk, "KS 9C QS 9D")
    elif when == "gone":
        table.do(commands.Leave(ann.pk))
    carry_over(table.writer, ann, annie)
    expected = {"Bo": (10_00, 0, 0), annie.name: (10_00, -10_00, 1)}
    assert scores(table) == expected
    damage_and_mend(table)
    assert scores(table) == expected


def test_a_score_stays_without_the_name_of_someone_erased(runtime, table):
    ann = guest("Ann").player
    lose_everything_and_refill(table, ann.pk)
    table.do(commands.Leave(ann.pk))
    ledger = json.loads("".join(download.document_of(ann.pk)))["ledger"]
    assert {"starting stack", "refill"} <= {each["reason"] for each in ledger}
    erasing.erase(runtime.writer, ann)
    assert scores(table) == {"Former player": (10_00, -10_00, 1)}


def upgrade():
    import_module("tables.migrations.0028_own_chips_for_hosts_rules").mark_tables(apps, None)


def test_an_upgrade_leaves_a_private_table_with_a_lobby_tables_rules_alone(host):
    lobby_table("Vegas", decks=2).change(by=None, why="An edit", decks=4)
    for name, decks in [("Copy", 2), ("Changed", 1)]:
        lobby_table(name, host=host.player, decks=decks, seat_count=3)
    upgrade()
    assert Table.objects.get(needs_own_chips=True).name == "Changed"


def test_a_table_with_a_hosts_rules_pays_its_round_and_then_has_its_own_chips(runtime, host):
    table = LocalTable(runtime.writer, host=host.player, blackjack_pays="2:1")
    ann = table.seat()
    table.deal(ann, "KS 9C QS 9D")
    bo = table.seat("Bo")
    table.do(commands.Grant(bo, 50_00, "A gift"))
    upgrade()
    table.do(commands.Tick())
    assert table.view.options.kind == "ordinary"
    table.do(commands.Act(ann, table.view.decision, Action.STAND))
    assert scores(table) == {"Ann": (1000_00, 0, 0), "Bo": (1000_00, 0, 0)}
    assert "Your stack of 1,010 is back in your balance." in Notice.objects.get(player=ann).text

    table.do(commands.Leave(bo))
    table.deal(ann, "AS 9C KH 7D")
    damage_and_mend(table)
    assert scores(table) == {"Ann": (1020_00, 20_00, 0), "Bo": (1000_00, 0, 0)}
    assert [bankroll_of(player).total for player in (ann, bo)] == [1010_00, 1050_00]
    wait_until(lambda: grade_batch(runtime.analyses))
    assert Career.objects.values_list("rounds", "net").get(player=ann) == (1, 10_00)
    rounds = Table.objects.get(pk=table.id).rounds.order_by("number")
    assert [each.chips_apart for each in rounds] == [False, True]
