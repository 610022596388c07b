"""`soft17`, but time stands still for its rate limits until a test moves it on.

The time, in seconds, is the size of the file `clock` in the data folder.
"""

import sys

from casino import cli
from casino.config.data_dir import data_dir
from tables.accounts import token_bucket

if __name__ == "__main__":
    clock = data_dir() / "clock"
    clock.touch()
    token_bucket.monotonic = lambda: clock.stat().st_size
    sys.exit(cli.main(sys.argv[1:]))
