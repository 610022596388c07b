"""What follows from each rule's one declaration."""

from enum import StrEnum

import pytest

from tables.engine import InvalidRule, Rules
from tables.engine.blackjack import words
from tables.engine.blackjack.rules import RULE_TYPES, SPECS, label_of
from tests.support.engine import Felt
from tests.support.room import ROOT


def test_text_is_read_as_the_rules_own_type():
    rules = Rules(insurance="false", decks="2", dealer_rule="h17", penetration=0)
    assert (rules.insurance, rules.decks, rules.dealer_rule) == (False, 2, "H17")
    assert all(type(getattr(rules, name)) is kind for name, kind in RULE_TYPES.items())


@pytest.mark.parametrize("make", [Rules.parse, lambda values: Rules(**values)])
@pytest.mark.parametrize(
    ("name", "value"),
    [("decks", 2.5), ("decks", True), ("decks", None), ("insurance", "maybe"), ("surrender", 3)],
)
def test_a_bad_value_is_refused_by_name_however_the_rules_are_made(make, name, value):
    with pytest.raises(InvalidRule, match=name) as refused:
        make({name: value})
    assert refused.value.rule == name


def test_rules_are_read_as_the_room_prints_them():
    typed = Rules(max_bet="1,000", penetration="70%", bet_seconds="1:30")
    assert typed == Rules(max_bet=1000, penetration=0.7, bet_seconds=90)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"min_bet": 2000}, "Maximum bet: 500 is below the minimum bet of 2,000."),
        ({"max_bet": "1.000"}, "Maximum bet: '1.000' is unclear. Write 1000 or 1."),
        ({"max_hands": "max_hands"}, "Max hands: Write a whole number, not 'max_hands'."),
        ({"hole_card": "{0}"}, "Hole card: Write peek or none, not '{0}'."),
        ({"charlie": 4}, "Charlie: Write 0, 5, 6 or 7, not 4."),
        ({"charlie": True}, "Charlie: Write 0, 5, 6 or 7, not True."),
        ({"charlie": None}, "Charlie: Write 0, 5, 6 or 7, not null."),
        ({"decks": None}, "Decks: Write a whole number, not 'null'."),
        ({"penetration": 75}, "Penetration: Write a number from 0 to 0.85 (0% to 85%), not 75."),
    ],
)
def test_a_refusal_is_worded_with_the_callers_names_for_the_rules(values, message):
    with pytest.raises(InvalidRule) as refused:
        Rules.parse(values)
    assert str(refused.value.worded(label_of)) == message


@pytest.mark.parametrize("name", SPECS)
def test_a_rule_has_words_for_each_value_and_a_row_in_the_manual(name):
    spec, kind = SPECS[name], RULE_TYPES[name]
    if issubclass(kind, StrEnum):
        assert set(spec.choices) == set(kind)
    values = spec.choices or spec.range or (True, False)
    if name == "side_pays":
        values = [{}, {"perfect_pairs": {"mixed_pair": 5}}]
    widest = {"min_bet": 1, "max_bet": 1_000_000, "perfect_pairs": True}
    assert len({str(spec.words(Rules(**{**widest, name: value}))) for value in values}) == len(
        values
    )
    assert f"`{name}`" in (ROOT / "docs/players/rules.md").read_text()


def test_a_rule_that_another_makes_moot_is_not_printed():
    details = words.details(Rules(max_hands=1, resplit_aces=True, perfect_pairs=True))
    assert list(map(str, details)) == [
        "6 decks",
        "Dealer peeks for blackjack",
        "Double on any two cards",
        "No splitting",
        "No surrender",
        "Insurance pays 2 to 1",
        "Perfect Pairs side bet",
    ]


def test_the_view_words_a_change_that_waits_for_the_next_round():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.configure(dealer_rule="H17", max_bet=50)
    assert list(map(str, felt.view.wording.coming)) == ["Bets 5 to 50", "Dealer hits soft 17"]


def test_the_view_says_what_each_action_costs():
    felt = Felt(players=2, cards="8S AH AC 8D KH 9D", surrender="late")
    felt.bet(1, 2, chips=25)
    assert [(seat.costs, seat.even_money) for seat in felt.view.seats] == [
        ({"insure": 12_50}, False),
        ({"insure": 12_50}, True),
    ]
    felt.act(2, "decline")
    assert felt.view.awaited == [1]
    felt.act(1, "decline")
    assert felt.seat(1).costs == {"double": 25_00, "split": 25_00, "surrender": 12_50}
