"""The seven players at one table, each with a socket. They make one move at a time."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from benchmarks.moves import SEATS, next_move
from benchmarks.wire import BrokenRun, Wire

_UNKNOWN = 2**62
_HEAD = re.compile(rb'\{"type": ?"(\w+)"(?:.*?"version": ?(\d+))?')


class Table(NamedTuple):
    slug: str
    sessions: list[str]


class Party:
    """`settled` is called once all seven have seen the table, and again after each move."""

    def __init__(
        self,
        port: int,
        table: Table,
        settled: Callable[["Party"], None],
        languages: Sequence[str] = (),
    ) -> None:
        """`languages` are by seat. Without them, each socket asks as an English browser does."""
        self.slug = table.slug
        self._settled = settled
        self._latest = b""
        self._versions = [-1] * SEATS
        self._awaited = 0
        queries = [f"?language={code}" for code in languages] or [""] * SEATS
        self._wires = [
            Wire(
                port, f"/ws/tables/{table.slug}/{queries[seat]}", session, partial(self._hear, seat)
            )
            for seat, session in enumerate(table.sessions)
        ]

    def move(self) -> None:
        seat, command = next_move(self._latest)
        self._wires[seat].send(msgspec.json.encode({**command, "id": secrets.token_hex(6)}))

    def _hear(self, seat: int, message: bytes) -> None:
        head = _HEAD.match(message)
        if head is None or head[1] == b"error":
            raise BrokenRun(f"The server said {message[:200].decode()}")
        if head[1] == b"ack":
            self._awaited = int(head[2])
            self._check()
        elif head[1] in (b"frame", b"snapshot"):
            self._saw(seat, int(head[2]), message)

    def close(self) -> None:
        for wire in self._wires:
            wire.close()

    def _saw(self, seat: int, version: int, message: bytes) -> None:
        if version > max(self._versions):
            self._latest = message
        self._versions[seat] = version
        self._check()

    def _check(self) -> None:
        if min(self._versions) >= self._awaited:
            self._awaited = _UNKNOWN
            self._settled(self)
