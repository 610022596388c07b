"""`soft17`, but time stands still for its pings and their time-outs until a test moves it on.

The time, in seconds, is the size of the file `clock` in the data folder.
"""

import sys
import time
from types import SimpleNamespace

from casino import cli
from casino.cli.django_setup import set_up_django
from casino.config.data_dir import data_dir


def main():
    set_up_django()
    from casino.server import room_server

    clock = data_dir() / "clock"
    clock.touch()
    room_server.time = SimpleNamespace(time=time.time, monotonic=lambda: clock.stat().st_size)
    return cli.main(sys.argv[1:])
