import os
from functools import cache

import pytest

from tables.engine.blackjack.rules import Rules
from tables.engine.odds.analyser import analyse
from tables.engine.odds.analysis import odds_rules

# The published charts and cut-card figures are not ours to distribute.
collect_ignore = [] if os.environ.get("SOFT17_REFERENCE_ODDS") else ["test_published.py"]


@pytest.fixture(scope="session")
def analysed():
    """`analysed(decks=1)` is that table's analysis, worked out once for all the tests."""
    once = cache(analyse)
    return lambda **rules: once(odds_rules(Rules.parse(rules)))
