from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine import DECK, Card, DealerRule, dealer_draws, parse_cards, score, totals


@pytest.mark.parametrize(
    ("cards", "total", "soft", "natural"),
    [
        ("AS 6D", 17, True, False),
        ("AS 6D 10C", 17, False, False),
        ("AS AH", 12, True, False),
        ("AS AH 9C", 21, True, False),
        ("AS QC", 21, True, True),
        ("7S 7H 7C", 21, False, False),
        ("KS QH 2C", 22, False, False),
    ],
)
def test_a_hand_counts_its_best_total(cards, total, soft, natural):
    scored = score(parse_cards(cards))
    assert (*scored, scored.bust) == (total, soft, natural, total > 21)


@given(st.lists(st.sampled_from(DECK), max_size=9))
def test_totals_agree_with_trying_every_ace_both_ways(cards):
    worth = {"A": (1, 11), "J": (10,), "Q": (10,), "K": (10,)}
    sums = {sum(way) for way in product(*(worth.get(c.rank) or (int(c.rank),) for c in cards))}
    assert totals(cards) == sorted(sums)
    assert score(cards).total == max((s for s in sums if s <= 21), default=min(sums))


def test_a_thousand_aces_are_no_trouble():
    aces = [Card("AS")] * 1000
    assert score(aces).total == 1000
    assert totals(aces) == list(range(1000, 11_001, 10))


@pytest.mark.parametrize(
    ("total", "soft", "s17", "h17"),
    [(16, False, True, True), (17, True, False, True), (17, False, False, False)],
)
def test_the_dealer_rules_differ_only_on_soft_17(total, soft, s17, h17):
    assert dealer_draws(DealerRule.S17, total, soft) is s17
    assert dealer_draws(DealerRule.H17, total, soft) is h17
    assert not dealer_draws(DealerRule.H17, 18, soft)
