"""Analyses for tests, each worked out once in a run."""

from functools import cache

from msgspec import msgpack

from tables.engine.blackjack.counting.indexer import find_indices
from tables.engine.blackjack.counting.indices import EverySystem, indices_key
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.odds.analysis import Analysis, cache_key, odds_rules
from tests.support.once import made_once


def analysis_of(rules):
    return _shared(analyse, cache_key, Analysis, odds_rules(rules))


def indices_of(rules):
    """By the system's key."""
    return _shared(find_indices, indices_key, EverySystem, odds_rules(rules))


@cache
def _shared(work_out, key, kind, rules):
    file = made_once(key(rules), lambda path: path.write_bytes(msgpack.encode(work_out(rules))))
    return msgpack.decode(file.read_bytes(), type=kind)
