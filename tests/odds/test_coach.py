import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.coach import NoAdvice, advise
from tables.engine.cards import DECK, Card, parse_cards

HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = Action


def ask(analysis, cards, upcard, legal=None, hands=1):
    return advise(analysis, parse_cards(cards), Card(upcard), legal, hands)


def test_suits_order_and_kinds_of_ten_change_nothing(analysed):
    assert ask(analysed(), "KS 2H 4D", "QC") == ask(analysed(), "4S 10C 2C", "10D")
    assert SPLIT in ask(analysed(), "KS QH", "6C").values


@pytest.mark.parametrize(
    ("cards", "upcard", "rich", "short"),
    [("6S 5H", "6C", DOUBLE, HIT), ("AS 7H", "5C", DOUBLE, STAND), ("8S 8H", "6C", SPLIT, STAND)],
)
def test_a_short_stack_gets_the_best_action_it_can_pay_for(analysed, cards, upcard, rich, short):
    assert ask(analysed(), cards, upcard).best is rich
    advice = ask(analysed(), cards, upcard, [HIT, STAND])
    assert (advice.best, set(advice.values)) == (short, {HIT, STAND})


def test_a_mistake_costs_its_distance_from_the_best_action(analysed):
    advice = ask(analysed(), "10S 10H", "6C")
    assert advice.cost(STAND) == 0
    assert advice.cost(SPLIT) == pytest.approx(0.702826 - 0.449060, abs=1e-5)
    with pytest.raises(NoAdvice, match="surrender is not among"):
        advice.cost(SURRENDER)


def test_a_resplit_is_worth_less_as_the_seat_fills(analysed):
    values = [
        ask(analysed(), "8S 8H", "6C", [HIT, STAND, SPLIT], hands).values[SPLIT]
        for hands in (1, 2, 3)
    ]
    assert values[0] > values[1] > values[2] == pytest.approx(0.327864, abs=1e-6)


@pytest.mark.parametrize("decks", [1, 6])
def test_a_pair_worth_splitting_is_always_resplit_and_no_other_is(analysed, decks):
    analysis, legal = analysed(decks=decks), [HIT, STAND, DOUBLE, SPLIT]
    for card in DECK[:13]:
        for upcard in DECK[:13]:
            first, *later = (advise(analysis, [card, card], upcard, legal, n) for n in (1, 2, 3))
            for advice in later:
                assert advice.best is first.best
                assert min(map(advice.cost, legal)) == 0


def test_twenty_one_on_a_split_hand_is_not_valued_as_a_natural(analysed):
    assert ask(analysed(), "AS KH", "6C").values == {STAND: 1.5}
    assert ask(analysed(), "AS KH", "6C", [STAND], hands=2).values[STAND] < 1


def test_with_no_hole_card_a_natural_may_still_push(analysed):
    advice = ask(analysed(hole_card="none"), "AS KH", "AC")
    assert advice.values[STAND] == pytest.approx(1.5 * (1 - 95 / 309))


@pytest.mark.parametrize(("cards", "tens"), [("5S 6H", 16), ("AS KH", 15), ("KS QH", 14)])
def test_insurance_is_valued_by_the_tens_unseen_and_declined(analysed, cards, tens):
    advice = ask(analysed(decks=1), cards, "AC", [INSURE, DECLINE])
    wins = tens / 49
    assert advice.values == pytest.approx({INSURE: wins - (1 - wins) / 2, DECLINE: 0})
    assert advice.best is DECLINE


@pytest.mark.parametrize(
    ("cards", "upcard", "legal", "cause"),
    [
        ("2S 2H 2D 2C", "2S", None, "take 5 twos, but the shoe has only 4"),
        ("AS " * 21, "9S", None, "take 21 aces"),
        ("AS " * 33, "9S", None, "bust"),
        ("KS QH 2D", "9S", None, "bust"),
        ("KS", "9S", None, "at least two cards"),
        ("", "9S", None, "at least two cards"),
        ("KS 9H", "9S", [SPLIT], "cannot split"),
        ("2S 3H 4D", "9S", [DOUBLE], "cannot double"),
        ("KS 9H", "9S", [INSURE], "cannot insure"),
        ("KS 9H", "9S", [], "no legal action"),
    ],
)
def test_a_hand_that_cannot_happen_is_refused_with_its_cause(analysed, cards, upcard, legal, cause):
    with pytest.raises(NoAdvice, match=cause):
        ask(analysed(decks=1), cards, upcard, legal)
