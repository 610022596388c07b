"""Entrants with no browser, who use only the public routes and the ordinary table protocol."""

import contextlib
import threading
import time

import httpx
from websockets.exceptions import WebSocketException

from tests.support.pages import Pages
from tests.support.sockets import Socket

LOST = (OSError, WebSocketException, httpx.TransportError)


def standings(url, path):
    return Pages(url).get(f"{path}standings.json").json()


class Crowd:
    """They play the stages that they are let play, on a thread of their own, and outlast a kill."""

    def __init__(self, room, path, names):
        self.url, self.path = room.url, path
        self.accounts = {}
        self.plays_qualifying = self.plays_final = False
        self._sockets = {}
        self._over = False
        for name in names:
            self.add(room.make_player(name))
        self._thread = threading.Thread(target=self._run)

    def add(self, account):
        assert Pages(self.url, account).post(f"{self.path}join/").status_code == 302
        self.accounts[account["player"]] = account

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._over = True
        self._thread.join()
        for socket in self._sockets.values():
            socket.close()

    def _run(self):
        looked_at = 0
        while not self._over:
            if time.monotonic() - looked_at > 0.5:
                looked_at = time.monotonic()
                with contextlib.suppress(*LOST):
                    self._find_tables()
            for player, socket in list(self._sockets.items()):
                try:
                    self._play(socket)
                except LOST:
                    self._sockets.pop(player).close()
            time.sleep(0.03)

    def _find_tables(self):
        for row in standings(self.url, self.path)["standings"]:
            player, slug = row["player"], row["table"]
            socket = self._sockets.get(player)
            if player in self.accounts and slug and slug != (socket and socket.slug):
                if socket:
                    self._sockets.pop(player).close()
                self._sockets[player] = Socket(self.url, slug, self.accounts[player])
                self._sockets[player].answered = None

    def _play(self, socket):
        with contextlib.suppress(TimeoutError):
            while True:
                socket.receive(0)
        view, seat = socket.view, socket.seat
        may_play = self.plays_final if view["tournament"]["final"] else self.plays_qualifying
        if not (may_play and seat and seat["seat"] in view["awaited"]):
            return
        if socket.answered == (question := (view["phase"], view["round"], view["decision"])):
            return
        socket.answered = question
        if view["phase"] == "betting":
            # Each bets differently, so that few are level.
            chips = min(10 + socket.player * 37 % 190, seat["stack"] // 100)
            socket.send("bet", round=view["round"], amount=chips * 100)
        else:
            action = "decline" if "decline" in seat["actions"] else "stand"
            socket.send("act", decision=view["decision"], action=action)
