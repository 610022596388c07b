"""What 193 fans cost the seven finalists of a tournament of 200.

Only seven entrants play in qualifying, so they are the finalists. They play the final with nobody
watching, and then with everyone else there, betting as the backers of `backers.py` do. A wait is
from a finalist's move until its answer.
"""

import json
import time
from functools import partial
from typing import Any

from benchmarks.backers import ACTIONS_PER_SECOND, backers_at
from benchmarks.bench import Bench, Figures
from benchmarks.browser import Browser
from benchmarks.moves import SEATS, choose
from benchmarks.result import Result
from benchmarks.wire import SESSION_COOKIE, BrokenRun, Wire, listen

FANS, SECONDS, WARM_UP_SECONDS = 193, 30, 4
SETTINGS = {"rounds": "1", "final_rounds": "100", "min_bet": "5", "bet_seconds": "20"}


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    with bench.serve(bench.populate(tables=1, backers=FANS)) as room:
        sessions = room.tables[0].sessions
        finalists = Finalists(room.port, _start(room.port, sessions), sessions[:SEATS])
        while not finalists.final:
            finalists.play(1)
        finalists.play(WARM_UP_SECONDS)
        alone, began = finalists.play(SECONDS), time.monotonic()
        with backers_at(room.port, finalists.final, sessions[SEATS:]) as fans:
            arriving = time.monotonic() - began
            assert fans.stdout
            print(SECONDS, file=fans.stdin, flush=True)
            watched = finalists.play(SECONDS)
            _, staked = map(int, fans.stdout.readline().split() or (0, 0))
            if staked != FANS or len(watched.waits) < SECONDS:
                raise BrokenRun(f"The final stalled, or only {staked} fans had a stake.")
    return {
        "p50_of_a_final_alone_ms": alone.p50_ms,
        "p50_with_fans_vs_alone": watched.p50_ms / alone.p50_ms,
        "p99_with_fans_ms": watched.p99_ms,
        "fans_all_staked_s": arriving,
    }


def _start(port: int, sessions: list[str]) -> str:
    """Gives the tournament's path."""
    host, new = Browser(port), "/tournaments/new/"
    path = host.submit(host.get(new), new, host_name="Host", **SETTINGS)
    for session in sessions:
        entrant = Browser(port)
        entrant.cookies[SESSION_COOKIE] = session
        entrant.submit(entrant.get(path), f"{path}join/")
        entrant.hang_up()
    host.submit(host.get(path), f"{path}start/")
    return path


class Finalists:
    """They follow the standings to their tables, and take it in turns to move."""

    def __init__(self, port: int, path: str, sessions: list[str]) -> None:
        self.final = ""
        self._port, self._sessions, self._board = port, sessions, dict[str, Any]()
        self._wires: dict[int, Wire] = {}  # by place in `sessions`
        self._tables: dict[int, str] = {}
        self._views: dict[int, dict[str, Any]] = {}
        self._players: dict[int, int] = {}
        self._sent_at: float | None = None
        self._result = Result()
        Wire(port, f"/ws{path}", "", self._follow)

    def play(self, seconds: float) -> Result:
        self._result, start = Result(), time.monotonic()
        for beat in range(1, round(seconds * ACTIONS_PER_SECOND) + 1):
            if self._sent_at is None:
                self._move()
            while (left := start + beat / ACTIONS_PER_SECOND - time.monotonic()) > 0:
                listen(left)
        return self._result

    def _follow(self, text: bytes) -> None:
        self._board |= json.loads(text).get("parts", {})
        if self._board["about"]["stage"] == "finished":
            raise BrokenRun("The tournament ended too soon.")
        slugs = {table["number"]: table["slug"] for table in self._board["tables"]}
        tables = {row[0]: slugs.get(row[4]) for row in self._board["standings"]}
        ids = {name: player for player, name, _ in self._board["people"]}
        for place, session in enumerate(self._sessions):
            self._players[place] = player = ids[f"Guest {place}"]
            if (slug := tables[player]) and slug != self._tables.get(place):
                if place in self._wires:
                    self._wires[place].close()
                self._tables[place] = slug
                self._views.pop(place, None)
                hear = partial(self._hear, place)
                self._wires[place] = Wire(self._port, f"/ws/tables/{slug}/", session, hear)
        if self._board["about"]["stage"] == "final":
            (self.final,) = slugs.values()

    def _hear(self, place: int, text: bytes) -> None:
        message = json.loads(text)
        self._views[place] = message.get("view") or self._views[place]
        if message["type"] in ("ack", "error") and self._sent_at is not None:
            if message["type"] == "ack":
                self._result.waits.append(time.monotonic() - self._sent_at)
            self._sent_at = None

    def _move(self) -> None:
        for place, view in self._views.items():
            for seat in view["seats"]:
                if seat["player"] == self._players[place] and seat["seat"] in view["awaited"]:
                    move = {"id": str(time.monotonic_ns()), **_move_of(view, seat)}
                    self._sent_at = time.monotonic()
                    self._wires[place].send(json.dumps(move).encode())
                    return


def _move_of(view: dict[str, Any], seat: dict[str, Any]) -> dict[str, Any]:
    if view["phase"] == "betting":
        return {"type": "bet", "round": view["round"], "amount": view["rules"]["min_bet"] * 100}
    action = "decline"
    if view["turn"]:
        action = choose(seat["hands"][view["turn"]["hand"]]["total"], seat["actions"])
    return {"type": "act", "decision": view["decision"], "action": action}
