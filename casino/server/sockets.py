"""Sets Daphne up for the room's sockets."""

import time

from daphne.server import Server
from twisted.internet import reactor

from casino.server.connection_limit import warn_when_out_of_files
from casino.server.handshakes import HandshakeQueue
from casino.server.websocket import RoomSocket


def set_up_sockets(server: Server) -> None:
    """Call it once Daphne has made its factories, and before it listens."""
    server.ws_factory.protocol = RoomSocket
    server.handshakes = HandshakeQueue()
    server.handshakes.watch(server.http_factory)
    warn_when_out_of_files()
    _time_by_the_monotonic_clock()


def _time_by_the_monotonic_clock() -> None:
    """Twisted's timers follow the system's clock, and would freeze if that were set back."""
    start = time.time() - time.monotonic()  # so that timers already set keep their times
    reactor.seconds = lambda: start + time.monotonic()  # type: ignore[method-assign,misc]
