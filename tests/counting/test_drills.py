"""The page of indices, their flash cards, and the count-down."""

import re
from random import Random

import pytest

from tables.engine import Card
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.systems import SYSTEMS, Count
from tables.engine.blackjack.counting.worth import by_worth, worth_learning
from tables.practice.drills.counting_decks import tray_deck, true_count_deck
from tables.practice.drills.flash_cards import DrilledGame
from tables.practice.drills.index_deck import CountedGame, index_deck
from tests.counting.test_indices import SIX_DECKS, UNUSUAL
from tests.support.odds import analysis_of, indices_of
from tests.support.people import Visitor, guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rules", "system"),
    [(SIX_DECKS, "hi-lo"), (SIX_DECKS, "ko"), pytest.param(UNUSUAL, "zen", marks=pytest.mark.slow)],
)
@pytest.mark.slow
def test_every_index_worth_learning_is_asked_on_both_sides_of_its_count(rules, system):
    indices, chance = indices_of(rules)[system], Random(1)
    deck = index_deck(CountedGame(DrilledGame(rules, analysis_of(rules)), system, indices))
    learned = worth_learning(by_worth(indices, rules))
    assert len(deck.weights) == len(learned) > 10
    for fact, index in zip(deck.weights, learned, strict=True):
        cards = [deck.deal(fact, chance) for _ in range(20)]
        counts = [int(card.note.split()[-1].replace("−", "-")) for card in cards]
        near = [(c, n) for c, n in zip(cards, counts, strict=True) if 0 <= index.count - n <= 1]
        assert all(card.answer is index.play(count) for card, count in near)
        assert min(counts) < index.count <= max(counts)


def test_the_page_lists_indices_by_worth_for_the_system_named():
    page = Visitor().get("/indices/?decks=6").text
    listed = re.findall(r"<b>(.+?)</b> <span>(.+?)</span>", page)
    assert listed[:2] == [("Insurance", "insure at +3 or more"), ("16 v 10", "stand at 0 or more")]
    assert "Start the running count at −20" in Visitor().get("/indices/?decks=6&system=KO").text
    assert Visitor().get("/indices/?system=red-7").status_code == 404
    assert Visitor().get("/indices/?decks=9").status_code == 400


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_count_down_starts_at_zero_and_holds_four_cards_back(system):
    deck = Visitor().get(f"/drills/count-down/?system={system.key}").context["start"]
    assert (len(deck["held_back"]), len({*deck["cards"], *deck["held_back"]})) == (4, 52)
    assert deck["count"] == sum(system.tags_by_rank[Card(card).rank] for card in deck["cards"])


def test_a_best_time_is_the_quickest_right_answer_in_its_system():
    ann = guest()

    def best(right, milliseconds, system="hi-lo", visitor=ann):
        fields = {"right": right, "milliseconds": milliseconds}
        return visitor.post(f"/drills/count-down/result/?system={system}", fields).json()["best_ms"]

    assert [best("true", 40_000), best("false", 9_000), best("true", 50_000)] == [40_000] * 3
    assert (best("true", 30_000), best("true", 60_000, "zen")) == (30_000, 60_000)
    assert best("true", 20_000, visitor=Visitor()) is None
    week, day = 7 * 86_400_000, 86_400_000  # a deck left in another tab is not refused
    assert (best("true", week), best("true", week, "ko")) == (30_000, day)


def test_an_index_card_accepts_just_what_a_table_would():
    indices, chance = indices_of(SIX_DECKS)["hi-lo"], Random(1)
    deck = index_deck(CountedGame(DrilledGame(SIX_DECKS, analysis_of(SIX_DECKS)), "hi-lo", indices))
    cards = [deck.deal(fact, chance) for fact in deck.weights for _ in range(10)]
    for card in cards:
        count = int(card.note.split()[-1].replace("−", "-"))
        hand = card.hand, card.upcard, [option.action for option in card.options]
        judged = judge_by_count(analysis_of(SIX_DECKS), indices, Count(count, count), *hand)
        assert all(each.right != bool(judged.cost(each.action).mistake) for each in card.options)
    assert any("neither play is a mistake" in card.lesson for card in cards)


def test_the_page_folds_away_the_indices_that_its_cut_makes_worthless():
    def shown(query):
        context = Visitor().get(f"/indices/?decks=6&{query}").context
        assert all(worth < 0.0005 for _, worth in context["worthless"])
        return len(context["main"]) + len(context["rest"])

    assert shown("penetration=0.85") > shown("penetration=0.5") > shown("penetration=0") == 0
    assert "not a step: 2" in Visitor().get("/indices/?ramp=2").text


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_a_tray_cards_one_right_answer_is_the_nearest_to_its_pile(decks):
    deck, chance = tray_deck(decks), Random(1)
    for card in [deck.deal(fact, chance) for fact in deck.weights for _ in range(10)]:
        nearest = min(card.options, key=lambda each: abs(float(each.words) * 52 - card.tray.cards))
        assert [each for each in card.options if each.right] == [nearest]
        assert card.answer == nearest.action


@pytest.mark.parametrize("decks", [1, 6])
def test_a_true_count_is_rounded_down_and_may_be_on_any_button(decks):
    deck, chance, places = true_count_deck(decks), Random(1), set()
    for card in [deck.deal(fact, chance) for fact in deck.weights for _ in range(10)]:
        running, left = int(card.title.split()[-1].replace("−", "-")), float(card.note.split()[0])
        (right,) = (each for each in card.options if each.right)
        assert 0 <= running / left - int(right.words.replace("−", "-")) < 1
        assert card.tray.cards == (decks - left) * 52
        places.add(card.options.index(right))
    assert len(places) == 5


@pytest.mark.parametrize("topic", ["tray", "true-count"])
def test_a_missed_number_is_the_first_to_be_asked_next_time(topic):
    ann, query = guest(), f"?decks=6&topic={topic}"
    fact = ann.get(f"/drills/{query}").context["start"]["cards"][-1]["fact"]
    report = {"answers": [{"fact": fact, "right": False, "serial": 1}], "held": []}
    news = ann.post(f"/drills/cards/{query}", report, content_type="application/json").json()
    assert news["cards"][0]["fact"] == fact
