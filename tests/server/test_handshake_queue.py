"""The order in which a crowd's sockets are let in, and what its pages are told meanwhile."""

import json
from http.client import HTTPResponse
from io import BytesIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet.testing import StringTransport

from casino.server import handshakes
from casino.server.request import use_room_requests
from tables.live.timers.crowding import CROWD


class Door:
    """A queue whose turns come only when the test says so."""

    def __init__(self, monkeypatch):
        self.now, self.let_in, self._turns = 0, [], []
        loop = SimpleNamespace(call_later=lambda _, turn: self._turns.append(turn))
        monkeypatch.setattr(handshakes, "twisted_loop", loop)
        monkeypatch.setattr(handshakes, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(WebRequest, "process", lambda it: self.let_in.append(it.uri.decode()))
        self._factory = HTTPFactory(Mock(handshakes=handshakes.HandshakeQueue()))
        self._factory.timeOut = None
        use_room_requests(self._factory)

    def ask(self, path):
        channel, transport = self._factory.buildProtocol(None), StringTransport()
        channel.makeConnection(transport)
        channel.dataReceived(f"GET {path} HTTP/1.1\r\nHost: room\r\n\r\n".encode())
        return SimpleNamespace(hang_up=channel.connectionLost, heard=transport.value)

    def take_turn(self):
        self._turns.pop()()


@pytest.fixture
def door(monkeypatch):
    return Door(monkeypatch)


@pytest.mark.parametrize(("waited", "order"), [(1, "acd"), (6, "dca")])
def test_sockets_go_in_order_until_the_oldest_may_be_about_to_give_up(door, waited, order):
    sockets = {name: door.ask(f"/ws/{name}") for name in "abcd"}
    sockets["b"].hang_up(ConnectionResetError())
    door.now = waited
    door.take_turn()
    assert door.let_in == [f"/ws/{name}" for name in order]


def test_a_page_that_asks_while_a_crowd_waits_is_answered_at_once(door):
    door.ask("/socket-check")
    for _ in range(CROWD):
        door.ask("/ws/lobby/")
    written = door.ask("/socket-check").heard()
    (reply := HTTPResponse(Mock(makefile=lambda _: BytesIO(written)))).begin()
    assert json.loads(reply.read()) == {"crowded": True}
    door.ask("/socket-check?refused")
    assert door.let_in == ["/socket-check", "/socket-check?refused"]
