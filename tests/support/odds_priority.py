"""The odds worker, at the same priority as everything else that the tests run.

It lowers its priority to let its own room's tables go first. Beside the tests' other rooms and
browsers, it would then get so little of a core that an analysis could time out.
"""

import os
import runpy
import sys

from tables.odds import worker


def keep_odds_worker_priority():
    """For the workers that this process and its forks start."""
    worker.COMMAND = [sys.executable, "-m", __name__]


if __name__ == "__main__":
    os.nice = lambda increment: 0
    runpy.run_module(worker.__name__, run_name="__main__")
