"""The chances at a showdown, against every order of a small shoe."""

from collections import Counter, defaultdict
from itertools import permutations

import pytest

from tables.engine import DECK, parse_cards, score
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.hand import may_be_natural
from tables.engine.blackjack.odds.endings import BUST, NATURAL, NO_CARDS
from tables.engine.blackjack.odds.showdown import KnownCards, dealer_chances
from tables.engine.blackjack.rule_values import DealerRule


def outcome_of(rule, hand, shoe):
    hand, shoe = list(hand), list(shoe)
    while dealer_draws(rule, *score(hand)[:2]):
        if not shoe:
            return NO_CARDS
        hand.append(shoe.pop(0))
    worth = score(hand)
    return NATURAL if worth.natural else BUST if worth.bust else worth.total - 17


def by_brute_force(rule, shown):
    """Deals every order of the unseen cards, and of the reshuffle, that fits what was shown."""
    room = len(shown.full_shoe) - 1 - len(shown.discards)
    early = shown.this_round[:room]
    unseen = Counter(shown.full_shoe) - Counter(shown.discards) - Counter(filter(None, early))
    counts = defaultdict(int)
    for burn, *rest in permutations(unseen.elements()):
        first = [card or rest.pop() for card in early] + rest
        for reshuffled in permutations([burn, *shown.discards]):
            order = [*first, *reshuffled]
            dealt = list(zip(shown.this_round, order, strict=False))
            if all(seen in (None, card) for seen, card in dealt):
                hand = [shown.upcard, *(card for seen, card in dealt if seen is None)]
                if not (shown.peeked and score(hand).natural):
                    counts[outcome_of(rule, hand, order[len(dealt) :])] += 1
    return {outcome: count / sum(counts.values()) for outcome, count in counts.items()}


@pytest.mark.parametrize("rule", DealerRule)
@pytest.mark.parametrize(
    ("discards", "this_round", "unseen"),
    [
        ("", "9S AS 9H ?", "KS KH 6S 5S AH 4D"),  # a peek that found nothing
        ("", "9S KS 9H ?", "AS AH 6S 2S 9D 4D"),
        ("", "9S AS 9H", "KS KH 6S 5S AH 4D"),  # no hole card
        ("", "9S 6S 9H ?", "AS AH KS 2S 9D 4D"),
        ("KD 7D AD", "9S 2S 9H ?", "AS 3H KS 4S"),  # the discards may be needed
        ("2D", "9S 2S 9H ?", "3H 4S KS"),  # and may not be enough
        ("KD 7D 5C 5C", "9S 4S 2H ? 5C 7D", "5C KS"),  # reshuffled after the hole card was dealt
        ("KD 7D AC 5C", "9S KS 2H ? AC", "AC 6S"),
        ("KD 7D 5C 2C", "9S 4S 7D ?", "6S"),  # and before it
    ],
)
def test_the_chances_are_those_of_every_order_of_the_shoe(rule, discards, this_round, unseen):
    cards = tuple(None if each == "?" else parse_cards(each)[0] for each in this_round.split())
    discards, unseen = parse_cards(discards), parse_cards(unseen)
    from_discards = Counter(cards) & Counter(discards)
    fresh = Counter(filter(None, cards)) - from_discards
    full_shoe = (*discards, *fresh.elements(), *unseen)
    shown = KnownCards(
        full_shoe, discards, cards, cards[1], None in cards and may_be_natural(cards[1])
    )
    assert dealer_chances(rule, shown) == pytest.approx(by_brute_force(rule, shown), abs=1e-12)


def test_from_one_full_deck_a_six_busts_as_often_as_published():
    six = parse_cards("6S")[0]
    chances = dealer_chances(DealerRule.S17, KnownCards(DECK, (), (six, None), six, peeked=False))
    assert chances[BUST] == pytest.approx(0.420823, abs=1e-6)
