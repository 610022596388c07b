"""The child process. With no argument it analyses rules. Its other jobs: `indices`, `run`, `edges`.

All but the last read standard input and write one result, both as MessagePack. Loading numpy is a
good part of the work, so each imports it only once the priority is lowered.
"""

import os
import sys

import msgspec

from tables.engine.blackjack.rules import Rules
from tables.odds.worker.run_order import RunOrder

# Tables come first, but at 19 a busy machine would keep an admin waiting for minutes.
NICENESS = 10


def analysis() -> None:
    from tables.engine.blackjack.odds.analyser import analyse

    sys.stdout.buffer.write(msgspec.msgpack.encode(analyse(_read_rules())))


def indices() -> None:
    from tables.engine.blackjack.counting.indexer import find_indices

    sys.stdout.buffer.write(msgspec.msgpack.encode(find_indices(_read_rules())))


def run() -> None:
    from tables.odds.worker.run_playing import play

    order = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=RunOrder)
    sys.stdout.buffer.write(msgspec.msgpack.encode(play(order)))


def edges() -> None:
    """Each line of JSON, rules and a shoe, is answered by the edge or by what went wrong."""
    from tables.engine.blackjack.odds.analyser import house_edge_pct

    for line in sys.stdin.buffer:
        answer: float | str
        try:
            answer = house_edge_pct(*msgspec.json.decode(line, type=tuple[Rules, list[int]]))
        except Exception as error:  # the server logs it
            answer = repr(error)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()


def _read_rules() -> Rules:
    return msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Rules)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    {"": analysis, "indices": indices, "run": run, "edges": edges}["".join(sys.argv[1:])]()
