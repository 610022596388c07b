import os

import pytest

from tables.engine.blackjack.rules import Rules
from tests.support.odds import analysis_of
from tests.support.people import Visitor

# The published charts and cut-card figures are not ours to distribute.
collect_ignore = [] if os.environ.get("SOFT17_REFERENCE_ODDS") else ["test_published.py"]


@pytest.fixture
def client():
    """Django's own client signs in under a cookie name that is not the room's."""
    return Visitor()


@pytest.fixture(scope="session")
def analysed():
    """`analysed(decks=1)` is that table's analysis."""
    return lambda **rules: analysis_of(Rules.parse(rules))
