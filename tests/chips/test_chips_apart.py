"""Practice and tournament tables have chips of their own, which never touch a balance."""

import pytest
from django.db.models import F

from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.engine.chips import STARTING_CHIPS, Account
from tables.engine.table import commands
from tables.engine.table.state import TableKind
from tables.live.models.table import IN_LOBBY, PRIVATE
from tables.models import LedgerEntry, LiveState, SeatApart, Standing, Table
from tables.stats.grading import grade_batch
from tests.support.in_process import LocalTable
from tests.support.people import guest
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
NATURAL = "AS 9C KH 7D"


@pytest.fixture(params=[TableKind.PRACTICE, TableKind.TOURNAMENT])
def kind(request):
    return request.param.value


@pytest.fixture
def ann():
    return guest("Ann").player.pk


@pytest.fixture
def apart(runtime, ann):
    return LocalTable(runtime.writer, "apart", kind=TableKind.PRACTICE.value, host_id=ann)


def test_such_a_table_is_neither_in_the_lobby_nor_a_friends_table(kind):
    table = Table.objects.create(name="Apart", slug="apart", kind=kind)
    assert not table.mode.listed
    assert table not in Table.objects.filter(IN_LOBBY | PRIVATE)


def test_a_win_there_changes_neither_the_balance_nor_the_leaderboard(runtime, apart, ann):
    apart.do(commands.Sit(ann))
    apart.deal(ann, NATURAL)
    assert apart.view.seats[0].stack == STARTING_CHIPS + 15_00
    assert audit_chips().apart[Account.STACK] == STARTING_CHIPS + 15_00
    apart.do(commands.Leave(ann))
    wait_until(lambda: grade_batch(runtime.analyses))

    assert bankroll_of(ann).total == STARTING_CHIPS
    assert not Standing.objects.exists()
    assert not SeatApart.objects.exists()
    assert audit_chips().differences == []


def test_a_seat_there_is_held_beside_an_ordinary_one(runtime, apart, ann):
    ordinary = LocalTable(runtime.writer)
    ordinary.do(commands.Sit(ann))
    apart.do(commands.Sit(ann, move=True))

    assert [len(table.view.seats) for table in (ordinary, apart)] == [1, 1]
    assert bankroll_of(ann).total == STARTING_CHIPS
    assert audit_chips().differences == []


def test_mending_such_a_table_gives_back_only_its_own_chips(runtime, apart, ann):
    LocalTable(runtime.writer).do(commands.Sit(ann))
    apart.do(commands.Sit(ann))
    apart.deal(ann, NATURAL)
    LiveState.objects.filter(pk=apart.id).update(state="{", revision=F("revision") + 1)
    apart.do(commands.Recover("A test"))

    assert apart.view.seats[0].stack == STARTING_CHIPS + 15_00
    assert audit_chips().differences == []


def test_the_audit_finds_a_difference_in_those_chips(apart, ann):
    apart.do(commands.Sit(ann))
    LedgerEntry.objects.filter(table=apart.id).update(amount=F("amount") + 100)
    first, _ = audit_chips().differences
    assert first.startswith("Apart from balances: For player")
    assert first.endswith("is 1,000, but the ledger says 1,001 (-1).")
