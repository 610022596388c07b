"""Many shoes, which each deal one card at the same moment.

Nothing is shuffled. A shoe is how many cards it has left of each kind, and deals one of them at
random. That needs no jump into memory, and no work on the cards behind the cut card.
"""

from collections.abc import Sequence

import numpy as np

from tables.engine.blackjack.simulator.machine import Ints


class Shoes:
    def __init__(self, cards: Sequence[int], count: int, random: np.random.Generator) -> None:
        """`cards` is how many each shoe has of each number of points."""
        self.size = sum(cards)
        self.position = 0
        # Those of the shoes that are still in play.
        self.numbers: Ints = np.arange(count, dtype=np.min_scalar_type(count))
        self.dealt = np.empty((2 * self.size, count), np.uint8)  # by position, then by number
        self._random = random
        # With a shoe's cards in order, where the aces end, where the twos end, and so on to nines.
        ends = np.cumsum(cards[:-1])
        narrowest = np.iinfo(np.min_scalar_type(ends[-1]))
        self._ends = ends.astype(narrowest.dtype)[:, None].repeat(count, axis=1)
        self._type_range = np.uint16(0), np.uint16(narrowest.max)

    def deal(self) -> Ints:
        """A card from each shoe, as its points less one."""
        row = self.dealt[self.position]
        if self.position >= self.size:
            cards: Ints = row[self.numbers]
        else:
            cards = self._take(self._random_places())
            row[self.numbers if len(cards) < len(row) else slice(None)] = cards
        self.position += 1
        return cards

    def keep(self, places: Ints) -> None:
        """Retire every other shoe."""
        self.numbers = self.numbers.take(places)
        self._ends = self._ends.take(places, axis=1)

    def reshuffle_discards(self, counts: Ints) -> None:
        """For shoes that have run dry: each goes on with this many of its first cards, shuffled."""
        cards = self.dealt[: self.size, self.numbers]
        on_table = np.arange(self.size)[:, None] >= counts
        order = (self._random.random(cards.shape) + on_table).argsort(axis=0)
        self.dealt[self.size :, self.numbers] = np.take_along_axis(cards, order, axis=0)

    def _take(self, places: Ints) -> Ints:
        # The tens come last, so a place too large for the type is a ten either way.
        places = places.clip(*self._type_range).astype(self._ends.dtype)
        behind = (self._ends > places).view(np.uint8)
        self._ends -= behind
        cards: Ints = len(behind) - np.add.reduce(behind, dtype=np.uint8)
        return cards

    def _random_places(self) -> Ints:
        """Sixteen bits each, which is faster than `integers`. The few too large are drawn again."""
        count, left = len(self.numbers), self.size - self.position
        bits = self._random.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        places: Ints = bits // (0xFFFF // left)
        (over,) = (places >= left).nonzero()
        places[over] = self._random.random(len(over)) * left
        return places
