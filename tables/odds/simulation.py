"""Shares a simulation between processes."""

import multiprocessing
import signal
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.simulator.machine import Machine
from tables.engine.blackjack.simulator.runs import play_run

# Each part has its own seed, so the result does not depend on which worker plays it.
PART_ROUNDS = 5_000_000
_Part = tuple[int, tuple[int, int]]  # its rounds and its seed


class WorkerDied(Exception):
    """The run is incomplete."""


def simulate(machine: Machine, rounds: int, seed: int, workers: int) -> Generator[Run]:
    """The run so far, after each part. Closing it stops the workers at once."""
    seed %= 2**128  # numpy takes no negative seed
    starts = range(0, rounds, PART_ROUNDS)
    parts = ((min(PART_ROUNDS, rounds - start), (start // PART_ROUNDS, seed)) for start in starts)
    workers = min(workers, len(starts))
    with ExitStack() as stack:
        if workers == 1:
            played: Iterator[Run] = (play_run(machine, *part) for part in parts)
        else:
            played = _share(machine, parts, [_start_worker(stack) for _ in range(workers)])
        total = Run()
        for run in played:
            yield (total := total.plus(run))


def _start_worker(stack: ExitStack) -> Connection:
    """A pool will not do: an executor cannot be stopped, and a `Pool` waits for a dead worker."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_work, args=[theirs])
    # The worker inherits this, so Ctrl-C prints no traceback while it is still importing.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
        for last_step in (ours.close, process.join, process.kill):
            stack.callback(last_step)
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        theirs.close()
    return ours


def _share(machine: Machine, parts: Iterator[_Part], busy: list[Connection]) -> Iterator[Run]:
    try:
        for worker in busy:
            worker.send(machine)
            worker.send(next(parts))
        while busy:
            for worker in cast(list[Connection], wait(busy)):
                run = worker.recv()
                if part := next(parts, None):
                    worker.send(part)
                else:
                    busy.remove(worker)
                yield run
    except (EOFError, ConnectionError) as error:
        raise WorkerDied from error


def _work(parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows inherits no signal's handling
    with suppress(EOFError, ConnectionError):  # the parent was killed
        machine = parent.recv()
        while True:
            parent.send(play_run(machine, *parent.recv()))
