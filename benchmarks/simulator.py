"""Rounds in a CPU second: the simulator beside the engine that tables run."""

import os
import statistics
import time
from collections.abc import Callable
from random import Random

from benchmarks.bench import Bench, Figures
from tables.engine.blackjack.bots import choose_action
from tables.engine.blackjack.counting.systems import HI_LO
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.table import commands
from tables.engine.table.apply import apply, open_table
from tables.engine.table.shoes import SEED_BYTES
from tables.odds.worker import ONE_THREAD

ENGINE_ROUNDS = 3000
SIMULATED_ROUNDS = 5_000_000
_PLAYER = _SEAT = 1


def measure(bench: Bench) -> Figures:
    os.environ.update(ONE_THREAD)  # read when numpy is imported
    from tables.engine.blackjack.counting.indexer import find_indices
    from tables.engine.blackjack.odds.analyser import analyse
    from tables.engine.blackjack.simulator.machine import build_machine
    from tables.engine.blackjack.simulator.runs import play_run
    from tables.engine.blackjack.simulator.strategy import Strategy

    rules = Rules(min_bet=1)
    analysis = analyse(rules)
    counter = build_machine(rules, Strategy(analysis, HI_LO, find_indices(rules)[HI_LO.key]))
    fresh = build_machine(Rules(penetration=0), Strategy(analysis, exact_cards=True))
    turns = [
        (
            _a_second(ENGINE_ROUNDS, lambda rounds: _play_at_a_table(rules, analysis, rounds)),
            _a_second(SIMULATED_ROUNDS, lambda rounds: play_run(counter, rounds, 1)),
            _a_second(SIMULATED_ROUNDS, lambda rounds: play_run(fresh, rounds, 1)),
        )
        for _ in range(2 if bench.quick else 7)
    ]
    engine, counting, flat = map(statistics.median, zip(*turns, strict=True))
    return {
        "engine_rounds_a_cpu_second": engine,
        "simulator_million_rounds_a_cpu_second": counting / 1e6,
        "simulator_vs_engine": counting / engine,
        "simulator_from_fresh_shoes_vs_engine": flat / engine,
    }


def _a_second(rounds: int, play: Callable[[int], object]) -> float:
    start = time.process_time()
    play(rounds)
    return rounds / (time.process_time() - start)


def _play_at_a_table(rules: Rules, analysis: Analysis, rounds: int) -> None:
    """One bot's flat bets, with no database or sockets."""
    random = Random(1)
    state = open_table(rules, random.randbytes(SEED_BYTES))
    state = apply(state, commands.Sit(_PLAYER, chips=10 * rounds * CHIP, seat=_SEAT), 0, b"").state
    for _ in range(rounds):
        seed = random.randbytes(SEED_BYTES)
        step = apply(state, commands.PlaceBet(_PLAYER, state.round_number, CHIP), 0, seed)
        while step.record is None and (round_ := step.state.round):
            hands, legal = round_.spots[_SEAT].hands, legal_actions(rules, round_, _SEAT)
            cards = hands[round_.hand_in_play(_SEAT)].cards
            action = choose_action(analysis, cards, round_.dealer[0], legal, len(hands))
            step = apply(step.state, commands.Act(_PLAYER, step.state.decision, action), 0, seed)
        state = step.state
