"""A shoe of cards, for any game."""

from msgspec import Struct

from tables.engine.cards import DECK, Card
from tables.engine.shuffle import DrawBelow, shuffled

MAX_DECKS = 8


class EmptyShoe(Exception):
    """A card was asked of a shoe that has none left."""


class Shoe(Struct, frozen=True):
    """Cards in dealing order, of which the first `position` have been dealt."""

    cards: tuple[Card, ...]
    position: int = 0

    @classmethod
    def of(cls, decks: int) -> "Shoe":
        """New decks, not yet shuffled."""
        if not 1 <= decks <= MAX_DECKS:
            raise ValueError(f"A shoe holds 1 to {MAX_DECKS} decks, not {decks}.")
        return cls(DECK * decks)

    @property
    def dealt(self) -> tuple[Card, ...]:
        return self.cards[: self.position]

    @property
    def remaining(self) -> tuple[Card, ...]:
        return self.cards[self.position :]

    @property
    def cards_left(self) -> int:
        return len(self.cards) - self.position

    def deal(self) -> tuple[Card, "Shoe"]:
        """The next card, and the shoe without it."""
        if not self.cards_left:
            raise EmptyShoe(f"The shoe is empty: all {len(self.cards)} cards have been dealt.")
        return self.cards[self.position], Shoe(self.cards, self.position + 1)

    def shuffle(self, draw_below: DrawBelow) -> "Shoe":
        """Shuffle the undealt cards, and only those."""
        return Shoe(self.dealt + shuffled(self.remaining, draw_below), self.position)

    def reshuffle_discards(self, count: int, draw_below: DrawBelow) -> "Shoe":
        """Shuffle the first `count` cards that were dealt, and put them at the back."""
        return Shoe(self.cards + shuffled(self.dealt[:count], draw_below), self.position)
