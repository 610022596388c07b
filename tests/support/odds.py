"""Analyses for tests, each worked out once in a run."""

from functools import cache

from msgspec import msgpack

from tables.engine.blackjack.counting.indexer import find_indices
from tables.engine.blackjack.counting.indices import EverySystem, indices_key
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.odds.analysis import Analysis, cache_key, odds_rules
from tables.odds.worker.run_order import RunOrder
from tables.odds.worker.run_playing import play
from tests.support.once import made_once

SHORT_RUN = 3_000_000


def analysis_of(rules):
    return _shared(analyse, cache_key, Analysis, odds_rules(rules))


def indices_of(rules):
    """By the system's key."""
    return _shared(find_indices, indices_key, EverySystem, odds_rules(rules))


@cache
def _run_of(rules, system_key):
    return play(RunOrder(rules, indices_of(rules)[system_key], SHORT_RUN))


def run_of(order):
    """A shorter run than the planner orders."""
    return _run_of(order.rules, order.indices.system_key)


@cache
def _shared(work_out, key, kind, rules):
    file = made_once(key(rules), lambda path: path.write_bytes(msgpack.encode(work_out(rules))))
    return msgpack.decode(file.read_bytes(), type=kind)
