"""Analyses for tests, each worked out once in this process."""

from functools import cache

from tables.engine.odds.analyser import analyse
from tables.engine.odds.analysis import odds_rules

_analyse_once = cache(analyse)


def analysis_of(rules):
    return _analyse_once(odds_rules(rules))
