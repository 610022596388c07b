"""What the room's server adds to Daphne's WebSocket."""

import json
import os
import random
import select
import socket
import sys
import time
from contextlib import suppress
from http.client import HTTPResponse

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Opcode
from websockets.sync.client import connect

from benchmarks.server import Server
from benchmarks.wire import Wire, listen
from tests.support.migrated import copy_migrated_database
from tests.support.services import wait_until
from tests.support.sockets import Socket
from tests.support.still_room import StillRoom

HANDSHAKE = (
    "GET /ws/tables/green-room/ HTTP/1.1\r\nHost: room\r\nOrigin: {origin}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: {version}\r\n"
    "Sec-WebSocket-Key: c29mdDE3LWJlbmNobWFyaw==\r\n\r\n"
)
# The first two bytes of a ping from Autobahn: a final frame, with twelve bytes to echo.
PING = bytes([0x80 | Opcode.PING, 12])


class StillPingsRoom(StillRoom):
    main = "tests.server.still_pings:main"


def silent_socket(port, origin="http://room", version=13):
    """It sends a handshake and then nothing, not even a pong."""
    silent = socket.create_connection(("127.0.0.1", port), timeout=30)
    silent.sendall(HANDSHAKE.format(origin=origin, version=version).encode())
    return silent


def hear(client, until=None):
    """What arrives until these bytes have come, or else until the socket is dropped."""
    heard, deadline = b"", time.monotonic() + 30  # heartbeats renew the time-out of each read
    with suppress(ConnectionResetError):
        while not (until and until in heard) and (more := client.recv(65536)):
            heard += more
            assert time.monotonic() < deadline, f"no {until or 'hang-up'} came"
    return heard


def heard_until_dropped(port, **handshake):
    with silent_socket(port, **handshake) as silent:
        return hear(silent)


def read_until_closed(client):
    client.until(lambda _: False)


def test_a_socket_that_ignores_pings_is_dropped_and_one_that_answers_stays(make_room):
    room = make_room(StillPingsRoom)
    awake = room.connect("green-room")
    with silent_socket(room.server.port) as silent:
        assert hear(silent, until=b"snapshot").startswith(b"HTTP/1.1 101")
        room.let_pass(30)
        assert PING in hear(silent, until=PING)
        # The room has pinged `awake` too. Two round trips make sure that it has read the pong.
        # They are pings, because the room would take a message as a sign of life in itself.
        for _ in range(2):
            assert awake.connection.ping().wait(30)
        room.let_pass(20)
        hear(silent)
    assert awake.ask("sit")["code"] == "not_signed_in"


def test_a_bad_handshake_is_refused_without_a_traceback(room):
    port = room.server.port
    assert heard_until_dropped(port, version=99).startswith(b"HTTP/1.1 400")
    assert heard_until_dropped(port, origin="http://elsewhere").startswith(b"HTTP/1.1 403")
    room.connect("green-room")  # the server has now dealt with both, and the fixture reads its log


@pytest.mark.parametrize("way", ["in pieces", "after a page", "with an accent"])
def test_a_handshake_that_is_not_plain_still_opens_a_socket(room, way):
    request = HANDSHAKE.format(origin="http://room", version=13).encode()
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=30) as client:
        if way == "in pieces":
            client.sendall(request[:40])
            room.connect("green-room")  # the server has now read that piece
            request = request[40:]
        elif way == "after a page":
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: room\r\n\r\n")
            (page := HTTPResponse(client)).begin()
            assert page.read().strip() == b"ok"
        else:
            request = request.replace(b"Origin", "Cookie: drink=thé\r\nOrigin".encode())
        client.sendall(request)
        assert client.recv(65536).startswith(b"HTTP/1.1 101")


def test_a_body_that_looks_like_a_handshake_is_only_a_body(room):
    body = HANDSHAKE.format(origin="http://room", version=13).encode()
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=30) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: room\r\nContent-Length: %d\r\n\r\n" % len(body))
        room.connect("green-room")  # the server has now read the head
        client.sendall(body)
        assert client.recv(65536).startswith(b"HTTP/1.1 4")


@pytest.mark.parametrize(
    ("first_byte", "length", "payload", "code"),
    [
        (0x81, b"\x81", b"\xff", 1007),
        (0xC1, b"\x81", b"\xff", 1007),
        (0x83, b"\x80", b"", 1002),
        (0x81, b"\xff" + (2**30).to_bytes(8), b"x", 1009),
    ],
    ids=["not UTF-8", "does not inflate", "unknown opcode", "too long, and never finished"],
)
def test_a_bad_frame_is_answered_with_a_close_frame(room, first_byte, length, payload, code):
    client, no_mask = room.connect("green-room"), bytes(4)
    client.connection.socket.sendall(bytes([first_byte]) + length + no_mask + payload)
    with pytest.raises(ConnectionClosed) as closed:
        read_until_closed(client)
    assert closed.value.rcvd.code == code
    room.connect("green-room")  # the fixture then reads the log for a traceback


def test_a_message_is_limited_by_its_inflated_size(room):
    client = room.connect("green-room")
    assert client.connection.protocol.extensions
    client.connection.send("x" * 60_000)
    assert client.answer_to(None)["code"] == "bad_input"
    client.connection.send("x" * 10_000_000)
    with pytest.raises(ConnectionClosed) as closed:
        client.answer_to(None)
    assert closed.value.rcvd.code == 1009


def test_commands_of_every_length_are_read_whole_and_in_pieces(room):
    table, letters = room.make_table(), random.Random(17)
    url = f"{room.url.replace('http', 'ws')}/ws/tables/{table}/"
    for compression in ("deflate", None):
        with connect(url, origin=room.url, proxy=None, compression=compression) as client:
            for length in range(92, 104):  # either side of the longest short frame
                name = letters.randbytes(4).hex()
                command = json.dumps({"type": "here", "id": name}) + " " * (length - 4)
                client.send(command)
                client.send([command[:9], command[9:]])
                answers = (json.loads(text) for text in client)
                errors = (answer for answer in answers if answer["type"] == "error")
                assert [next(errors)["id"], next(errors)["id"]] == [name, name]


def test_sockets_that_join_at_different_times_inflate_the_same_frames_from_few_bytes(room):
    table = room.make_table()
    ann = room.seat(table)
    heard, wires = {}, {}
    for name, query in (("early", ""), ("late", ""), ("plain", "?plain")):
        heard[name] = []
        wires[name] = Wire(room.server.port, f"/ws/tables/{table}/{query}", "", heard[name].append)
        wait_until(lambda name=name: listen(0.01) or heard[name], "a snapshot")
        ann.do("sit_out", on=name != "late")
        wires[name].send(b'{"type":"ping"}')  # its answer is not compressed
    ann.until(lambda view: view["watching"] == 3)

    def say(text):
        ann.do("say", text=text)
        for messages in heard.values():
            wait_until(lambda m=messages: listen(0.01) or text.encode() in b"".join(m), "the line")
        return {name: wire.bytes_received for name, wire in wires.items()}

    before, after = say("One"), say("Two")
    for wire in wires.values():
        wire.close()
    lines = {message for messages in heard.values() for message in messages if b"Two" in message}
    assert len(lines) == 1
    cost = {name: after[name] - before[name] for name in wires}
    assert max(cost["early"], cost["late"]) < 300 < 1500 < cost["plain"]


@pytest.mark.parametrize(
    "offer", [{"server_no_context_takeover": True}, {"server_max_window_bits": 10}]
)
def test_a_client_that_will_not_keep_the_last_frame_is_sent_plain_ones(room, offer):
    url = f"{room.url.replace('http', 'ws')}/ws/tables/green-room/"
    offers = [ClientPerMessageDeflateFactory(**offer)]
    with connect(url, origin=room.url, proxy=None, compression=None, extensions=offers) as client:
        assert json.loads(client.recv(20))["type"] == "snapshot"
        assert not client.protocol.extensions


@pytest.mark.parametrize(
    ("offers", "accepted"),
    [
        ("permessage-deflate; server_max_window_bits=8", False),
        ("permessage-deflate; unheard_of", False),
        ("permessage-bzip2; unheard_of", False),
        ("permessage-deflate; unheard_of, permessage-deflate", True),
    ],
)
def test_an_offer_that_cannot_be_used_is_declined_and_the_socket_opens(room, offers, accepted):
    origin = f"http://room\r\nSec-WebSocket-Extensions: {offers}"
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=30) as client:
        client.sendall(HANDSHAKE.format(origin=origin, version=13).encode())
        (reply := HTTPResponse(client)).begin()
    assert (reply.status, "Sec-WebSocket-Extensions" in reply.headers) == (101, accepted)


@pytest.mark.slow
def test_a_stall_during_a_handshake_leaves_no_ghost(tmp_path):
    copy_migrated_database(tmp_path / "data")
    env = {**os.environ, "SOFT17_DATA_DIR": str(tmp_path / "data")}
    server = Server(env | {"DJANGO_SETTINGS_MODULE": "casino.settings"}, tables=[])
    with server.running(sys.executable, "-m", "tests.server.stalling", "serve", "--port"):
        url = f"http://127.0.0.1:{server.port}"
        watcher = Socket(url, "green-room")
        address = f"{url.replace('http', 'ws')}/ws/tables/green-room/?stall"
        with connect(address, origin=url, proxy=None, open_timeout=30):
            watcher.until(lambda view: view["watching"] == 2)
        watcher.until(lambda view: view["watching"] == 1)
        watcher.close()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_running_out_of_file_descriptors_is_logged_once_and_passes(make_room):
    # A room opens and closes files as it starts, which would upset the count. Its first backup
    # takes longest, and seating bots comes last.
    room = make_room(SOFT17_DAILY_BACKUPS="0")
    first = room.connect(room.make_table(bots=1))
    first.until(lambda view: view["seats"])
    process = psutil.Process(room.server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 10, limits[1]))
    crowd = [socket.create_connection(("127.0.0.1", room.server.port), 30) for _ in range(40)]
    turned_away, _, _ = select.select(crowd, [], [], 30)
    assert turned_away[0].recv(1) == b""
    process.rlimit(psutil.RLIMIT_NOFILE, limits)
    for connection in crowd:
        connection.close()
    wait_until(lambda: "ulimit -n" in room.server.output, "the warning")
    # Twisted hangs up on everyone who is waiting in one go. A pong shows that it has finished.
    assert first.connection.ping().wait(10)
    room.connect("green-room")
    assert room.server.output.count("run out of file descriptors") == 1
