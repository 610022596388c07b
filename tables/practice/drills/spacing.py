"""Spaced repetition: how well each fact is known, and which to ask next. Times are milliseconds.

The method is Leitner's boxes: a fact that is remembered when due moves up a level and rests longer.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

MINUTE, DAY = 60_000, 86_400_000
# By level, how long a fact rests before it is due.
RESTS = (0, MINUTE, 10 * MINUTE, DAY, 4 * DAY, 16 * DAY, 60 * DAY)
MISSED, KNOWN_AT_SIGHT, MASTERED = 0, 2, 3
CARDS_BETWEEN = 4  # at least, between two showings of one fact, if the deck is large enough


class Memory(NamedTuple):
    level: int
    at: int  # when its rest began

    @property
    def due_at(self) -> int:
        return self.at + RESTS[self.level]


class Mastery(StrEnum):
    NEW = "new"
    MISSED = "missed"
    LEARNING = "learning"
    MASTERED = "mastered"


def after_answer(memory: Memory | None, right: bool, now: int) -> Memory:
    """One sitting can master a fact. Only remembering it after its rest takes it higher."""
    if not right:
        return Memory(MISSED, now)
    if memory is None:
        return Memory(KNOWN_AT_SIGHT, now)
    if memory.level >= MASTERED and now < memory.due_at:
        return memory  # restarting the rest would hold back someone who practises daily
    return Memory(min(memory.level + 1, len(RESTS) - 1), now)


def after_table_mistake(memory: Memory | None, at: int) -> Memory:
    """It counts as a wrong answer, unless the fact has been drilled since."""
    return memory if memory and memory.at >= at else Memory(MISSED, at)


def mastery_of(memories: Iterable[Memory | None]) -> Mastery:
    """Of some facts together, such as those in one cell of the chart."""
    levels = [memory.level if memory else None for memory in memories]
    if MISSED in levels:
        return Mastery.MISSED
    if all(level is None for level in levels):
        return Mastery.NEW
    mastered = all(level is not None and level >= MASTERED for level in levels)
    return Mastery.MASTERED if mastered else Mastery.LEARNING


def next_facts(
    weights: Mapping[str, float],
    memories: Mapping[str, Memory],
    now: int,
    count: int,
    chance: Random,
    held: Sequence[str] = (),
) -> list[str]:
    """What to ask after those that the learner has `held` ready, in order.

    Missed, new and due facts take turns. Any room left goes to a random draw, in which each level
    makes a fact three times rarer.
    """
    free = [fact for fact in weights if fact not in held]
    known = {fact: memories[fact] for fact in free if fact in memories}
    missed = [fact for fact in known if known[fact].level == MISSED]
    due = [fact for fact in known if known[fact].level > MISSED and known[fact].due_at <= now]
    new = [fact for fact in free if fact not in known]
    missed.sort(key=lambda fact: -known[fact].at)
    due.sort(key=lambda fact: (known[fact].level, known[fact].due_at))
    new.sort(key=lambda fact: chance.expovariate(weights[fact]))
    chosen = [fact for fact in chain(*zip_longest(missed, new, due)) if fact][:count]

    odds = {fact: 3.0 ** -memories.get(fact, Memory(1, now)).level for fact in weights}
    between = min(CARDS_BETWEEN, len(weights) // 2)
    while len(chosen) < count:
        recent = [*held, *chosen][-between:] if between else []
        others = [fact for fact in weights if fact not in recent]
        chosen += chance.choices(others, [odds[fact] for fact in others])
    return chosen
