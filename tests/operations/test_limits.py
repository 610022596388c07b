"""Every limit in docs/hosts/limits.md that guards a socket or a request."""

import json
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tables.accounts import token_bucket
from tables.engine.refusal import Refusal
from tables.live.sockets import rate_limits
from tests.support.room import Room
from tests.support.services import wait_until
from tests.support.sockets import cookie_header


@pytest.fixture
def room(still_room):
    return still_room


def open_socket(room, path, account=None, address="127.0.0.1", buffer=None, **options):
    """A socket that nothing has been read from yet. Use it in a `with` block."""
    raw = socket.socket()
    if buffer:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    raw.bind((address, 0))
    raw.connect(("127.0.0.1", room.server.port))
    headers = account and cookie_header(account["cookies"])
    options = {"origin": room.url, "max_queue": None, "close_timeout": 0, **options}
    url = room.url.replace("http", "ws") + path
    return connect(url, sock=raw, additional_headers=headers, **options)


def first_message(connection):
    return json.loads(connection.recv(20))


def read_until_closed(connection):
    """Gives the text of the last error, and the close code."""
    last, deadline = "{}", time.monotonic() + 60  # heartbeats would keep it reading for ever
    try:
        while True:
            last = connection.recv(max(deadline - time.monotonic(), 0))
    except ConnectionClosed as closed:
        return json.loads(last).get("message"), closed.rcvd and closed.rcvd.code


def next_error(client):
    while (message := client.receive())["type"] != "error":
        pass
    return message


@pytest.mark.parametrize(
    ("text", "command_id", "cause"),
    [
        (json.dumps({"type": "say", "id": "a", "text": "x" * 5000}), "a", "4096 characters"),
        (json.dumps({"type": "say", "id": "a", "text": "x" * 201}), "a", "1 to 200"),
        ('{"id": "a", "x": ' + "[" * 8 + "]" * 8 + "}", "a", "8 deep"),
        ("[" * 4000, None, "8 deep"),
        ('{"x":' + "[" * 60_000, None, "4096 characters"),
        (b"\x00", None, "not binary"),
    ],
    ids=["long", "long chat", "deep", "very deep", "long and deep", "binary"],
)
def test_an_outsized_message_is_refused_and_the_socket_stays_open(room, text, command_id, cause):
    ann = room.seat(room.make_table())
    ann.connection.send(text)
    error = next_error(ann)
    assert (error["id"], error["code"]) == (command_id, "bad_input")
    assert cause in error["message"]
    assert ann.do("say", text='Brackets in "quotes" are only text: \\"[[[[[[[[[{{{{{')


def test_a_huge_message_closes_the_socket(room):
    with open_socket(room, "/ws/tables/green-room/") as connection:
        first_message(connection)
        connection.send("x" * 65_537)
        assert read_until_closed(connection)[1] in (1009, None)


def test_the_limit_on_size_does_not_bind_the_rooms_own_messages(tmp_path):
    with closing(Room(tmp_path)) as room:
        for _ in range(90):
            room.make_table()
        with open_socket(room, "/ws/lobby/") as lobby:
            sizes = (len(lobby.recv(20)) for _ in range(20))
            assert any(size > 65_536 for size in sizes)


def test_a_burst_is_refused_and_a_flood_is_disconnected_while_the_table_plays_on(room):
    table = room.make_table()
    ann, bo = room.seat(table, "Ann"), room.seat(table, "Bo")

    def burst(size):
        sent, codes = [ann.send("sit_out", on=True) for _ in range(size)], {}
        while len(codes) < size:
            if (message := ann.receive())["type"] in ("ack", "error"):
                codes[message["id"]] = message.get("code")
        return [codes[each] for each in sent]

    room.let_pass(1)  # she has sat down
    assert burst(100) == [None] * 60 + ["too_fast"] * 40
    room.let_pass(1)
    assert burst(31) == [None] * 30 + ["too_fast"]

    with suppress(ConnectionClosed):
        for _ in range(1000):
            ann.send("sit_out", on=True)
    assert read_until_closed(ann.connection) == (
        "Disconnected for flooding. At most 30 messages a second.",
        4429,
    )
    assert bo.bet(10)


def test_long_messages_reach_the_flood_limit_sooner_than_short_ones(room):
    client = room.connect("green-room")
    with suppress(ConnectionClosed):
        for _ in range(40):
            client.connection.send("x" * 60_000)
    assert read_until_closed(client.connection)[1] == 4429


def test_a_flood_of_websocket_pings_is_disconnected(room):
    with open_socket(room, "/ws/tables/green-room/") as connection:
        first_message(connection)
        with suppress(ConnectionClosed):
            for _ in range(1000):
                connection.ping()
        assert read_until_closed(connection)[1] == 4429


def test_a_reader_that_stalls_is_dropped(room):
    table = room.make_table()
    players = [room.seat(table, "猫" * 24) for _ in range(7)]
    ann = players[0]
    stalled = {"buffer": 1024, "max_queue": 1, "ping_interval": None, "compression": None}
    with open_socket(room, f"/ws/tables/{table}/", **stalled):
        ann.until(lambda view: view["watching"] == 1)
        # Enough frames to fill the kernel's buffers, long before a ping would time out.
        for turn in range(600):
            for player, sent in [(p, p.send("sit_out", on=turn % 2 == 0)) for p in players]:
                player.answer_to(sent)
                player.messages.clear()
            if ann.view["watching"] == 0:
                break
            room.let_pass(1)
    assert ann.view["watching"] == 0


def test_chat_is_limited_by_player_not_by_socket(room):
    ann = room.seat(room.make_table())
    tabs = [room.connect(ann.slug, ann.account) for _ in range(8)]
    sent = [tab.send("say", text="hello") for tab in tabs]
    answers = [tab.answer_to(command_id) for tab, command_id in zip(tabs, sent, strict=True)]
    assert [answer.get("code") for answer in answers].count("too_fast") == 3
    assert room.seat(ann.slug, "Bo").do("say", text="hello")


def test_commands_do_not_pile_up_while_the_database_stalls(room):
    ann = room.seat(room.make_table())
    with closing(sqlite3.connect(room.folder / "data/soft17.sqlite3", timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        sent = [ann.send("sit_out", on=number % 2 == 0) for number in range(40)]
        ann.ask("nonsense")  # it is refused at once, so by now the others have been counted
        room.let_pass(2)
        sent += [ann.send("sit_out", on=number % 2 == 0) for number in range(25)]
        error = next_error(ann)
    assert (error["id"], error["code"]) == (sent[64], "unavailable")
    assert ann.answer_to(sent[63])["type"] == "ack"
    assert ann.do("sit_out", on=True)


@pytest.mark.parametrize(
    ("signed_in", "most"), [(True, 20), pytest.param(False, 500, marks=pytest.mark.slow)]
)
def test_sockets_are_limited_by_player_or_else_by_address(room, signed_in, most):
    path, address = f"/ws/tables/{room.make_table()}/", "127.0.0.3"
    account = room.make_player() if signed_in else None

    def is_let_in(account, address):
        with open_socket(room, path, account, address) as connection:
            return first_message(connection)["type"] == "snapshot"

    with ExitStack() as stack:
        tabs = [stack.enter_context(open_socket(room, path, account, address)) for _ in range(most)]
        assert {first_message(tab)["type"] for tab in tabs} == {"snapshot"}
        with open_socket(room, path, account, address) as extra:
            assert read_until_closed(extra) == (
                f"At most {most} connections at once. Close another tab.",
                4429,
            )
        assert is_let_in(room.make_player("Flatmate"), address)
        assert is_let_in(None, "127.0.0.4")
        tabs[0].close()

        def has_a_place():
            room.let_pass(1)
            return is_let_in(account, address)

        wait_until(has_a_place, "the place to be free")


def test_reconnecting_does_not_reset_a_limit_and_is_limited_itself(monkeypatch):
    monkeypatch.setattr(token_bucket, "monotonic", lambda: 0)
    limits = rate_limits.SocketLimits()

    def reconnect(times):
        for number in range(times):
            # Every address in one IPv6 network counts as the same client.
            client = limits.find(None, {"client": (f"2001:db8::{number:x}", 1)})
            client.add_socket()
            client.remove_socket()
            limits.forget_absent()

    reconnect(1000)
    with pytest.raises(Refusal, match="reconnecting too fast"):
        reconnect(1)


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(room, "/ws/tables/green-room/", origin=origin).__enter__()


@pytest.mark.parametrize("path", ["/ws/tables/nowhere/", "/ws/tables/%00/", "/"])
def test_a_socket_to_nowhere_is_told_so(room, path):
    with open_socket(room, path) as connection:
        assert read_until_closed(connection)[1] == 4404


def test_a_command_sent_before_the_snapshot_is_answered_after_it(room):
    with open_socket(room, f"/ws/tables/{room.make_table()}/", room.make_player()) as connection:
        connection.send('{"type": "sit", "id": "eager"}')
        assert first_message(connection)["type"] == "snapshot"
        while (message := first_message(connection))["type"] == "frame":
            pass
    assert (message["type"], message["id"]) == ("ack", "eager")


def test_a_large_body_is_refused_before_it_is_read(room):
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=20) as raw:
        raw.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        assert raw.recv(100).startswith(b"HTTP/1.1 413")
    chunked = httpx.post(room.url, content=(b"x" * 1024 for _ in range(257)), timeout=30)
    assert (chunked.status_code, chunked.text) == (413, "A request is at most 256 KB.\n")
    assert (
        httpx.post(room.url, content=b"x" * 256 * 1024, timeout=30).status_code == 403
    )  # by the CSRF check
