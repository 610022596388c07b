import subprocess
import sys

import msgspec
import pytest

from tables.engine.blackjack.odds.analysis import Analysis, cache_key
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.rules import Rules


@pytest.mark.parametrize("encoding", [msgspec.json, msgspec.msgpack])
def test_an_analysis_comes_back_whole_from_storage(analysed, encoding):
    analysis = analysed(decks=1)
    assert encoding.decode(encoding.encode(analysis), type=Analysis) == analysis


def test_reading_an_analysis_does_not_load_numpy():
    program = (
        "import sys;"
        "from tables.engine.blackjack.odds import analysis, chart, coach, cut_card, side_bets;"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ({}, {"min_bet": 50, "penetration": 0, "insurance": False, "perfect_pairs": True}),
        ({}, {"natural_takes": "original"}),
        ({"max_hands": 2}, {"resplit_aces": True}),
        ({"max_hands": 1}, {"double_after_split": False, "hit_split_aces": True}),
    ],
)
def test_a_rule_that_cannot_change_the_odds_leaves_the_cache_key(table, change):
    assert cache_key(Rules(**table, **change)) == cache_key(Rules(**table))


def test_every_rule_that_changes_the_odds_changes_the_cache_key():
    changes = {
        "decks": 5,
        "dealer_rule": "H17",
        "blackjack_pays": "6:5",
        "double_on": "10-11",
        "double_after_split": False,
        "max_hands": 3,
        "resplit_aces": True,
        "hit_split_aces": True,
        "surrender": "late",
        "hole_card": "none",
        "charlie": 6,
    }
    keys = {cache_key(Rules(**{name: value})) for name, value in changes.items()}
    assert len(keys - {cache_key(Rules())}) == len(changes)


def test_a_cut_card_costs_less_with_more_decks_and_nothing_when_there_is_none():
    assert cut_card_effect(Rules(decks=1)) > cut_card_effect(Rules(decks=8)) > 0
    assert cut_card_effect(Rules(decks=1, penetration=0)) == 0
