"""Analyses for tests, each worked out once in this process."""

from functools import cache

from tables.engine.blackjack.counting.indexer import find_indices
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.odds.analysis import odds_rules

_analyse_once = cache(analyse)
_index_once = cache(find_indices)


def analysis_of(rules):
    return _analyse_once(odds_rules(rules))


def indices_of(rules):
    """By the system's key."""
    return _index_once(odds_rules(rules))
