"""`soft17`, with pings that come and time out within seconds."""

import sys

from casino import cli
from casino.cli.django_setup import set_up_django

if __name__ == "__main__":
    set_up_django()
    from casino.server import room_server

    room_server.PING_EVERY_SECONDS = 1
    room_server.PING_TIMEOUT_SECONDS = 3
    sys.exit(cli.main(sys.argv[1:]))
