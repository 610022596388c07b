"""The hub and the clock, in this process, over the real writer and database."""

import asyncio
import time
from datetime import timedelta

import pytest
from django.db import ProgrammingError

from tables.accounts.models import Player
from tables.engine.table import commands
from tables.engine.table.clocks import OUTAGE_GRACE_MS
from tables.live.broadcast import hub
from tables.live.broadcast.subscribers import Subscriber
from tables.live.models.timestamps import to_datetime, to_ms
from tables.live.store import batch, gate, queries
from tables.live.timers import clock, presence, returning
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


def test_a_frame_between_reading_a_snapshot_and_subscribing_is_not_missed(runtime, table, run):
    ann = table.seat()
    early = runtime.snapshots.find_table(table.slug, None).snapshot

    async def speak():
        runtime.writer.publish_to(runtime.hub.publish)
        return await runtime.writer.ask(table.id, commands.Say(ann, "Hello"))

    version, subscriber = run(speak()), Subscriber(Inbox(), None, "", 0)
    run(runtime.hub.send_snapshot(runtime.hub.subscribe(table.id, subscriber), subscriber, early))
    [snapshot] = subscriber.outbox
    assert (snapshot["version"], snapshot["chat"][0]["text"]) == (version, "Hello")
    assert abs(snapshot["chat"][0]["at"] - snapshot["now"]) < 60_000


def test_those_who_join_together_share_a_snapshot_until_the_table_changes(runtime, table):
    def view_for(player):
        return runtime.snapshots.find_table(table.slug, player).snapshot.view

    ann = table.seat()
    first = view_for(None)
    assert view_for(ann) is first
    table.seat("Bo")
    assert b"Bo" in bytes(view_for(ann))


def test_a_crowd_at_the_gate_lets_other_reads_through_and_skips_those_who_left(runtime, run):
    order = []

    def join(number):
        return runtime.gate.read(lambda: order.append(number), has_left=lambda: number % 2)

    async def crowd_then_clock():
        crowd = asyncio.gather(*map(join, range(1000)), return_exceptions=True)
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        await runtime.reader.read(order.append, "clock")
        await crowd

    run(crowd_then_clock())
    assert 0 < order.index("clock") <= gate.AT_A_TIME
    assert [number for number in order if number != "clock"] == list(range(0, 1000, 2))


@pytest.mark.parametrize(("come_back", "held"), [("seated", True), ("strangers", False)])
def test_a_table_waits_for_its_player_while_a_seated_crowd_is_still_coming_back(
    runtime, table, tick, skip_ahead, monkeypatch, come_back, held
):
    monkeypatch.setattr(returning, "CROWD", 3)
    monkeypatch.setattr(returning, "CHECK_SECONDS", 0)
    monkeypatch.setattr(clock, "OUTAGE_SECONDS", 3600)
    table.deal(table.seat(), "KS 9C QS 9D")
    other = LocalTable(runtime.writer, "other")
    crowd = {"seated": [other.seat(name) for name in "ABC"], "strangers": [None, *range(900, 950)]}
    tick()

    for player in crowd[come_back]:
        runtime.presence.arrive(other.id, player)
    skip_ahead(OUTAGE_GRACE_MS)
    tick()
    assert (table.view.phase == "playing") == held

    for player in crowd[come_back]:  # coming back again counts for nothing
        runtime.presence.arrive(other.id, player)
    skip_ahead(OUTAGE_GRACE_MS)
    tick()
    assert table.view.last.seats[0].net == 10_00


@pytest.mark.parametrize("step_ms", [-3_600_000, 3_600_000], ids=["set back", "woken from sleep"])
def test_when_the_systems_clock_jumps_a_turn_is_given_its_time_and_no_more(
    table, tick, skip_ahead, step_ms
):
    table.deal(table.seat(), "KS 9C QS 9D")
    tick()
    skip_ahead(step_ms)
    tick()
    assert table.view.clock.ends == clock.now_ms() + OUTAGE_GRACE_MS


def test_heartbeats_and_departures_go_on_when_the_systems_clock_is_set_back(
    runtime, table, watch, monkeypatch
):
    ann, inbox = table.seat(), watch()
    runtime.presence.arrive(table.id, ann)
    monkeypatch.setattr(presence, "LINGER_MS", 0)
    monkeypatch.setattr(hub, "HEARTBEAT_MS", 0)
    runtime.presence.depart(table.id, ann)
    an_hour_ago = time.time_ns() - 3600 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: an_hour_ago)
    runtime.hub.send_heartbeats()
    runtime.presence.report()
    assert inbox[-1]["type"] == "heartbeat"
    assert not runtime.presence.is_connected(table.id, ann)


def test_only_a_later_sign_out_closes_a_socket_whatever_the_systems_clock_says(
    runtime, table, run, monkeypatch
):
    ann, before_the_step = table.seat(), to_datetime(hub.now_ms())
    Player.objects.update(sockets_revoked_at=before_the_step)
    after_the_step = before_the_step - timedelta(hours=1)
    monkeypatch.setattr(hub, "now_ms", lambda: to_ms(after_the_step))
    subscriber = Subscriber(Inbox(), ann, "Ann", to_ms(before_the_step))
    runtime.hub.subscribe(table.id, subscriber)
    run(runtime.hub.close_revoked())
    assert subscriber.outbox.closed_with is None
    Player.objects.update(sockets_revoked_at=after_the_step)
    run(runtime.hub.close_revoked())
    assert subscriber.outbox.closed_with == 4401


def test_a_stuck_table_is_shown_as_paused_and_no_other_is(runtime, table, watch):
    table.seat()
    inbox = watch()
    for stuck in ({table.id + 1}, {table.id}, set()):
        runtime.hub.set_stuck(frozenset(stuck))
    assert [message["paused"] for message in inbox[1:]] == [True, False]
