"""`soft17`, but its clock skips six seconds, as after a stall, in the middle of a handshake.

It does so for `?stall`.
"""

import asyncio
import sys
import time

from casino import cli
from casino.cli.django_setup import set_up_django

if __name__ == "__main__":
    set_up_django()
    from tables.live.sockets.push_consumer import PushConsumer

    async def accept_after_a_stall(self, accept=PushConsumer.accept):
        if self.scope["query_string"] == b"stall":
            before = time.monotonic
            time.monotonic = lambda: before() + 6
            await asyncio.sleep(0.01)  # lets the timers that fell due go first
        await accept(self)

    PushConsumer.accept = accept_after_a_stall
    sys.exit(cli.main(sys.argv[1:]))
