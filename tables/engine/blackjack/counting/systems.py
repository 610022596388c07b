"""Counting systems. Each is a tag for every number of points, and the rest follows from those."""

import re
from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.cards import DECK, Rank


class UnknownSystem(ValueError):
    """A name that no system has."""


class Count(NamedTuple):
    true: float
    playing: float  # what the indices are compared with: `true`, or else the running count


class System(NamedTuple):
    key: str
    name: str
    tags: tuple[int, ...]  # by points, the ace first

    @property
    def pivot(self) -> int:
        """What one deck's tags add up to, and so the running count at the end of any shoe."""
        return self._sum(fresh_shoe(1))

    @property
    def balanced(self) -> bool:
        """An unbalanced system is played by its running count, with no dividing by decks."""
        return self.pivot == 0

    @property
    def count_name(self) -> str:
        """Of the count that it is played by. In English, for the command."""
        return "true count" if self.balanced else "running count"

    @property
    def tags_by_rank(self) -> dict[Rank, int]:
        return {card.rank: self.tags[POINTS[card] - 1] for card in DECK}

    def start(self, decks: int) -> int:
        return self.running_count(fresh_shoe(decks))

    def running_count(self, unseen: Sequence[int]) -> int:
        return self.pivot - self._sum(unseen)

    def true_count(self, unseen: Sequence[int]) -> float:
        """How rich the unseen cards are, per deck. It is 0 for a fresh shoe in every system.

        It is rounded to a tenth, half up as in the browser, so the count shown is the count judged.
        """
        tenths = -self._sum(unseen) * len(DECK) * 10 / max(sum(unseen), 1)
        return (self.pivot * 10 + floor(tenths + 0.5)) / 10

    def is_fair_estimate(self, guess: float, unseen: Sequence[int]) -> bool:
        """Whether a true count is as near as counting by eye gets, in a balanced system.

        Counters judge the decks left to a half, either way, and then round or floor the quotient.
        """
        halves = 2 * sum(unseen) / len(DECK)
        by_eye = [2 * self.running_count(unseen) / max(n, 1) for n in (floor(halves), ceil(halves))]
        return any(abs(guess - count) <= 1 for count in (self.true_count(unseen), *by_eye))

    def count_of(self, unseen: Sequence[int]) -> Count:
        true = self.true_count(unseen)
        return Count(true, true if self.balanced else self.running_count(unseen))

    def halfway(self, playing: int, decks: int) -> Count:
        """What a count means with half of the shoe dealt."""
        true = playing if self.balanced else self.pivot + (playing - self.pivot) * 2 / decks
        return Count(true, playing)

    def playing_halfway(self, true: float, decks: int) -> float:
        """The inverse of `halfway`, rounded so that a whole count comes back whole."""
        return true if self.balanced else round(self.pivot + (true - self.pivot) * decks / 2, 6)

    def _sum(self, cards: Sequence[int]) -> int:
        return sum(tag * count for tag, count in zip(self.tags, cards, strict=True))


# fmt: off
SYSTEMS = {system.key: system for system in (
    #                                  A  2  3  4  5  6  7  8   9  10
    System("hi-lo",     "Hi-Lo",     (-1, 1, 1, 1, 1, 1, 0, 0,  0, -1)),
    System("ko",        "KO",        (-1, 1, 1, 1, 1, 1, 1, 0,  0, -1)),
    System("hi-opt-i",  "Hi-Opt I",  ( 0, 0, 1, 1, 1, 1, 0, 0,  0, -1)),
    System("hi-opt-ii", "Hi-Opt II", ( 0, 1, 1, 2, 2, 1, 1, 0,  0, -2)),
    System("omega-ii",  "Omega II",  ( 0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    System("zen",       "Zen",       (-1, 1, 1, 2, 2, 2, 1, 0,  0, -2)),
)}
# fmt: on
HI_LO = SYSTEMS["hi-lo"]


def find_system(name: str) -> System:
    """By name as people type it, such as "hilo" or "Hi-Opt 2". Raises `UnknownSystem`."""
    for system in SYSTEMS.values():
        if _letters(system.key) == _letters(name):
            return system
    raise UnknownSystem(f"{name!r} is not a counting system. Choose from {', '.join(SYSTEMS)}.")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()).replace("1", "i").replace("2", "ii")
