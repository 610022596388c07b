import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.chart import UPCARDS
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card

EUROPEAN = {"hole_card": "none", "double_on": "9-11", "max_hands": 2}
CARD = {points: Card("AS" if points == 1 else f"{points}S") for points in UPCARDS}


def row(codes):
    return " ".join(codes)


def test_a_chart_is_resolved_to_what_the_table_allows(analysed):
    chart = analysed().chart
    assert row(chart.hard[16]) == "S S S S S H H Rh Rh Rh"
    assert row(chart.pairs[2]) == "Ph Ph P P P P H H H H"
    assert row(chart.resolved(Rules()).hard[16]) == "S S S S S H H H H H"
    assert row(chart.resolved(Rules()).pairs[2]) == "P P P P P P H H H H"
    strict = Rules(double_after_split=False)
    assert row(chart.resolved(strict).pairs[2]) == "H H P P P P H H H H"


@pytest.mark.parametrize(
    ("double_after_split", "surrender", "expected"),
    [(True, "late", "P"), (False, "late", "Rp"), (False, "none", "P")],
)
def test_rpn_surrenders_only_without_doubling_after_a_split(
    double_after_split, surrender, expected
):
    rules = Rules(double_after_split=double_after_split, surrender=surrender)
    assert ChartCode("Rpn").resolved(rules) == expected


def test_with_no_hole_card_no_more_is_staked_against_a_possible_natural(analysed):
    chart = analysed(**EUROPEAN).chart.resolved(Rules(**EUROPEAN))
    assert row(chart.hard[11]) == "Dh Dh Dh Dh Dh Dh Dh Dh H H"
    assert row(chart.pairs[8]) == "P P P P P P P P H H"
    assert row(chart.pairs[1]) == "P P P P P P P P P H"


def test_soft_hands_are_not_doubled_where_only_nine_to_eleven_may_be(analysed):
    assert {code for codes in analysed(**EUROPEAN).chart.soft.values() for code in codes} == {*"HS"}


@pytest.mark.parametrize(
    "rules",
    [
        EUROPEAN,
        {"max_hands": 1},
        {"hole_card": "none", "surrender": "late"},
        {"decks": 1, "dealer_rule": "H17", "double_after_split": False},
    ],
)
def test_the_chart_and_the_coach_agree_where_a_row_is_one_hand(analysed, rules):
    analysis = analysed(**rules)
    chart = analysis.chart.resolved(Rules(**rules))
    hands = [((points, points), codes) for points, codes in chart.pairs.items()]
    hands += [((1, total - 11), codes) for total, codes in chart.soft.items()]
    for hand, codes in hands:
        cards = [CARD[points] for points in hand]
        coached = [advise(analysis, cards, CARD[upcard]).best for upcard in UPCARDS]
        assert [code.action for code in codes] == coached, hand


def test_a_table_that_forbids_splitting_has_no_split_on_its_chart(analysed):
    pairs = analysed(max_hands=1).chart.pairs
    assert Action.SPLIT not in {code.action for codes in pairs.values() for code in codes}
