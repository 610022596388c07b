"""The writer and the database, in this process."""

import time

import pytest
from django.db import connection

from tables.chips.audit import audit_chips
from tables.engine import Action, Refusal
from tables.engine.blackjack.events import RoundEnded
from tables.engine.table import commands
from tables.live.metrics import Metrics
from tables.live.store import sql
from tables.live.store.batch import Batch, Job
from tables.live.store.voiding import void_round
from tables.live.store.writer import Writer
from tables.models import LiveState, LogEntry
from tests.support.in_process import LocalTable

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(runtime):
    return LocalTable(runtime.writer)


def refusal_code(table, command):
    with pytest.raises(Refusal) as refused:
        table.do(command)
    return refused.value.code


def test_a_command_sent_twice_acts_once(table):
    hit = commands.Act(ann := table.seat(), 1, Action.HIT)
    table.deal(ann, "2S 9C 3S 9D 2H 2D")
    assert table.do(hit, "once") == table.do(hit, "once")
    assert table.view.seats[0].hands[0].cards == ("2S", "3S", "2H")


def test_a_second_writer_sees_what_the_first_did(table):
    ann = table.seat()
    Writer(Metrics()).submit(table.id, commands.Leave(ann)).result()
    assert refusal_code(table, commands.Leave(ann)) == "not_seated"


def test_chips_that_leave_one_table_can_sit_at_another_in_the_same_transaction(table, runtime):
    ann, other = table.seat(), LocalTable(runtime.writer, "other")
    jobs = [Job(table.id, commands.Leave(ann), print), Job(other.id, commands.Sit(ann), print)]
    Batch({}).commit(jobs)
    assert (other.view.seats[0].stack, audit_chips().differences) == (1000_00, [])


def test_a_repair_is_saved_like_any_other_step(table):
    version = table.deal(table.seat(), "KS 9C QS 9D")
    LiveState.objects.update(state="{", revision=99)
    void_round(table.writer, table.id, "Misdeal")

    events = LogEntry.objects.get(version=version + 1).decoded_events()
    voids = [event.void for event in events if isinstance(event, RoundEnded)]
    assert (voids, table.view.seats[0].stack) == (["Misdeal"], 1000_00)
    assert (LiveState.objects.get().damaged, audit_chips().differences) == (False, [])


def test_a_sound_table_is_never_rebuilt(table):
    table.deal(table.seat(), "KS 9C QS 9D")
    assert refusal_code(table, commands.Recover("Late")) == "stale"
    assert table.view.seats[0].hands[0].cards == ("KS", "QS")


def test_bad_sql_is_logged_as_a_fault_and_is_no_outage(table, monkeypatch, caplog):
    ann = table.seat()
    monkeypatch.setattr(sql, "LOG", sql.LOG._replace(table="misspelt"))
    assert (refusal_code(table, commands.Leave(ann)), table.writer.failures) == ("internal", 0)
    assert "Traceback" in caplog.text
    assert "misspelt" in caplog.text


def test_a_database_that_will_not_save_is_an_outage_and_changes_nothing(table, monkeypatch, caplog):
    ann, lock = table.seat(), sql.lock_tables

    def read_only(*arguments):
        connection.cursor().execute("PRAGMA query_only = true")
        return lock(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(sql, "lock_tables", read_only)
        assert (refusal_code(table, commands.Leave(ann)), table.writer.failures) == (
            "unavailable",
            1,
        )
    assert "Traceback" not in caplog.text
    table.do(commands.Leave(ann))


def test_a_tables_deadlines_follow_a_system_clock_that_steps_back(table, monkeypatch):
    table.deal(table.seat(), "KS 9C QS 9D")
    before = LiveState.objects.get()
    an_hour_ago = time.time_ns() - 3600 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: an_hour_ago)
    table.do(commands.Tick())

    after = LiveState.objects.get()
    assert after.due_at - an_hour_ago // 10**6 == before.due_at - before.written_at
    assert (after.version, table.view.phase) == (before.version + 1, "playing")
