"""What 100 backers cost the seven players at their table, and what one phone there reads.

Two full tables play in alternating turns, and only one has backers. Every backer has a stake in
every round, and also changes it by hand about once a round, at a moment of their own. The backers
connect first, so the order of the sockets does the players no favour.
"""

import itertools
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import crowds_at
from benchmarks.moves import MOVES_IN_A_ROUND, SEATS
from benchmarks.parties import Table
from benchmarks.result import Result
from benchmarks.server import ROOT
from benchmarks.slowdown import NICENESS
from benchmarks.traffic import Phone
from benchmarks.wire import BrokenRun, Wire, listen

BACKERS = 100
TURNS, TURN_SECONDS = 8, 4
ACTIONS_PER_SECOND = 5  # any faster, and bets would share frames, which would flatter the bytes
ROUNDS_PER_SECOND = ACTIONS_PER_SECOND / MOVES_IN_A_ROUND


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    alone, backed, bets = Result(), Result(), 0
    with bench.serve(bench.populate(tables=2, backers=BACKERS)) as room:
        plain, (slug, sessions) = room.tables
        rooms = [replace(room, tables=[each]) for each in (plain, Table(slug, sessions[:SEATS]))]
        with (
            backers_at(room.port, slug, sessions[SEATS:]) as backers,
            crowds_at(rooms) as (plain_crowd, backed_crowd),
            closing((phone := Phone(rooms[1], "")).wire),
        ):
            assert backers.stdout
            plain_crowd.play(TURN_SECONDS, ACTIONS_PER_SECOND)  # a new room works out its odds
            for _ in range(TURNS):
                alone += plain_crowd.play(TURN_SECONDS, ACTIONS_PER_SECOND)
                print(TURN_SECONDS, file=backers.stdin, flush=True)
                backed += backed_crowd.play(TURN_SECONDS, ACTIONS_PER_SECOND)
                taken, staked = map(int, backers.stdout.readline().split() or (0, 0))
                if staked != BACKERS or backed.unanswered:
                    raise BrokenRun(f"The table stalled, or only {staked} backers had a stake.")
                bets += taken
    return {
        "p50_of_seven_alone_ms": alone.p50_ms,
        "p50_with_backers_vs_alone": backed.p50_ms / alone.p50_ms,
        "p99_with_backers_ms": backed.p99_ms,
        "kb_per_round_with_backers": phone.kb_per_round,
        "bets_behind_per_round": bets / (len(phone.bytes_by_round) - 1),
    }


@contextmanager
def backers_at(port: int, slug: str, sessions: list[str]) -> Iterator[subprocess.Popen[str]]:
    """In a process of their own, where reading their sockets cannot delay the players' timing."""
    command, pipe = [sys.executable, "-m", __name__, str(port), slug, *sessions], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + NICENESS)
            if not (process.stdout and process.stdout.readline()):
                raise BrokenRun("The backers were not let in.")
            yield process
        finally:
            process.kill()


class Backers:
    """Each has a socket. Only the first one's frames are parsed.

    At a tournament's table each follows its standings too, as a page does.
    """

    def __init__(self, port: int, slug: str, sessions: list[str]) -> None:
        self.taken = 0  # bets that the room has acknowledged
        self._port, self._sessions = port, sessions
        self._open_round = 0
        self._staked: dict[int, bool] = {}  # by player
        self._random, self._numbers = random.Random(17), itertools.count()
        self._wires = [
            Wire(port, f"/ws/tables/{slug}/", session, partial(self._hear, place == 0))
            for place, session in enumerate(sessions)
        ]

    @property
    def staked(self) -> int:
        return sum(self._staked.values())

    def arrive(self) -> None:
        deadline = time.monotonic() + 60
        while not (self._open_round and all(wire.is_open for wire in self._wires)):
            _listen_once_before(deadline)
        for _ in self._wires:
            self._bet()
        while self.staked < len(self._wires):
            _listen_once_before(deadline)

    def play(self, seconds: float) -> None:
        self.taken, start = 0, time.monotonic()
        bets = round(seconds * ROUNDS_PER_SECOND * len(self._wires))
        moments = [self._random.uniform(0, seconds) for _ in range(bets)]
        for moment in sorted(moments):
            while (left := start + moment - time.monotonic()) > 0:
                listen(left)
            self._bet()

    def _bet(self) -> None:
        number = next(self._numbers)
        bet = {
            "type": "bet_behind",
            "id": f"behind-{number}",
            "round": self._open_round,
            "seat": self._random.randint(1, SEATS),
            "amount": self._random.randint(5, 25) * 100,
            "repeat": True,
        }
        self._wires[number % len(self._wires)].send(json.dumps(bet).encode())

    def _hear(self, is_first: bool, message: bytes) -> None:
        if message.startswith(b'{"type":"ack"'):
            self.taken += 1
        elif is_first and (view := (heard := json.loads(message)).get("view")):
            if "tournament" in view and not self._open_round:
                path = f"/ws/tournaments/{view['tournament']['slug']}/"
                for session in self._sessions:
                    Wire(self._port, path, session, lambda _: None)
            self._open_round = view["round"] + (0 if view["phase"] == "betting" else 1)
            for event in heard.get("events", ()):
                self._staked |= {row["player"]: "bet" in row for row in event.get("backers", ())}


def _listen_once_before(deadline: float) -> None:
    if (left := deadline - time.monotonic()) <= 0:
        raise BrokenRun("The backers did not all get a bet down.")
    listen(left)


if __name__ == "__main__":
    crowd = Backers(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
    crowd.arrive()
    print("in", flush=True)
    for line in sys.stdin:
        crowd.play(float(line))
        print(crowd.taken, crowd.staked, flush=True)
