"""What the lobby costs with 300 tables: a seat change on its socket, and its page."""

import json
import re
import secrets
import time
from collections.abc import Callable, Sized
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.bench import Bench, Figures
from benchmarks.server import Server
from benchmarks.wire import BrokenRun, Wire, listen

TABLES = 300
TIMEOUT_SECONDS = 30


def measure(bench: Bench) -> Figures:
    changes, pages = (2, 10) if bench.quick else (10, 100)
    with bench.room(TABLES) as room:
        _wait_until(lambda: b"<house-edge" not in _page(room))
        start = room.own_cpu_seconds()
        for _ in range(pages):
            page = _page(room)
        figures = {
            "lobby_page_cpu_ms": 1000 * (room.own_cpu_seconds() - start) / pages,
            "lobby_page_kb": len(page) / 1024,
        }
        measured = _watch(room, _query_of(page), changes)
        figures |= {f"lobby_{key}": value for key, value in measured.items()}
    return figures


def _watch(room: Server, query: str, changes: int) -> Figures:
    """One socket watches the lobby while a player leaves a seat and takes it again."""
    sizes: list[int] = []

    def hear(message: bytes) -> None:
        if b'"tables"' in message:
            sizes.append(len(message))

    with closing(Wire(room.port, f"/ws/lobby/{query}", "", hear)):
        _wait_for_count(sizes, 1)
        with closing(_player_between_rounds(room)) as player:
            start = room.own_cpu_seconds()
            for change in range(changes):
                command = {"type": "sit" if change % 2 else "leave", "id": secrets.token_hex(6)}
                player.send(json.dumps(command).encode())
                _wait_for_count(sizes, change + 2)
            cpu_seconds = room.own_cpu_seconds() - start
    return {
        "first_message_kb": sizes[0] / 1024,
        "kb_per_seat_change": sum(sizes[1:]) / changes / 1024,
        # All that the server did in the second between two polls, the command included.
        "cpu_per_seat_change_ms": 1000 * cpu_seconds / changes,
    }


def _player_between_rounds(room: Server) -> Wire:
    """Someone who holds cards would keep their seat until the round ended."""
    for table in room.tables:
        heard: list[bytes] = []
        wire = Wire(room.port, f"/ws/tables/{table.slug}/", table.sessions[-1], heard.append)
        _wait_for_count(heard, 1)
        view = json.loads(heard[0])["view"]
        if view["phase"] == "betting" and not any(seat["bet"] for seat in view["seats"]):
            return wire
        wire.close()
    raise BrokenRun("No table is between rounds.")


def _page(room: Server) -> bytes:
    with closing(HTTPConnection("127.0.0.1", room.port, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", "/")
        page = connection.getresponse().read()
    if page.count(b'class="table-card"') < TABLES:
        raise BrokenRun("The lobby does not list every table.")
    return page


def _query_of(page: bytes) -> str:
    """What lobby.js asks for."""
    found = re.findall(rb'id="card-versions"[^>]*>(.*?)</script>', page)
    return "?changes=" + ".".join(version for _, version in json.loads(found[0]))


def _wait_for_count(messages: Sized, count: int) -> None:
    _wait_until(lambda: len(messages) >= count)


def _wait_until(condition: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > give_up_at:
            raise BrokenRun("The lobby did not answer.")
        listen(0.2)
