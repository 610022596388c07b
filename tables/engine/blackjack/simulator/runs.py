"""Plays a number of rounds, and adds up their results by count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from tables.engine.blackjack.counting.run import SAMPLES, NetTally, Run
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.simulator.machine import Ints, Machine
from tables.engine.blackjack.simulator.rounds import Rounds, play_shoes
from tables.engine.blackjack.simulator.shoes import Shoes

# Fewer shoes at once spend more on calling numpy, and more outgrow the processor's cache.
MOST_SHOES = 49_152
_CARDS_A_ROUND = 5.5
_TO_SPARE = 0.997  # a few shoes too many cost less than another batch
_NETS = np.arange(256).astype(np.int8).astype(np.int64)  # by the byte that holds each
_POWERS = _NETS[:, None] ** np.arange(len(NetTally._fields))  # what each net adds to a tally


def play_run(machine: Machine, rounds: int, seed: int | Sequence[int]) -> Run:
    """In this process. The same seed deals the same cards, and memory does not grow with rounds."""
    sums: dict[int, Ints] = defaultdict(
        lambda: np.zeros((SAMPLES, len(NetTally._fields)), np.int64)
    )
    for batch in _batches(machine, rounds, np.random.Generator(np.random.SFC64(seed))):
        for count, by_sample in _sums_by_count(batch):
            sums[count] += by_sample

    def tallies(samples: slice) -> dict[int, NetTally]:
        found = {count: NetTally(*sums[count][samples].sum(0).tolist()) for count in sorted(sums)}
        return {count: tally for count, tally in found.items() if tally.rounds}

    samples = tuple(Run(tallies(slice(number, number + 1))) for number in range(SAMPLES))
    return Run(tallies(slice(None)), samples)


def _batches(machine: Machine, left: int, random: np.random.Generator) -> Iterator[Rounds]:
    cards, cut = fresh_shoe(machine.rules.decks), machine.rules.cards_before_cut
    rounds_a_shoe = max(cut / _CARDS_A_ROUND, 1)  # at first a guess, and then as measured
    while left:
        wanted = ceil(left / rounds_a_shoe)
        count = ceil(wanted / ceil(wanted / MOST_SHOES))
        batch = play_shoes(machine, Shoes(cards, count, random), cut)
        if len(batch.nets) > count:
            rounds_a_shoe = _TO_SPARE * len(batch.nets) / count
        if len(batch.nets) > left:
            # Leave out whole shoes. The rounds that ended last are the longer and deeper ones.
            kept = batch.shoes.argsort(kind="stable")[:left]
            batch = Rounds(*(column.take(kept) for column in batch))
        left -= len(batch.nets)
        yield batch


def _sums_by_count(batch: Rounds) -> Iterator[tuple[int, Ints]]:
    """For each count, a row for each sample, which holds the fields of a `NetTally`."""
    low, high = int(batch.counts.min()), int(batch.counts.max())
    samples = (batch.shoes & SAMPLES - 1).astype(np.int16)  # the remainder, but faster
    cells = ((batch.counts - low) * SAMPLES + samples).astype(np.intp)
    cells *= len(_NETS)
    cells += batch.nets.view(np.uint8)
    seen = np.bincount(cells, minlength=(high - low + 1) * SAMPLES * len(_NETS))
    seen = seen.reshape(-1, SAMPLES, len(_NETS))
    paid = seen.any(axis=(0, 1))  # few of the nets ever are
    return enumerate(seen[..., paid] @ _POWERS[paid], low)
