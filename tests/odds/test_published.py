"""Checks against others' figures, collected when SOFT17_REFERENCE_ODDS names their folder.

It must hold `strategy_charts.csv` and `cut_card_effect.csv`.
"""

import csv
import os
from pathlib import Path

import pytest

from tables.engine.blackjack.odds.chart import UPCARDS
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.rules import Rules


def rows(name):
    path = Path(os.environ["SOFT17_REFERENCE_ODDS"], name)
    return list(csv.DictReader(path.read_text().splitlines()))


def name_of(points):
    return "A" if points == 1 else str(points)


@pytest.mark.parametrize("dealer_rule", ["S17", "H17"])
@pytest.mark.parametrize("decks", [1, 2, 4, 6, 8])
def test_the_chart_is_the_published_one_but_for_close_calls(analysed, decks, dealer_rule):
    chart = analysed(decks=decks, dealer_rule=dealer_rule).chart
    ours = {
        (kind, name_of(hand), name_of(upcard)): code
        for kind, table in (("hard", chart.hard), ("soft", chart.soft), ("pair", chart.pairs))
        for hand, codes in table.items()
        for upcard, code in zip(UPCARDS, codes, strict=True)
    }
    published = {
        (row["kind"], row["hand"], upcard): row[upcard]
        for row in rows("strategy_charts.csv")
        if (row["decks"], row["dealer_rule"]) == (str(decks) if decks < 4 else "4-8", dealer_rule)
        for upcard in map(name_of, UPCARDS)
        if upcard not in row["close_call_upcards"].split()
    }
    assert len(published) > 300
    assert {cell: ours[cell] for cell in published} == published


def test_the_cut_card_estimate_is_close_to_simulated_play():
    simulated = rows("cut_card_effect.csv")
    assert simulated
    for row in simulated:
        rules = Rules.parse({"decks": row["decks"], "penetration": row["penetration"]})
        assert cut_card_effect(rules) == pytest.approx(float(row["effect_pct"]), rel=0.05)
