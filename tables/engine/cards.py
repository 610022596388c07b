"""The 52 cards. They carry no game's values: a game is a scorer over them."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar


class InvalidCard(ValueError):
    """Text that names no card."""


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Rank(StrEnum):
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


class Card(StrEnum):
    """One of the 52 cards, written rank then suit: `Card("10H")`."""

    rank: Rank
    suit: Suit

    vars().update({f"{r.name}_OF_{s.name}": r + s for s in Suit for r in Rank})

    def __init__(self, text: str) -> None:
        self.rank = Rank(text[:-1])
        self.suit = Suit(text[-1])

    @classmethod
    def _missing_(cls, value: object) -> "Card":
        raise InvalidCard(f"{value!r} is not a card. Write rank then suit, like AS or 10H.")


# The checkable shuffle starts from this order, so it can never change.
DECK: tuple[Card, ...] = tuple(Card)

Score_co = TypeVar("Score_co", covariant=True)


class Scorer(Protocol[Score_co]):
    """What a game makes of some cards."""

    def __call__(self, cards: Sequence[Card], /) -> Score_co: ...


# Phones follow a suit symbol with an invisible selector that makes it an emoji.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


def parse_card(text: str) -> Card:
    """Read a card as people type it: in either case, with T for ten or a suit symbol."""
    spelling = text.strip().upper().translate(_SYMBOLS)
    try:
        return Card(re.sub("^T", "10", spelling))
    except InvalidCard:
        return Card(text)  # raises, quoting what was typed


def parse_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Read a list of cards, or text with spaces or commas between them."""
    words = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return tuple(parse_card(word) for word in words)
