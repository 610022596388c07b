"""One hand, one outage: what its player sees, and what the clock does afterwards."""

import json
import threading

import httpx
import pytest
from django.db import transaction
from msgspec.structs import replace

from tests.faults.faults import disk_full, frozen
from tests.support.pages import Pages
from tests.support.remote.states import change_state, lock_live_row, shorten_countdown
from tests.support.room import Room
from tests.support.services import wait_until


def lock_and_hang(slug):
    """Lock the table on a thread that never lets go, as a frozen process would."""
    locked = threading.Event()

    @transaction.atomic
    def hang():
        lock_live_row(slug)
        locked.set()
        threading.Event().wait()

    threading.Thread(target=hang, daemon=True).start()
    locked.wait()


def expire_lease(slug, player):
    """Expire the lease of the server that this player is connected to."""

    def expire(state):
        expired = {
            server: replace(lease, until=1)
            for server, lease in state.leases.items()
            if player in lease.players
        }
        return replace(state, leases=state.leases | expired, grace_until=0)

    change_state(slug, expire, due_at=1)


@pytest.fixture(scope="module")
def breakable(tmp_path_factory):
    room = Room(tmp_path_factory.mktemp("room"))
    yield room
    room.close()


def holding_twelve(room):
    table = room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "10S 9H 2D 8C  3S")
    ann.bet()
    ann.until(lambda _: ann.seat["actions"])
    return table, ann


def wait_for_pause(socket, paused):
    while socket.receive().get("paused") is not paused:
        pass


def test_a_deadline_that_passes_while_the_room_is_down_waits_for_its_player(breakable):
    table, ann = holding_twelve(breakable)
    breakable.server.kill()
    breakable.call(shorten_countdown, table, milliseconds=0)
    breakable.server.start()

    ann.reconnect()
    ann.until(lambda view: view["clock"]["ends"] - view["clock"]["starts"] == 30_000)
    ann.act("hit")
    assert ann.seat["hands"][0]["cards"] == ["10S", "2D", "3S"]


def test_a_full_disk_pauses_the_table_shows_nothing_and_costs_no_turn(breakable):
    table, ann = holding_twelve(breakable)
    hit = {"type": "act", "id": "hit", "decision": ann.view["decision"], "action": "hit"}
    with disk_full(breakable.server.process.pid):
        breakable.call(shorten_countdown, table, milliseconds=0)
        wait_for_pause(ann, True)
        ann.connection.send(json.dumps(hit))
        assert ann.answer_to("hit")["code"] == "unavailable"
        assert ann.events("acted") == []
        wait_for_pause(breakable.connect(table), True)
    wait_for_pause(ann, False)

    ann.connection.send(json.dumps(hit))
    assert ann.answer_to("hit")["type"] == "ack"
    assert ann.events("clock_extended")
    assert ann.seat["hands"][0]["cards"] == ["10S", "2D", "3S"]


def test_on_a_full_disk_the_health_check_fails_and_a_form_says_why(breakable):
    health, newcomer = f"{breakable.url}/healthz", Pages(breakable.url)
    with disk_full(breakable.server.process.pid):
        answers = [httpx.get(health, timeout=30), newcomer.post("/account/guest/", name="Ann")]
    for answer in answers:
        assert (answer.status_code, "disk is full" in answer.text) == (503, True)
    wait_until(lambda: httpx.get(health, timeout=30).status_code == 200, "the pause to end")


def test_a_frozen_process_cannot_keep_a_table_locked(postgres_room):
    table, ann = holding_twelve(postgres_room)
    postgres_room.call(lock_and_hang, table)
    hit = ann.send("act", decision=ann.view["decision"], action="hit")
    assert ann.answer_to(hit)["type"] == "ack"
    assert any(message.get("paused") for message in ann.messages)


def test_the_players_of_a_silent_process_are_shown_as_away_once_its_lease_expires(postgres_room):
    table = postgres_room.make_table()
    ann = postgres_room.seat(table, "Ann")
    bo = postgres_room.connect(table, postgres_room.make_player("Bo"), server=-1)
    # A process frozen while it reports Bo's arrival would keep the table locked. That is an
    # outage, after which the table waits for everyone. So let the report be saved first.
    bo.until(lambda view: view["watching"] == 1)
    bo.do("sit")
    ann.until(lambda view: len(view["seats"]) == 2)
    with frozen(postgres_room.servers[-1].process.pid):
        postgres_room.call(expire_lease, table, bo.player)
        ann.until(lambda view: [seat["away"] for seat in view["seats"]] == [False, True])


def test_a_player_who_sits_at_two_tables_at_once_gets_one_seat(postgres_room):
    tables = [postgres_room.make_table() for _ in range(2)]
    accounts = [postgres_room.make_player(name) for name in ("Ann", "Bo", "Cy", "Di")]
    here, there = (
        [postgres_room.connect(table, account, server) for account in accounts]
        for server, table in enumerate(tables)
    )
    for _ in range(5):
        # In opposite orders, so that the two processes may each hold a balance the other wants.
        asked = {s: s.send("sit") for pair in zip(here, there[::-1], strict=True) for s in pair}
        codes = {s: s.answer_to(command).get("code", "ack") for s, command in asked.items()}
        for pair in zip(here, there, strict=True):
            assert sorted(codes[socket] for socket in pair) == ["ack", "seated_elsewhere"]
            (seated,) = (socket for socket in pair if socket.seat)
            assert seated.seat["stack"] == 1000_00
            seated.do("leave")
