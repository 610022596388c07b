"""Plays a number of rounds, and adds up their results by count."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from tables.engine.blackjack.counting.run import Run, Tally
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.simulator.machine import Ints, Machine
from tables.engine.blackjack.simulator.rounds import play_shoes
from tables.engine.blackjack.simulator.shoes import Shoes

# Fewer shoes at once spend more on calling numpy, and more outgrow the processor's cache.
MOST_SHOES = 49_152
_CARDS_A_ROUND = 5.5
_TO_SPARE = 0.997  # a few shoes too many cost less than another batch
_NETS = np.arange(256).astype(np.int8).astype(np.int64)  # by the byte that holds each


def play_run(machine: Machine, rounds: int, seed: int | Sequence[int]) -> Run:
    """In this process. The same seed deals the same cards, and memory does not grow with rounds."""
    random = np.random.Generator(np.random.SFC64(seed))
    cards, cut = fresh_shoe(machine.rules.decks), machine.rules.cards_before_cut
    rounds_a_shoe = max(cut / _CARDS_A_ROUND, 1)  # at first a guess, and then as measured
    run = Run()
    while left := rounds - run.rounds:
        wanted = ceil(left / rounds_a_shoe)
        count = ceil(wanted / ceil(wanted / MOST_SHOES))
        shoes, counts, nets = play_shoes(machine, Shoes(cards, count, random), cut)
        if len(nets) > count:
            rounds_a_shoe = _TO_SPARE * len(nets) / count
        if len(nets) > left:
            # Leave out whole shoes. The rounds that ended last are the longer and deeper ones.
            kept = shoes.argsort(kind="stable")[:left]
            counts, nets = counts.take(kept), nets.take(kept)
        run = run.plus(_by_count(counts, nets))
    return run


def _by_count(counts: Ints, nets: Ints) -> Run:
    low, high = int(counts.min()), int(counts.max())
    cells = (counts - low).astype(np.int32) * len(_NETS) + nets.view(np.uint8)
    seen = np.bincount(cells, minlength=(high - low + 1) * len(_NETS)).reshape(-1, len(_NETS))
    sums = seen @ _NETS[:, None] ** np.arange(3)
    return Run({low + row: Tally(*each) for row, each in enumerate(sums.tolist()) if each[0]})
