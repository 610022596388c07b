"""Flash cards for a counter's arithmetic: the decks in the tray, and the true count."""

from collections.abc import Sequence
from math import floor
from random import Random

from tables.engine.blackjack.counting.bets import parts_of_a_deck
from tables.engine.cards import DECK
from tables.engine.text import Number, Text, msg, nmsg
from tables.language.words import say, with_true_minus
from tables.practice.drills.flash_cards import Deck, NumberCard, Option, Tray

CHOICES = 5
HIGHEST_TRUE_COUNT = 7
# A count above 0 changes the bet, so those cards come sooner.
SIGNS = {"high": (1, 3.0), "low": (-1, 1.0)}


def tray_deck(decks: int) -> Deck:
    facts = {f"tray-{decks}-{dealt}": dealt for dealt in _depths(decks)}
    return Deck(
        dict.fromkeys(facts, 1.0), lambda fact, chance: _tray_card(fact, decks, facts[fact], chance)
    )


def true_count_deck(decks: int) -> Deck:
    facts = {
        f"true-count-{left}-{name}": (left, sign, weight)
        for left in _depths(decks)
        for name, (sign, weight) in SIGNS.items()
    }

    def deal(fact: str, chance: Random) -> NumberCard:
        left, sign, _ = facts[fact]
        running = sign * chance.randint(1, max(floor(HIGHEST_TRUE_COUNT * left), 2))
        return _true_count_card(fact, decks, left, running, chance)

    return Deck({fact: weight for fact, (_, _, weight) in facts.items()}, deal)


def _depths(decks: int) -> list[float]:
    parts = parts_of_a_deck(decks)
    return [number / parts for number in range(1, decks * parts)]


def _tray_card(fact: str, decks: int, dealt: float, chance: Random) -> NumberCard:
    depths = _depths(decks)
    # A real pile is seldom a round number, but this one is never near the middle of two answers.
    slack = floor(depths[0] * len(DECK) / 5)
    cards = round(dealt * len(DECK)) + chance.randint(-slack, slack)
    lesson = [
        nmsg(
            "The tray held about %(count)s deck.",
            "The tray held about %(count)s decks.",
            Number(dealt),
        ),
        nmsg("That leaves %(count)s deck.", "That leaves %(count)s decks.", Number(decks - dealt)),
    ]
    return _card(
        fact,
        # Translators: The tray holds the cards that have been played.
        title=msg("Decks in the tray?"),
        note=nmsg("The shoe had %(count)s deck", "The shoe had %(count)s decks", decks),
        tray=Tray(cards, decks),
        answer=Number(dealt),
        choices=[Number(each) for each in _around(depths, dealt, chance)],
        lesson=" ".join(map(say, lesson)),
    )


def _true_count_card(
    fact: str, decks: int, left: float, running: int, chance: Random
) -> NumberCard:
    true = floor(running / left)
    near = range(true - CHOICES + 1, true + CHOICES)
    lesson = msg(
        "%(running)s ÷ %(decks)s = %(exact)s, so the true count is %(true)s.",
        running=_signed(running),
        decks=Number(left),
        exact=_signed(running / left),
        true=_signed(true),
    )
    return _card(
        fact,
        title=msg("Running count %(value)s", value=_signed(running)),
        note=nmsg("%(count)s deck left", "%(count)s decks left", Number(left)),
        tray=Tray(round((decks - left) * len(DECK)), decks),
        answer=Number(true, signed=True),
        choices=[Number(each, signed=True) for each in _around(near, true, chance)],
        lesson=say(lesson),
    )


def _around(numbers: Sequence[float], answer: float, chance: Random) -> Sequence[float]:
    """A run of them with the answer in any place, so that its place gives nothing away."""
    place, size = numbers.index(answer), min(CHOICES, len(numbers))
    first = chance.randint(max(place - size + 1, 0), min(place, len(numbers) - size))
    return numbers[first : first + size]


def _card(
    fact: str,
    title: Text,
    note: Text,
    tray: Tray,
    answer: Number,
    choices: list[Number],
    lesson: str,
) -> NumberCard:
    return NumberCard(
        fact=fact,
        tray=tray,
        title=say(title),
        note=say(note),
        options=[
            Option(str(each.value), with_true_minus(each), "", each == answer) for each in choices
        ],
        answer=str(answer.value),
        lesson=lesson,
    )


def _signed(count: float) -> str:
    return with_true_minus(Number(count, signed=True))
