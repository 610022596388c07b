"""The bytes that reach one phone at a full table, with compression and without.

Seven guests play 30 rounds. One of them has two more sockets: one offers permessage-deflate as a
browser does, and one asks for `?plain`. Each counts all that it reads, framing included, from the
start of one round to the start of the last. TCP's and TLS's own bytes are not counted.
"""

import json
import time
from contextlib import ExitStack, closing

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import Crowd
from benchmarks.server import Server
from benchmarks.wire import BrokenRun, Wire, listen

ROUNDS, QUICK_ROUNDS = 30, 5
ACTIONS_PER_SECOND = 50
QUIET_SECONDS = 0.5
CHAT_LINE = b'{"type":"say","id":"traffic","text":"Good luck, everyone"}'


class Phone:
    """A second socket of a seated player's. It notes its bytes so far as each round begins."""

    def __init__(self, server: Server, query: str) -> None:
        [table] = server.tables
        self.bytes_by_round: dict[int, int] = {}
        path = f"/ws/tables/{table.slug}/{query}"
        self.wire = Wire(server.port, path, table.sessions[0], self._hear)

    def _hear(self, message: bytes) -> None:
        if view := json.loads(message).get("view"):
            self.bytes_by_round.setdefault(view["round"], self.wire.bytes_received)

    @property
    def kb_per_round(self) -> float:
        _, first, *_, last = self.bytes_by_round  # it joined in the middle of a round
        return (self.bytes_by_round[last] - self.bytes_by_round[first]) / (last - first) / 1024


def measure(bench: Bench) -> Figures:
    with bench.room(tables=1) as server, Crowd(server) as crowd, ExitStack() as stack:
        phones = {"": Phone(server, ""), "uncompressed_": Phone(server, "?plain")}
        for phone in phones.values():
            stack.enter_context(closing(phone.wire))
        while len(phones[""].bytes_by_round) < 2 + (QUICK_ROUNDS if bench.quick else ROUNDS):
            if crowd.play(1, ACTIONS_PER_SECOND).unanswered:
                raise BrokenRun("The room left an action unanswered.")
        figures = {f"{name}kb_per_round": phone.kb_per_round for name, phone in phones.items()}

        _listen_a_while()
        before = {name: phone.wire.bytes_received for name, phone in phones.items()}
        speaker = Phone(server, "")
        stack.enter_context(closing(speaker.wire))
        while not speaker.bytes_by_round:
            listen(QUIET_SECONDS)
        speaker.wire.send(CHAT_LINE)
        _listen_a_while()
        for name, phone in phones.items():
            figures[f"{name}chat_line_bytes"] = phone.wire.bytes_received - before[name]
    return figures


def _listen_a_while() -> None:
    end = time.monotonic() + QUIET_SECONDS
    while (left := end - time.monotonic()) > 0:
        listen(left)
