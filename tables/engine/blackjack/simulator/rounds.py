"""Plays many shoes to their cut cards, one card from every shoe at a time.

The shoes are at different points of different rounds, but always at the same depth. So no shoe
waits for another, and the cards unseen are one number for them all. A shoe that runs dry finishes
its round from the discards, at a fresh shoe's count.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.typing import DTypeLike

from tables.engine.blackjack.counting.shown import BURNED
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.simulator import nets
from tables.engine.blackjack.simulator.machine import Ints, Machine
from tables.engine.blackjack.simulator.shoes import Shoes
from tables.engine.cards import DECK


class Rounds(NamedTuple):
    """A column for each fact. Each shoe's rounds are in the order in which they were played."""

    shoes: Ints
    counts: Ints  # when the bet was made, rounded down
    nets: Ints  # in tenths of the bet


class _Spots(Struct):
    """A column for each fact, with a place for each shoe in play."""

    state: Ints
    nets: Ints
    first_card: Ints  # the round's place in the shoe
    hole: Ints
    hands: Ints
    hands_waiting: Ints
    split_hand: Ints  # the state that each waiting hand starts from
    running_count: Ints  # with the hole card
    hole_tag: Ints
    betting_count: Ints


def play_shoes(machine: Machine, shoes: Shoes, cut: int) -> Rounds:
    """A shoe is retired after the round in which `cut` cards are out, the burn card among them."""
    return _Game(machine, shoes, cut).play()


class _Game:
    def __init__(self, machine: Machine, shoes: Shoes, cut: int) -> None:
        self._machine, self._shoes, self._cut = machine, shoes, cut
        self._hole_cards = 1 if machine.rules.hole_card is HoleCard.PEEK else 0
        system = machine.system
        self._first_count = system.start(machine.rules.decks) if system else 0
        self._divides = bool(system and system.balanced)

        def each(value: int, kind: DTypeLike = np.int16) -> Ints:
            return np.full(len(shoes.numbers), value, kind)

        self._spots = _Spots(
            state=each(machine.start, machine.after_count.dtype),
            nets=each(nets.NOTHING, np.int64),
            first_card=each(BURNED),
            hole=each(0, np.uint8),
            hands=each(1, np.uint8),
            hands_waiting=each(0, np.uint8),
            split_hand=each(0, machine.after_count.dtype),
            running_count=each(self._first_count),
            hole_tag=each(0, np.int8),
            betting_count=each(self._first_count),
        )

    def play(self) -> Rounds:
        machine, shoes, played = self._machine, self._shoes, []
        shoes.deal()  # the burn card
        while len(shoes.numbers):
            if shoes.position == shoes.size:
                shoes.reshuffle_discards(self._spots.first_card)
            self._take(shoes.deal())
            self._split(self._from(machine.first_splitting))
            self._end_hands(self._from(machine.first_hand_over))
            over = self._from(machine.first_round_over)
            played.append(self._settle(over))
            if shoes.position < self._cut:
                self._start_rounds(over)
            elif len(over):
                self._retire_shoes()
        return Rounds(*map(np.concatenate, zip(*played, strict=True)))

    def _from(self, state: int) -> Ints:
        """The places of the spots that are at this state, or at one with a higher number."""
        return (self._spots.state >= state).nonzero()[0]

    def _take(self, cards: Ints) -> None:
        """Deal each card to whoever is waiting for it, and make any decision that follows."""
        machine, spots = self._machine, self._spots
        is_hole = spots.state < machine.start
        spots.hole += cards * is_hole.view(np.uint8)
        choices = _at(machine.after_card, spots.state + cards)
        if machine.system:
            tags = choices.astype(np.int8)
            spots.running_count += tags
            spots.hole_tag += tags * is_hole.view(np.int8)
        choices >>= nets.BYTE
        if len(machine.counts) > 1:
            low, high = np.int16(machine.counts[0]), np.int16(machine.counts[-1])
            counts = self._count(spots.running_count - spots.hole_tag, self._hole_cards)
            choices += counts.clip(low, high) - low
        spots.state = _at(machine.after_count, choices)

    def _count(self, running_counts: Ints, face_down: int = 0) -> Ints:
        shoes = self._shoes
        if shoes.position > shoes.size:  # the discards are back, so the count starts again
            return np.full_like(running_counts, self._first_count)
        if not self._divides:
            return running_counts
        return running_counts * len(DECK) // (shoes.size - shoes.position + BURNED + face_down)

    def _split(self, at: Ints) -> None:
        machine, spots = self._machine, self._spots
        states = spots.state[at]
        spots.nets[at] += machine.nets[states]
        spots.hands[at] = hands = spots.hands[at] + 1
        spots.hands_waiting[at] += 1
        spots.state[at] = spots.split_hand[at] = machine.split_hands[states + hands]

    def _end_hands(self, at: Ints) -> None:
        """It is the dealer's turn, unless a split hand is waiting."""
        machine, spots = self._machine, self._spots
        states = _at(spots.state, at).astype(np.intp)
        spots.nets[at] = so_far = _at(spots.nets, at) + _at(machine.nets, states)
        holes = _at(spots.hole, at) * np.intp(nets.MOST_REASONS)
        turns = _at(machine.upcards, states) + holes + (so_far >> nets.REASONS_SHIFT)
        spots.state[at] = _at(machine.dealers_turns, turns)

        waiting = at[_at(spots.hands_waiting, at) > 0]
        spots.hands_waiting[waiting] -= 1
        spots.state[waiting] = spots.split_hand[waiting]

    def _settle(self, at: Ints) -> Rounds:
        spots = self._spots
        paid = _at(spots.nets, at) >> _at(self._machine.shifts, _at(spots.state, at))
        won = (paid - nets.ZERO).astype(np.int8)  # which keeps one byte
        return Rounds(_at(self._shoes.numbers, at), _at(spots.betting_count, at), won)

    def _start_rounds(self, at: Ints) -> None:
        spots = self._spots
        spots.state[at] = self._machine.start
        spots.nets[at] = nets.NOTHING
        spots.first_card[at] = self._shoes.position
        spots.hole[at] = spots.hole_tag[at] = 0
        spots.hands[at] = 1
        spots.betting_count[at] = self._count(_at(spots.running_count, at))

    def _retire_shoes(self) -> None:
        (playing,) = (self._spots.state < self._machine.first_round_over).nonzero()
        self._spots = _Spots(*(_at(column, playing) for column in astuple(self._spots)))
        self._shoes.keep(playing)


def _at(column: Ints, places: Ints) -> Ints:
    """`column[places]`. Every place is in range, and clipping is faster than checking."""
    return column.take(places, mode="clip")
