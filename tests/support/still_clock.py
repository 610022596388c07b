"""`soft17`, but time stands still for its rate limits and its crowds until a test moves it on.

The time, in seconds, is the size of the file `clock` in the data folder.
"""

import sys
from types import SimpleNamespace

from casino import cli
from casino.config.data_dir import data_dir
from tables.accounts import token_bucket
from tables.live.timers import crowding


def main():
    clock = data_dir() / "clock"
    clock.touch()
    token_bucket.monotonic = lambda: clock.stat().st_size
    crowding.time = SimpleNamespace(monotonic=token_bucket.monotonic)
    return cli.main(sys.argv[1:])
