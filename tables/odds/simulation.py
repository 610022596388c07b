"""One player who follows the coach and never insures, at the engine that live tables run."""

import multiprocessing
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bots import choose_action
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK, Card
from tables.engine.chips import CHIP
from tables.engine.shoe import Shoe
from tables.engine.table import commands
from tables.engine.table.apply import apply, open_table
from tables.engine.table.shoes import SEED_BYTES
from tables.engine.table.state import State

# Each batch has its own seed, so the result does not depend on which worker plays it.
BATCH_ROUNDS = 5_000
CONFIDENCE = 0.95
# Far more than one seat's round uses, so a fresh shoe is shuffled no deeper.
_TOP_CARDS = 52
_PLAYER = _SEAT = 1


class Sample(NamedTuple):
    """Sums over rounds of one chip each. They are integers, so they add up in any order."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def plus(self, other: "Sample") -> "Sample":
        return Sample(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def house_edge_pct(self) -> float:
        return 100 * -self.net / (self.rounds * CHIP)

    @property
    def margin_pct(self) -> float:
        """Half the width of the edge's confidence interval. It takes two rounds or more."""
        variance = (self.net_squared - self.net**2 / self.rounds) / (self.rounds - 1)
        deviations = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
        return 100 * deviations * sqrt(variance / self.rounds) / CHIP


def simulate(
    rules: Rules, analysis: Analysis, rounds: int, seed: int, workers: int = 1
) -> Iterator[Sample]:
    """The running sample, batch by batch. With a `penetration` of 0, every shoe is fresh."""
    sizes = [min(BATCH_ROUNDS, rounds - start) for start in range(0, rounds, BATCH_ROUNDS)]
    seeds = [f"{seed}/{number}" for number in range(len(sizes))]
    play = partial(play_batch, rules, analysis)
    pool = None
    if min(workers, len(sizes)) > 1:
        spawn = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(workers, spawn, initializer=_leave_interrupts_to_parent)
    try:
        total = Sample()
        for batch in pool.map(play, sizes, seeds) if pool else map(play, sizes, seeds):
            yield (total := total.plus(batch))
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def play_batch(rules: Rules, analysis: Analysis, rounds: int, seed: str) -> Sample:
    random = Random(seed)
    state = open_table(replace(rules, min_bet=1), random.randbytes(SEED_BYTES))
    sit = commands.Sit(_PLAYER, chips=rounds * 2 * rules.max_hands * CHIP, seat=_SEAT)
    state = apply(state, sit, 0, b"").state
    cards = list(DECK * rules.decks)
    net = net_squared = 0
    for _ in range(rounds):
        if not rules.penetration:
            state = _with_fresh_shoe(state, cards, random)
        next_seed = random.randbytes(SEED_BYTES)
        bet = commands.PlaceBet(_PLAYER, state.round_number, CHIP)
        step = apply(state, bet, 0, next_seed)
        while step.record is None:
            act = commands.Act(_PLAYER, step.state.decision, _choose(step.state, analysis))
            step = apply(step.state, act, 0, next_seed)
        state, won = step.state, step.record.result.seats[0].net
        net += won
        net_squared += won * won
    return Sample(rounds, net, net_squared)


def _with_fresh_shoe(state: State, cards: list[Card], random: Random) -> State:
    """The first steps of Fisher-Yates: the checkable shuffle would cost more than the round."""
    size, uniform = len(cards), random.random
    for i in range(_TOP_CARDS):
        j = i + int(uniform() * (size - i))
        cards[i], cards[j] = cards[j], cards[i]
    top = Shoe(tuple(cards[:_TOP_CARDS]))
    return replace(state, shoe=replace(state.shoe, order=top, player_seeds=(), cut=size))


def _choose(state: State, analysis: Analysis) -> Action:
    round_ = state.round
    assert round_ is not None
    hands, legal = round_.spots[_SEAT].hands, legal_actions(state.rules, round_, _SEAT)
    cards = hands[round_.hand_in_play(_SEAT)].cards
    return choose_action(analysis, cards, round_.dealer[0], legal, len(hands))


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
