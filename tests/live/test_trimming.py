"""What the room deletes by itself."""

import asyncio
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from tables.engine.table import commands
from tables.live.store import trimming
from tables.live.store.voiding import void_round
from tables.models import LiveState, LogEntry
from tests.support.in_process import LocalTable

pytestmark = pytest.mark.django_db(transaction=True)

HOUR_MS = 3_600_000


@pytest.fixture
def table(runtime, monkeypatch):
    monkeypatch.setattr(trimming, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(trimming, "REST_SECONDS", 0)
    return LocalTable(runtime.writer)


def trim_after(hours):
    LogEntry.objects.update(at=F("at") - hours * HOUR_MS)
    asyncio.run(trimming.keep_trimmed())


def test_a_commands_id_is_remembered_for_a_day(table):
    ann = table.seat()
    versions = [table.do(commands.Say(ann, "Hello"), f"id-{n}") for n in range(5)]
    trim_after(hours=23)
    assert table.do(commands.Say(ann, "Hello"), "id-0") == versions[0]

    latest = table.do(commands.Say(ann, "Still here"))
    trim_after(hours=2)
    assert [entry.version for entry in LogEntry.objects.all()] == [latest]


def test_entries_from_a_clock_that_was_years_ahead_do_not_stop_the_trimming(table):
    ann = table.seat()
    table.do(commands.Say(ann, "Hello"))
    LogEntry.objects.update(at=F("at") + 20_000 * HOUR_MS)
    table.do(commands.Say(ann, "Hello again"))
    trim_after(hours=25)
    assert not LogEntry.objects.exists()


def test_expired_sessions_go_and_the_others_stay(table):
    for key, days in enumerate([-1, -2, -3, 1]):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    trim_after(hours=0)
    assert [session.pk for session in Session.objects.all()] == ["3"]


def test_a_running_room_trims_without_being_asked(table, runtime):
    table.do(commands.Say(table.seat(), "Hello"))
    LogEntry.objects.update(at=F("at") - 25 * HOUR_MS)
    old = LogEntry.objects.filter(pk__lte=LogEntry.objects.latest("pk").pk)
    Session.objects.create(pk="old", expire_date=timezone.now() - timedelta(days=1))

    async def run_until_trimmed():
        runtime.start()
        while await old.aexists() or await Session.objects.aexists():
            await asyncio.sleep(0.02)

    asyncio.run(asyncio.wait_for(run_until_trimmed(), 30))


def test_a_table_mended_without_its_log_never_reuses_a_rounds_number(table):
    table.deal(table.seat(), "KS 9C QS 9D")
    for next_round in (2, 3):
        LiveState.objects.update(state="{", revision=F("revision") + 1)
        void_round(table.writer, table.id, "Misdeal")
        assert table.view.round == next_round
        trim_after(hours=25)
