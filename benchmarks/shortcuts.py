"""What the room costs without each of the server's shortcuts, and without them all."""

from contextlib import ExitStack
from pathlib import Path

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import crowds_at, take_turns
from benchmarks.moves import SEATS
from benchmarks.pauses import PAUSES_FILE
from benchmarks.server import Server

# These save CPU or memory, which a small room shows.
FOR_COST = [
    "direct_outbox",
    "direct_send",
    "direct_read",
    "direct_handshake",
    "share_options",
    "free_request",
    "tune_gc",
]
SMALL_ROOM_TABLES = 80
# These prevent pauses, which only a big room has.
FOR_PAUSES = ["spread_pings", "tune_gc"]
BIG_ROOM_TABLES = 286
ACTIONS_PER_SECOND = 100


def measure(bench: Bench) -> Figures:
    if bench.quick:
        return {}
    return costs(bench) | pauses(bench)


def costs(bench: Bench) -> Figures:
    # The same server runs twice, so that the gap between the two shows the noise.
    left_out = {"shortcuts": "", **_without([*FOR_COST, "all"]), "shortcuts_again": ""}
    populated, sockets = bench.populate(SMALL_ROOM_TABLES), SMALL_ROOM_TABLES * SEATS
    figures = {}
    with ExitStack() as stack:
        servers = [
            stack.enter_context(bench.serve_without(names, populated))
            for names in left_out.values()
        ]
        empty = [(server.resident_kb(), server.own_cpu_seconds()) for server in servers]
        crowds = stack.enter_context(crowds_at(servers))
        for name, crowd, (kb, seconds) in zip(left_out, crowds, empty, strict=True):
            figures[f"{name}_kb_per_socket"] = (crowd.server.resident_kb() - kb) / sockets
            figures[f"{name}_join_cpu_ms"] = 1000 * (crowd.all_in_at_cpu - seconds) / sockets
        take_turns(crowds, turns=1, seconds=0.5)  # to warm up
        before = [server.own_cpu_seconds() for server in servers]
        results = take_turns(crowds, turns=60, seconds=0.1)
        for name, server, result, seconds in zip(left_out, servers, results, before, strict=True):
            result.cpu_seconds = server.own_cpu_seconds() - seconds
            figures[f"{name}_cpu_ms"] = result.cpu_ms
    return figures


def pauses(bench: Bench) -> Figures:
    left_out = {"shortcuts": "", **_without(FOR_PAUSES)}
    populated = bench.populate(BIG_ROOM_TABLES)
    populated.env[PAUSES_FILE] = "pauses.txt"
    with ExitStack() as stack:
        servers = [
            stack.enter_context(bench.serve_without(names, populated))
            for names in left_out.values()
        ]
        at_start = [len(_pauses_ms(server)) for server in servers]
        crowds = stack.enter_context(crowds_at(servers))
        once_in = [len(_pauses_ms(server)) for server in servers]
        take_turns(crowds, turns=24, seconds=0.9, per_second=ACTIONS_PER_SECOND)
        recorded = [_pauses_ms(server) for server in servers]
    figures: Figures = {}
    for name, pauses_ms, start, end in zip(left_out, recorded, at_start, once_in, strict=True):
        figures[f"{name}_longest_arrival_pause_ms"] = max(pauses_ms[start:end], default=0)
        figures[f"{name}_longest_pause_ms"] = max(pauses_ms[end:], default=0)
        figures[f"{name}_paused_ms"] = sum(pauses_ms[end:])
    return figures


def _pauses_ms(server: Server) -> list[float]:
    path = Path(server.env["SOFT17_DATA_DIR"], server.env[PAUSES_FILE])
    return [float(line) for line in path.read_text().split()]


def _without(names: list[str]) -> dict[str, str]:
    return {f"without_{name}": name for name in names}
