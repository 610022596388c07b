"""The hub and the clock, in this process, over the real writer and database."""

import asyncio

import pytest
from django.db import ProgrammingError

from tables.engine.table import commands
from tables.engine.table.clocks import OUTAGE_GRACE_MS
from tables.live.broadcast.subscribers import Subscriber
from tables.live.store import batch, queries
from tables.live.timers import clock
from tables.models import LiveState
from tests.support.in_process import Inbox, LocalTable

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(runtime):
    return LocalTable(runtime.writer)


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, 20))


@pytest.fixture
def watch(runtime, table, run):
    def watch():
        subscriber = Subscriber(Inbox(), None, "", 0)
        run(runtime.hub.send_snapshot(runtime.hub.subscribe(table.id, subscriber), subscriber))
        return subscriber.outbox

    return watch


@pytest.fixture
def tick(runtime, run):
    def tick():
        run(runtime.clock.tick())
        run(runtime.clock.wait_for_tables())

    return tick


@pytest.fixture
def skip_ahead(monkeypatch):
    def skip_ahead(milliseconds):
        then = clock.now_ms() + milliseconds
        for module in (batch, clock):
            monkeypatch.setattr(module, "now_ms", lambda: then)

    return skip_ahead


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_every_subscriber_has_the_frame_by_the_time_the_command_is_answered(
    runtime, table, watch, run
):
    ann, inboxes = table.seat(), [watch(), watch()]

    async def speak():
        runtime.writer.publish_to(runtime.hub.publish)
        return await runtime.writer.ask(table.id, commands.Say(ann, "Hello"))

    version = run(speak())
    assert inboxes[0][1:] == inboxes[1][1:]
    assert [(m["type"], m["version"]) for m in inboxes[0]] == [
        ("snapshot", version - 1),
        ("frame", version),
    ]


def test_frames_that_never_reached_the_hub_are_read_from_the_database(runtime, table, watch, run):
    ann, inbox = table.seat(), watch()
    for text in ("One", "Two"):
        table.do(commands.Say(ann, text))
    run(runtime.hub.check_versions())
    run(until(lambda: len(inbox) == 2))
    assert inbox[1]["since"] == inbox[0]["version"]
    assert [event["text"] for event in inbox[1]["events"]] == ["One", "Two"]


def test_a_damaged_tables_sockets_are_told_and_closed(runtime, table, watch, run):
    table.seat()
    inbox = watch()
    LiveState.objects.update(damaged=True)
    run(runtime.hub.check_versions())
    assert (inbox[-1]["code"], inbox.closed_with) == ("table_damaged", 4503)


def test_a_clock_that_has_just_started_gives_time_and_then_fires(
    table, tick, skip_ahead, monkeypatch
):
    table.deal(table.seat(), "KS 9C QS 9D")
    skip_ahead(3_600_000)
    tick()
    assert table.view.clock.ends == clock.now_ms() + OUTAGE_GRACE_MS

    monkeypatch.setattr(clock, "OUTAGE_SECONDS", 3600)  # so that skipping ahead is no outage
    skip_ahead(OUTAGE_GRACE_MS - 1)
    tick()
    assert table.view.phase == "playing"
    skip_ahead(1)
    tick()
    assert table.view.last.seats[0].net == 10_00


def test_a_fault_in_the_clocks_query_is_raised_and_does_not_pause_play(runtime, tick, monkeypatch):
    def misspelt():
        raise ProgrammingError("no such column")

    monkeypatch.setattr(queries, "tables_in_use", misspelt)
    with pytest.raises(ProgrammingError):
        tick()
    assert not runtime.hub.paused
