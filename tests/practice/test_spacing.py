"""What is missed comes back sooner, and what is known comes back rarely."""

from collections import Counter
from itertools import pairwise
from random import Random

from tables.practice.drills.spacing import (
    DAY,
    MASTERED,
    MINUTE,
    Memory,
    after_answer,
    after_table_mistake,
    mastery_of,
    next_facts,
)

NOW = 1000 * DAY
DECK = {f"fact {number}": 1.0 for number in range(40)}


def answered(*answers, memory=None):
    for right in answers:
        memory = after_answer(memory, right, NOW)
    return memory


def test_a_fact_is_mastered_by_two_right_answers_or_three_after_a_miss():
    histories = [
        [],
        [True],
        [True] * 2,
        [True, True, False],
        [False, True, True],
        [False, *[True] * 3],
    ]
    assert [mastery_of([answered(*each)]) for each in histories] == [
        *("new", "learning", "mastered", "missed", "learning", "mastered")
    ]


def test_only_remembering_a_fact_after_its_rest_lengthens_the_rest():
    memory, rests = answered(*[True] * 50), []
    for _ in range(5):
        rests.append((memory.due_at - memory.at) // DAY)
        memory = after_answer(memory, True, memory.due_at)
    assert rests == [1, 4, 16, 60, 60]


def test_an_early_answer_does_not_restart_the_rest():
    memory = None
    for day in range(15):
        memory = after_answer(memory, True, NOW + day * 23 * 60 * MINUTE)
    assert memory.due_at - memory.at == 16 * DAY


def test_a_mistake_at_a_table_counts_unless_the_fact_was_drilled_since():
    known = answered(True, True)
    assert after_table_mistake(known, NOW - 1) == known
    assert after_table_mistake(known, NOW + 1) == after_answer(known, False, NOW + 1)


def test_a_cell_is_as_weak_as_its_weakest_fact():
    known = answered(True, True)
    assert mastery_of([known, None]) == "learning"
    assert mastery_of([known, answered(False)]) == "missed"


def test_missed_new_and_due_facts_take_turns_before_any_that_is_resting():
    memories = dict.fromkeys(DECK, Memory(MASTERED, NOW)) | {
        "fact 1": Memory(0, NOW - DAY),
        "fact 2": Memory(0, NOW - MINUTE),
        "fact 3": Memory(MASTERED, NOW - DAY),
    }
    del memories["fact 4"]
    asked = next_facts(DECK, memories, NOW, 4, Random(1))
    assert asked == ["fact 2", "fact 4", "fact 3", "fact 1"]
    assert next_facts(DECK, memories, NOW, 1, Random(1), held=asked[:3]) == ["fact 1"]


def test_with_nothing_due_a_weak_fact_is_asked_far_more_often_than_a_known_one():
    memories = dict.fromkeys(DECK, Memory(MASTERED, NOW)) | {"fact 0": Memory(1, NOW)}
    asked = next_facts(DECK, memories, NOW, 2000, Random(1))
    times = Counter(asked)
    assert times.pop("fact 0") > 3 * max(times.values())
    assert all(first != second for first, second in pairwise(asked))


def test_a_deck_of_one_fact_can_still_be_drilled():
    assert next_facts({"only": 1}, {}, NOW, 3, Random(1)) == ["only"] * 3
