"""The order in which a crowd's sockets are let in, and what its pages are told meanwhile."""

import json
from types import SimpleNamespace

import pytest
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPFactory

from casino.server import handshakes
from tables.live.timers.crowding import CROWD


class Door:
    """A queue whose turns come only when the test says so."""

    def __init__(self, monkeypatch):
        self.now, self.let_in, self._turns = 0, [], []
        loop = SimpleNamespace(call_later=lambda _, turn: self._turns.append(turn))
        monkeypatch.setattr(handshakes, "twisted_loop", loop)
        monkeypatch.setattr(handshakes, "time", SimpleNamespace(monotonic=lambda: self.now))
        self._factory, queue = HTTPFactory(timeout=None), handshakes.HandshakeQueue()
        queue.read_request = lambda _, request: self.let_in.append(request.split()[1].decode())
        queue.watch(self._factory)

    def ask(self, path):
        channel, transport = self._factory.buildProtocol(None), StringTransport()
        channel.makeConnection(transport)
        channel.dataReceived(f"GET {path} HTTP/1.1\r\n".encode())
        return transport

    def take_turn(self):
        self._turns.pop()()


@pytest.fixture
def door(monkeypatch):
    return Door(monkeypatch)


@pytest.mark.parametrize(("waited", "order"), [(1, "acd"), (6, "dca")])
def test_sockets_go_in_order_until_the_oldest_may_be_about_to_give_up(door, waited, order):
    sockets = {name: door.ask(f"/ws/{name}") for name in "abcd"}
    sockets["b"].connected = False
    door.now = waited
    door.take_turn()
    assert door.let_in == [f"/ws/{name}" for name in order]


def test_a_page_that_asks_while_a_crowd_waits_is_answered_at_once(door):
    assert door.ask("/socket-check").value() == b""
    for _ in range(CROWD):
        door.ask("/ws/lobby/")
    head, body = door.ask("/socket-check").value().split(b"\r\n\r\n")
    assert json.loads(body) == {"crowded": True}
    assert f"Content-Length: {len(body)}".encode() in head
    assert door.ask("/socket-check?refused").value() == b""
