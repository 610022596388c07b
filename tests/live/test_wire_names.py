"""Clients and stored rows depend on these names. Add a line for a new one; never change one."""

from tables.engine.blackjack.odds.chart import HandKind
from tables.engine.blackjack.results import RoundRecord
from tables.engine.chips import Account
from tables.engine.facts import FACTS, value_types
from tables.engine.refusal import ErrorCode
from tables.engine.table.events import AnyEvent
from tables.engine.table.view import View
from tables.live.protocol import AnyRequest, Close, Ping
from tests.support.room import ROOT
from tests.support.wire_names import names_in

TYPES = [
    ("event", AnyEvent),
    ("view", View),
    ("request", AnyRequest | Ping),
    ("record", RoundRecord),
    ("error", ErrorCode),
    ("close", Close),
    ("account", Account),
    ("habit", HandKind),
]


def fact_names():
    """Like `fact:beats(int, int)`. Stored facts are read by their key and their values' types."""
    for key in FACTS:
        yield f"fact:{key}({', '.join(kind.__name__ for kind in value_types(key).__args__)})"


def test_every_tag_key_and_value_is_spelled_as_it_was_released():
    pinned = set((ROOT / "tests/data/wire_names.txt").read_text().splitlines())
    assert set(fact_names()).union(*(names_in(*each) for each in TYPES)) == pinned
