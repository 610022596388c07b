"""Rounds a minute at each pace, for a player who waits out the server's pauses and never thinks.

Six tables are played at once in one room: each pace, alone and with two bots. A player moves as
soon as the `after` of every event so far has passed. The rate is taken from first bet to last.
"""

import json
import secrets
import time
from typing import Any

from benchmarks.bench import Bench, Figures
from benchmarks.moves import choose
from benchmarks.wire import BrokenRun, Wire, listen

SECONDS, QUICK_SECONDS = 90, 20


class Player:
    def __init__(self, port: int, slug: str, session: str) -> None:
        self.slug = slug
        self.shown_at = 0.0  # when a screen would have shown all that has come
        self._bets_at: list[float] = []
        self._unanswered = False
        self._view: dict[str, Any] = {}
        self._me = 0
        self._wire = Wire(port, f"/ws/tables/{slug}/", session, self._hear)

    @property
    def rounds_a_minute(self) -> float:
        if len(self._bets_at) < 2:
            raise BrokenRun(f"No round was finished at {self.slug}.")
        return 60 * (len(self._bets_at) - 1) / (self._bets_at[-1] - self._bets_at[0])

    def move(self) -> None:
        if self._view and not self._unanswered and (command := self._next_command()):
            if command["type"] == "bet":
                self._bets_at.append(time.monotonic())
            self._unanswered = True
            self._wire.send(json.dumps({**command, "id": secrets.token_hex(6)}).encode())

    def close(self) -> None:
        self._wire.close()

    def _next_command(self) -> dict[str, Any] | None:
        view = self._view
        seat = next((seat for seat in view["seats"] if seat["player"] == self._me), None)
        if seat is None:
            return {"type": "join"}
        if seat["seat"] not in view["awaited"] or len(view["seats"]) <= view["options"]["bots"]:
            return None
        if view["phase"] == "betting":
            return {"type": "bet", "round": view["round"], "amount": 500}
        turn = view["turn"]
        action = (
            choose(seat["hands"][turn["hand"]]["total"], seat["actions"]) if turn else "decline"
        )
        return {"type": "act", "decision": view["decision"], "action": action}

    def _hear(self, text: bytes) -> None:
        message = json.loads(text)
        if message["type"] == "error" and message["code"] != "stale":
            raise BrokenRun(f"The server said {message['message']}")
        if message["type"] in ("ack", "error"):
            self._unanswered = False
        if message["type"] == "snapshot":
            self._me = message["you"]["player"]
        self._view = message.get("view", self._view)
        pauses = sum(event["after"] for event in message.get("events", ()))
        self.shown_at = max(self.shown_at, time.monotonic()) + pauses / 1000


def measure(bench: Bench) -> Figures:
    room = bench.populate(tables=0)
    sessions = json.loads(room.run("benchmarks.pace_tables"))
    with bench.serve(room):
        players = [Player(room.port, *each) for each in sessions.items()]
        try:
            _play(players, until=time.monotonic() + (QUICK_SECONDS if bench.quick else SECONDS))
        finally:
            for player in players:
                player.close()
    return {f"rounds_a_minute_{player.slug}": player.rounds_a_minute for player in players}


def _play(players: list[Player], until: float) -> None:
    while (now := time.monotonic()) < until:
        for player in players:
            if player.shown_at <= now:
                player.move()
        listen(min([until, *(each.shown_at for each in players if each.shown_at > now)]) - now)
