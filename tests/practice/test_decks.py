"""The flash cards agree with the chart, and with what a table would allow and say."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import asdict

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.odds.grades import grade_round
from tables.engine.blackjack.rules import Rules
from tables.practice.drills import chart_decks
from tables.practice.drills.flash_cards import DrilledGame
from tests.support.engine import Felt
from tests.support.odds import analysis_of


def game(**rules):
    rules = Rules.parse(rules)
    return DrilledGame(rules, analysis_of(rules))


def plays(deck, cell):
    return {key.removeprefix(f"{cell}-") for key in deck.weights if key.startswith(f"{cell}-")}


def at_a_table(card, rules):
    """Deal the card's hand, and play up to its question. The hole card makes no natural."""
    first, second, *drawn = card.hand
    hole = "" if rules.hole_card == "none" else "5C"
    felt = Felt(cards=f"{first} {card.upcard} {second} {hole} {' '.join(drawn)}", **asdict(rules))
    felt.bet(1)
    if "decline" in felt.seat(1).actions and not card.fact.startswith("offer"):
        felt.act(1, "decline")
    for _ in drawn:
        felt.act(1, "hit")
    return felt


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"surrender": "early", "decks": 1},
        {"charlie": 5, "hole_card": "none", "double_on": "9-11", "max_hands": 1},
    ],
    ids=str,
)
def test_every_card_offers_what_a_table_does_and_is_judged_as_its_round_would_be(rules):
    drilled, chance = game(**rules), Random(17)
    deck = chart_decks.whole_chart(drilled)
    for fact in deck.weights:
        card = deck.deal(fact, chance)
        assert max(Counter([*card.hand, card.upcard]).values()) <= drilled.rules.decks
        felt = at_a_table(card, drilled.rules)
        assert {option.action for option in card.options} == set(felt.seat(1).actions), card
        option = chance.choice(card.options)
        place = len(felt.state.round.decisions)
        felt.act(1, option.action)
        felt.stand_out_the_round()
        (seat,) = grade_round(felt.steps[-1].record, drilled.analysis).seats
        better = [mistake.better for at, mistake, _ in seat.costs if at == place]
        assert better == ([] if option.right else [card.answer]), card


def test_a_cell_is_asked_for_each_of_its_plays():
    usual, charlie = chart_decks.whole_chart(game()), chart_decks.whole_chart(game(charlie=5))
    assert plays(usual, "soft-18-4") == {"double", "stand"}
    assert plays(usual, "hard-13-2") == {"stand"}
    assert plays(charlie, "hard-13-2") == {"stand", "hit"}
    assert plays(usual, "offer-any-0-1") == {"decline"}
    assert [len(section.rows) for section in usual.sections] == [16, 8, 10]


def test_a_card_says_what_each_action_is_worth():
    card = chart_decks.one_kind(game(), HandKind.PAIR).deal("pair-8-10-split", Random(1))
    assert card.title == "A pair of 8s against a 10"
    worths = {option.words: option.worth.replace("\N{MINUS SIGN}", "-") for option in card.options}
    assert max(worths, key=lambda words: float(worths[words])) == "Split"
    assert float(worths["Stand"]) == pytest.approx(-53.7, abs=0.1)


def test_the_surrender_drill_also_asks_hands_that_are_played_on():
    assert chart_decks.surrender(game()).weights == {}
    late = chart_decks.surrender(game(surrender="late"))
    assert (plays(late, "hard-16-10"), plays(late, "hard-14-10")) == ({"surrender"}, {"hit"})
    assert not plays(late, "hard-9-3")
    early = chart_decks.surrender(game(surrender="early", decks=1))
    assert plays(early, "offer-hard-6-1") == {"surrender"}
    assert plays(early, "offer-hard-13-10") == {"decline"}


@pytest.mark.parametrize(("chosen", "total"), [(Action.DOUBLE, 12), (Action.SURRENDER, 14)])
def test_a_habits_drill_deals_hands_on_which_the_habit_is_possible(chosen, total):
    row, chance = ChartRow(HandKind.HARD, total), Random(1)
    deck = chart_decks.around_a_habit(game(surrender="late"), chosen, row, 9)
    for fact in [deck.first, *deck.weights] * 5:
        assert chosen in [option.action for option in deck.deal(fact, chance).options]
