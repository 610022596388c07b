"""Every state of a round, numbered, with the tables that lead from one to the next.

A card is its points less one. States are numbered in tens, so that a state plus a card is a place
in a table. They are sorted by kind, so that one comparison finds every shoe that is at a kind.
"""

from bisect import bisect_left
from itertools import product
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.holdings import ALL_POINTS, points_name
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import MOST_HANDS, Rules
from tables.engine.blackjack.simulator import nets
from tables.engine.blackjack.simulator.states import (
    Choice,
    Dealing,
    HandOver,
    RoundOver,
    Splitting,
    State,
    Transitions,
)
from tables.engine.blackjack.simulator.strategy import Strategy
from tables.engine.cards import Card

Ints = NDArray[np.integer[Any]]
CARDS = [Card(f"{points_name(points)}S") for points in ALL_POINTS]
_KINDS = get_args(State)


class Machine(NamedTuple):
    rules: Rules
    system: System | None
    counts: range  # those that change a play, and one below them

    start: int  # every state before it waits for the hole card
    first_round_over: int
    first_hand_over: int
    first_splitting: int

    after_card: Ints  # by state + card: a choice, above a byte that holds the card's tag
    after_count: Ints  # by choice + the count's place in `counts`: a state
    shifts: Ints  # by `RoundOver` state
    nets: Ints  # by `HandOver` or `Splitting` state
    split_hands: Ints  # by `Splitting` state + how many hands that makes: a state
    upcards: Ints  # by `HandOver` state: a part of a place in `dealers_turns`
    dealers_turns: Ints  # by upcard, then hole card, then the nets' reasons: a state


def build_machine(rules: Rules, strategy: Strategy) -> Machine:
    transitions = Transitions(rules, strategy)
    peeks = rules.hole_card is HoleCard.PEEK
    dealers_turns = [
        transitions.dealers_turn((upcard, hole) if peeks else (upcard,), reasons)
        for upcard, hole, reasons in product(CARDS, CARDS, range(nets.MOST_REASONS))
    ]
    found = _explore(transitions, [Dealing(), *dealers_turns])
    states = sorted(found, key=lambda state: _KINDS.index(type(state)))
    numbers = {state: place * len(CARDS) for place, state in enumerate(states)}
    state_type = np.min_scalar_type(len(states) * len(CARDS))

    by_card = [found[state] for state in states if found[state]]
    counts, after_card, after_count = _tabulate_choices(by_card, numbers)
    tags = np.array(strategy.system.tags if strategy.system else [0] * len(CARDS), np.int8)

    shifts, added, split_hands, upcards = np.zeros((4, len(states) * len(CARDS)), np.int64)
    for state, number in numbers.items():
        match state:
            case RoundOver():
                shifts[number] = state.shift
            case HandOver():
                added[number] = state.nets
                upcards[number] = CARDS.index(state.upcard) * len(CARDS) * nets.MOST_REASONS
            case Splitting():
                added[number] = state.nets
                for hands in range(2, MOST_HANDS + 1):
                    split_hands[number + hands] = numbers[transitions.split_hand(state, hands)]

    def first(kind: type) -> int:
        later = _KINDS[_KINDS.index(kind) :]
        return len(CARDS) * sum(not isinstance(state, later) for state in states)

    return Machine(
        rules=rules,
        system=strategy.system,
        counts=counts,
        start=numbers[Dealing()],
        first_round_over=first(RoundOver),
        first_hand_over=first(HandOver),
        first_splitting=first(Splitting),
        after_card=(after_card << nets.BYTE | tags.view(np.uint8)).ravel(),
        after_count=after_count.astype(state_type),
        shifts=shifts,
        nets=added,
        split_hands=split_hands,
        upcards=upcards,
        dealers_turns=np.array([numbers[state] for state in dealers_turns], state_type),
    )


def _tabulate_choices(
    by_card: list[list[Choice]], numbers: dict[State, int]
) -> tuple[range, Ints, Ints]:
    """The counts that matter, where each card's choice starts, and each choice's state by count."""
    choices = dict.fromkeys(choice for row in by_card for choice in row)
    changes = [int(count) for choice in choices for count, _ in choice[1:]]
    counts = range(min(changes, default=1) - 1, max(changes, default=0) + 1)
    by_count = np.empty((len(choices), len(counts)), np.int32)
    for row, choice in zip(by_count, choices, strict=True):
        for count, state in choice:
            row[bisect_left(counts, count) :] = numbers[state]
    starts = {choice: place * len(counts) for place, choice in enumerate(choices)}
    chosen = np.array([[starts[choice] for choice in row] for row in by_card], np.int32)
    return counts, chosen, by_count.ravel()


def _explore(transitions: Transitions, starts: list[State]) -> dict[State, list[Choice]]:
    """Every state that can be reached, with where each card leads if it takes one."""
    found: dict[State, list[Choice]] = {}
    queue = list(starts)
    for state in queue:
        if state in found:
            continue
        found[state] = []
        if isinstance(state, Splitting):
            queue += [transitions.split_hand(state, hands) for hands in range(2, MOST_HANDS + 1)]
        elif not isinstance(state, HandOver | RoundOver):
            found[state] = [transitions.after(state, card) for card in CARDS]
            queue += [following for choice in found[state] for _, following in choice]
    return found
