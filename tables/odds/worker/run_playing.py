"""Plays a run for the planner. It loads numpy, so only a child process imports it."""

from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.simulator.machine import build_machine
from tables.engine.blackjack.simulator.runs import play_run
from tables.engine.blackjack.simulator.strategy import Strategy
from tables.odds.worker.run_order import RunOrder

SEED = 17  # so that a plan's address gives the same figures in every room


def play(order: RunOrder) -> Run:
    rules, indices, rounds = order
    strategy = Strategy(analyse(rules), indices.system, indices)
    return play_run(build_machine(rules, strategy), rounds, SEED)
