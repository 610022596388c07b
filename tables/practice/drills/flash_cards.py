"""What a drill is made of. A card holds every verdict, so the browser needs no rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from django.utils.text import capfirst
from msgspec import Struct

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.judgement import Judgement
from tables.engine.blackjack.odds.words import holding, long_holding, upcard_words
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.words import action_words
from tables.engine.cards import DECK, Card
from tables.engine.text import Number, Text, msg
from tables.language.words import say, with_true_minus

_WITH_POINTS = {points: [c for c in DECK if POINTS[c] == points] for points in range(1, 11)}


@dataclass(frozen=True)
class DrilledGame:
    """Equal, and hashed, by its rules alone."""

    rules: Rules
    analysis: Analysis = field(compare=False)


class Option(Struct, frozen=True):
    action: str  # an `Action`, or a number
    words: str
    worth: str  # of an action, in chips for a bet of 100
    right: bool


class FlashCard(Struct, frozen=True, kw_only=True):
    fact: str
    hand: Sequence[Card]
    upcard: Card
    title: str  # such as "Soft 18 against a 9"
    note: str  # shown with the cards, such as "True count +3"
    options: list[Option]
    answer: Action
    lesson: str  # shown with the verdict


class Tray(Struct, frozen=True):
    cards: int  # that have been played
    decks: int  # in the whole shoe


class NumberCard(Struct, frozen=True, kw_only=True):
    """It shows the discard tray in place of a hand, and is answered with a number."""

    fact: str
    tray: Tray
    title: str
    note: str
    options: list[Option]
    answer: str
    lesson: str


class MapCell(Struct, frozen=True):
    code: ChartCode
    facts: Sequence[str]


class MapSection(Struct, frozen=True):
    title: Text
    rows: Sequence[tuple[str, Sequence[MapCell | None]]]


class Deck(NamedTuple):
    """Progress is kept by fact. A fact's key names its right answer, so rule sets can share it."""

    weights: Mapping[str, float]  # by fact: the heavier, the sooner it is first asked
    deal: Callable[[str, Random], FlashCard | NumberCard]
    sections: Sequence[MapSection] = ()  # its map of mastery
    first: str | None = None  # a fact to start with


def flash_card(
    fact: str,
    hand: Sequence[Card],
    upcard: Card,
    judged: Judgement,
    *,
    note: str = "",
    lesson: str = "",
) -> FlashCard:
    """An answer is right if it would be no mistake at a table."""
    values = judged.advice.values
    options = [
        Option(
            action,
            say(action_words(action, values)),
            _worth(value),
            not judged.cost(action).mistake,
        )
        for action, value in values.items()
    ]
    return FlashCard(
        fact=fact,
        hand=hand,
        upcard=upcard,
        title=capfirst(say(_title(hand, upcard, Action.SPLIT in values))),
        note=note,
        options=options,
        answer=judged.chart,
        lesson=lesson,
    )


def _title(hand: Sequence[Card], upcard: Card, splits: bool) -> Text:
    against = upcard_words(POINTS[upcard])
    total, soft, natural = score(hand)
    if natural:
        return msg("Blackjack against %(upcard)s", upcard=against)
    row = ChartRow(HandKind.SOFT if soft else HandKind.HARD, total)
    if splits:
        row = ChartRow(HandKind.PAIR, POINTS[hand[0]])
    held = long_holding(row, len(hand)) if len(hand) > 2 else holding(row)
    # Translators: A flash card's title, such as "Soft 18 against a 9". It is given a capital.
    return msg("%(hand)s against %(upcard)s", hand=held, upcard=against)


def real_cards(points: Sequence[int], decks: int, chance: Random) -> list[Card]:
    """Cards with these points that one shoe could deal together."""
    cards: list[Card] = []
    for each in points:
        cards.append(chance.choice([c for c in _WITH_POINTS[each] if cards.count(c) < decks]))
    return cards


def _worth(value: float) -> str:
    return with_true_minus(Number(value * 100, 1, signed=True)) if value else "0"
