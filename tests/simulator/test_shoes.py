from collections import Counter

import numpy as np
import pytest

from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.simulator.shoes import Shoes


def dealt_out(cards, count):
    shoes = Shoes(cards, count, np.random.default_rng(17))
    return shoes, np.array([shoes.deal() for _ in range(shoes.size)])


@pytest.mark.parametrize("decks", [1, 7, 8])
def test_a_shoe_deals_each_of_its_cards_once_and_evenly_at_every_depth(decks):
    _, dealt = dealt_out(cards := fresh_shoe(decks), 2000)
    assert all(np.bincount(shoe).tolist() == cards for shoe in dealt.T)
    expected = 2000 * np.array(cards) / sum(cards)
    chi_squared = [((np.bincount(row) - expected) ** 2 / expected).sum() for row in dealt]
    assert np.mean(chi_squared) == pytest.approx(9, abs=4 * (18 / len(dealt)) ** 0.5)


def test_every_order_is_equally_likely():
    _, dealt = dealt_out([1, 0, 1, 0, 0, 0, 0, 0, 1, 1], 24_000)
    orders = Counter(map(bytes, dealt.T))
    assert len(orders) == 24
    assert all(880 < times < 1120 for times in orders.values())


def test_a_dry_shoe_goes_on_with_its_discards_and_not_the_cards_on_the_table():
    shoes, dealt = dealt_out(fresh_shoe(1), 3)
    shoes.keep(np.array([0, 2]))
    shoes.reshuffle_discards(np.array([40, 43]))
    again = np.array([shoes.deal() for _ in range(43)])
    for place, (number, count) in enumerate([(0, 40), (2, 43)]):
        discards, drawn = dealt[:count, number].tolist(), again[:count, place].tolist()
        assert drawn != discards
        assert sorted(drawn) == sorted(discards)
