"""A party at a tournament: a host, a big screen, and phones that do what the pages do.

All are at one address. Each phone has an empty cache, and loads every page with all that it
refers to. It makes its first bet at once, and then takes three seconds over each move.
"""

import json
import random
import sched
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from benchmarks.browser import Browser
from benchmarks.moves import choose
from benchmarks.wire import SESSION_COOKIE, BrokenRun, Wire, listen

MOVE_SECONDS = 3
PAGES_AT_ONCE = 20
# As in static/tournaments/page.js and feed.js.
BETWEEN_OPENINGS_SECONDS, SPREAD_SECONDS = 0.1, 0.025
# Every phone at a table, or on the tournament's socket, is sent the same text.
_decode = lru_cache(maxsize=200)(json.loads)


class Party:
    def __init__(self, port: int) -> None:
        self.port, self.timers = port, sched.scheduler(time.monotonic)
        self.is_ending = False
        self.phones: list[Phone] = []
        self.board: dict[str, Any] = {}  # as the big screen has it
        self.settled_at: dict[tuple[str, int], float] = {}  # by table and round
        self.shown_at: dict[tuple[str, int], float] = {}
        self._pages = ThreadPoolExecutor(PAGES_AT_ONCE)
        self._host = host = Browser(port)
        form = host.visit("/tournaments/new/")
        self.path = host.submit(form, "/tournaments/new/", host_name="Host")
        host.hang_up()  # or the room would, while the party gathers
        Browser(port).visit(f"{self.path}screen/")
        Wire(port, f"/ws{self.path}", "", self._show)

    def gather(self, count: int, seconds: float) -> None:
        for number in range(count):
            self.timers.enter(seconds * number / count, 0, Phone, (self, number))
        self.wait(lambda: len(self.phones) == count, seconds + 30)

    def start(self) -> float:
        """Gives the seconds from pressing Start until the last phone holds cards."""
        page, began = self._host.get(self.path), time.monotonic()
        self.load(lambda: self._host.submit(page, f"{self.path}start/"), lambda: None)
        self.wait(lambda: all(phone.dealt_at for phone in self.phones), 60)
        return max(phone.dealt_at for phone in self.phones) - began

    def play_again(self) -> float:
        """Ends it, and gives the seconds from Play again until every phone shows itself entered."""
        page, self.is_ending = self._host.get(self.path), True
        self.load(lambda: self._host.submit(page, f"{self.path}end/"), lambda: None)
        self.wait(lambda: all(phone.shows_result for phone in self.phones), 120)
        rested_at = time.monotonic() + 2
        self.wait(lambda: time.monotonic() > rested_at, 3)
        began = time.monotonic()
        self.load(lambda: self._host.submit(page, f"{self.path}again/"), lambda: None)
        self.wait(lambda: all(phone.entered_again_at for phone in self.phones), 60)
        return max(phone.entered_again_at for phone in self.phones) - began

    def wait(self, condition: Callable[[], bool], seconds: float) -> None:
        end = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > end:
                raise BrokenRun(f"A tournament's party waited {seconds:.0f} seconds in vain.")
            self.timers.run(blocking=False)
            listen(0.01)

    def load(self, pages: Callable[[], object], then: Callable[[], object]) -> None:
        """Pages load on other threads, and sockets stay on this one."""
        loading = self._pages.submit(pages)

        def go_on() -> None:
            loading.result()
            then()

        loading.add_done_callback(lambda _: self.timers.enter(0, 0, go_on))

    def _show(self, text: bytes) -> None:
        self.board |= _decode(text).get("parts", {})
        for table in self.board["tables"]:
            self.shown_at.setdefault((table["slug"], table["played"]), time.monotonic())


class Phone:
    def __init__(self, party: Party, number: int) -> None:
        self.dealt_at = self.entered_again_at = 0.0
        self.shows_result = False
        self._party, self._name, self._browser = party, f"Guest {number}", Browser(party.port)
        self._random = random.Random(number)
        self._board: dict[str, Any] = {}
        self._sockets: list[Wire] = []
        self._table = ""
        self._player = 0
        self._asked: tuple[int, int] | None = None
        party.load(self._join, self._wait_to_start)

    def _join(self) -> None:
        path = self._party.path
        self._browser.submit(self._browser.visit(path), f"{path}join/", name=self._name)
        self._browser.visit(path)
        self._browser.visit(f"{path}table/")
        self._browser.hang_up()

    def _wait_to_start(self) -> None:
        self._open(f"/ws{self._party.path}", self._follow)
        self._party.phones.append(self)

    def _open(self, path: str, hear: Callable[[bytes], None]) -> None:
        session = self._browser.cookies[SESSION_COOKIE].value
        self._sockets.append(Wire(self._party.port, path, session, hear))

    def _follow(self, text: bytes) -> None:
        self._board |= _decode(text).get("parts", {})
        stage, tables = self._board["about"]["stage"], self._board["tables"]
        if stage == "waiting" and len(self._sockets) == 1:
            self._open(f"/ws/tables/{self._board['about']['waiting_room']}/", lambda _: None)
        elif stage == "finished":
            self._leave_page()
            self._party.load(self._load_result, self._wait_for_rematch)
        elif stage == "final" and self._table != tables[0]["slug"]:
            self._go_to(tables[0]["slug"])
        elif stage == "qualifying" and not self._table:
            self._player = next(p for p, name, _ in self._board["people"] if name == self._name)
            number = next(row[4] for row in self._board["standings"] if row[0] == self._player)
            self._go_to(
                next(table["slug"] for table in tables if table["number"] == number), number
            )

    def _load_result(self) -> None:
        self._browser.visit(self._party.path)
        self._browser.hang_up()

    def _wait_for_rematch(self) -> None:
        def hear_result(text: bytes) -> None:
            self.shows_result = True
            if slug := _decode(text).get("parts", {}).get("about", {}).get("next"):
                self._leave_page()
                self._open(f"/ws/tournaments/{slug}/", hear_rematch)

        def hear_rematch(text: bytes) -> None:
            people = _decode(text).get("parts", {}).get("people", [])
            if not self.entered_again_at and any(row[0] == self._player for row in people):
                self.entered_again_at = time.monotonic()

        self._open(f"/ws{self._party.path}", hear_result)

    def _leave_page(self) -> None:
        """Its sockets are closed a moment later, since one of them is being read."""
        for socket in self._sockets:
            self._party.timers.enter(0, 0, socket.close)
        self._sockets = []

    def _go_to(self, table: str, number: int = 1) -> None:
        def leave_page() -> None:
            self._leave_page()
            self._party.load(load_page, arrive)

        def load_page() -> None:
            self._browser.visit(f"{self._party.path}table/")
            self._browser.hang_up()

        def arrive() -> None:
            self._open(f"/ws/tables/{table}/", self._play)
            spread = 0 if self.dealt_at else len(self._party.phones) * SPREAD_SECONDS
            standings = f"/ws{self._party.path}", self._follow
            self._party.timers.enter(self._random.uniform(1, 2) * spread, 0, self._open, standings)

        self._table, self._asked = table, None
        self._party.timers.enter((number - 1) * BETWEEN_OPENINGS_SECONDS, 0, leave_page)

    def _play(self, text: bytes) -> None:
        message, now = _decode(text), time.monotonic()
        if self._party.is_ending:
            return
        if message["type"] == "error":
            raise BrokenRun(f"An entrant was refused: {message}")
        if (view := message.get("view")) is None:
            return
        if not self.dealt_at and (view["dealer"] or view["last"]):
            self.dealt_at = now
        if view["last"]:
            self._party.settled_at.setdefault((self._table, view["tournament"]["played"]), now)
        seat = next((seat for seat in view["seats"] if seat["player"] == self._player), None)
        question = view["round"], view["decision"]
        if seat and seat["seat"] in view["awaited"] and question != self._asked:
            self._asked = question
            move = {"id": "-".join(map(str, question)), **self._move(view, seat)}
            showing = max(view["clock"]["starts"] - message["now"], 0) / 1000
            pause = showing + MOVE_SECONDS if self.dealt_at else 0
            self._party.timers.enter(pause, 0, self._send, (self._sockets[0], move))

    def _send(self, socket: Wire, move: dict[str, Any]) -> None:
        if socket in self._sockets:
            socket.send(json.dumps(move).encode())

    def _move(self, view: dict[str, Any], seat: dict[str, Any]) -> dict[str, Any]:
        if view["phase"] == "betting":
            wanted = max(self._random.randint(10, 100), view["rules"]["min_bet"])
            chips = min(wanted, seat["stack"] // 100)
            return {"type": "bet", "round": view["round"], "amount": chips * 100}
        action = "decline"
        if view["turn"]:
            action = choose(seat["hands"][view["turn"]["hand"]]["total"], seat["actions"])
        return {"type": "act", "decision": view["decision"], "action": action}
