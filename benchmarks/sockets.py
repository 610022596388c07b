"""A big room on SQLite: the cost of letting a socket in, its memory, and the wait for a frame.

A server's CPU for letting 5,005 sockets in is that of all its threads, until the last socket has
its snapshot. It leaves out the child process that works out the odds, which the room runs once for
each set of rules whoever comes.
"""

import math
from contextlib import ExitStack

from benchmarks.bench import Bench, Figures
from benchmarks.crowd import crowds_at, take_turns
from benchmarks.moves import SEATS
from benchmarks.wire import BrokenRun

TABLES = math.ceil(5000 / SEATS)
SOCKETS = TABLES * SEATS
ACTIONS_PER_SECOND = 100


def measure(bench: Bench) -> Figures:
    populated = bench.populate(TABLES)
    launchers = {"": bench.serve(populated)}
    with bench.optional("plain Channels at 5,000 sockets"):
        launchers["plain_channels_"] = bench.plain_channels(populated)

    figures = {}
    with ExitStack() as stack:
        servers = [stack.enter_context(launcher) for launcher in launchers.values()]
        empty = [(server.resident_kb(), server.own_cpu_seconds()) for server in servers]
        crowds = stack.enter_context(crowds_at(servers))
        for name, crowd, (kb, seconds) in zip(launchers, crowds, empty, strict=True):
            figures[f"{name}kb_per_socket"] = (crowd.server.resident_kb() - kb) / SOCKETS
            figures[f"{name}join_cpu_ms"] = 1000 * (crowd.all_in_at_cpu - seconds) / SOCKETS
        results = take_turns(crowds, 2, 3 if bench.quick else 25, ACTIONS_PER_SECOND)

    ours, *theirs = results
    if ours.unanswered:  # its waits would be understated, which would flatter the room
        raise BrokenRun(f"The room left {ours.unanswered} actions unanswered.")
    figures["steady_cpu_ms"] = ours.cpu_ms
    for name, result in zip(launchers, results, strict=True):
        figures[f"{name}steady_p50_ms"] = result.p50_ms
        figures[f"{name}steady_p99_ms"] = result.p99_ms
    for plain in theirs:
        figures["join_cpu_vs_plain_channels"] = (
            figures["join_cpu_ms"] / figures["plain_channels_join_cpu_ms"]
        )
        figures["plain_channels_unanswered_actions"] = plain.unanswered
        figures["p99_vs_plain_channels"] = ours.p99_ms / plain.p99_ms
    return figures
