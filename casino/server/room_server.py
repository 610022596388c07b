"""Daphne, set up for a room."""

import asyncio
import gc
import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from casino.server import compression
from casino.server.connection_limit import (
    MOST_ON_WINDOWS,
    limit_connections,
    warn_when_out_of_files,
)
from casino.server.handshakes import HandshakeQueue
from casino.server.request import use_room_requests
from casino.server.stopping import stop_on_signal
from casino.server.websocket import RoomSocket
from tables.language.words import load
from tables.live.broadcast.outbox import DIRECT_OUTBOX

logger = logging.getLogger(__name__)

# A message over the protocol's own limit is answered with an error. One over this closes the
# socket unread.
MAX_MESSAGE_BYTES = 64 * 1024
# A socket is pinged this often, and then has this long to answer.
PING_EVERY_SECONDS = 30
PING_TIMEOUT_SECONDS = 20


class RoomServer(Server):  # type: ignore[misc]
    def set_up(self) -> None:
        """Call it once Daphne has made its factories, and before it listens."""
        self.handshakes = HandshakeQueue()
        use_room_requests(self.http_factory)
        self.http_factory.log = lambda request: None  # it formats a line that nothing keeps
        if sys.platform == "win32":
            limit_connections(self.http_factory, MOST_ON_WINDOWS)
        self.ws_factory.protocol = RoomSocket
        self.ws_factory.setProtocolOptions(
            allowNullOrigin=True,  # `SameOrigin` refuses it, under any server
            autoPingInterval=PING_EVERY_SECONDS,
            autoPingTimeout=PING_TIMEOUT_SECONDS,
            failByDrop=False,  # a client that breaks the protocol is told why, in a close frame
            maxFramePayloadSize=MAX_MESSAGE_BYTES,
            maxMessagePayloadSize=MAX_MESSAGE_BYTES,
            openHandshakeTimeout=0,  # the request has been read, so only a stall would set it off
            perMessageCompressionAccept=compression.accept_first,
            utf8validateIncoming=False,  # Daphne's decoding checks it, after `RoomSocket` inflates
        )
        # Autobahn would copy its options to each socket, which takes 2 KB of the socket's 20.
        for option in RoomSocket.CONFIG_ATTRS:
            setattr(RoomSocket, option, staticmethod(getattr(self.ws_factory, option)))
        RoomSocket.CONFIG_ATTRS = ()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {DIRECT_OUTBOX: protocol}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Any:
        """Runs at shutdown. Daphne's version raises at a connection whose application has ended."""
        running = [details.get("application_instance") for details in self.connections.values()]
        cancelled = [task for task in running if task and task.cancel()]
        return Deferred.fromFuture(asyncio.gather(*cancelled, return_exceptions=True))


def _log_twisted_error(event: dict[str, Any]) -> None:
    """Daphne throws Twisted's log away, and with it any exception in a socket's own code."""
    if event["log_level"] >= LogLevel.error:
        failure = event.get("log_failure")
        logger.error("%s", formatEvent(event), exc_info=failure and failure.value)


def _time_by_the_monotonic_clock() -> None:
    """Twisted's timers follow the system's clock, and would freeze if that were set back."""
    start = time.time() - time.monotonic()  # so that timers already set keep their times
    reactor.seconds = lambda: start + time.monotonic()  # type: ignore[method-assign,misc]


def _collect_garbage_less() -> None:
    load(settings.LANGUAGE_CODE)  # its many objects belong with those of start-up
    gc.collect()
    gc.freeze()  # the objects that start-up made are never scanned again


def serve(listener: socket.socket, application: Any, on_start: Callable[[], None]) -> None:
    """Serve on a socket that is already listening, until the process is told to stop."""

    def ready() -> None:
        globalLogPublisher.addObserver(_log_twisted_error)  # type: ignore[arg-type]
        warn_when_out_of_files()
        _time_by_the_monotonic_clock()
        server.set_up()
        _collect_garbage_less()
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        # Daphne has no ASGI lifespan, and deadlines must fire before anybody connects.
        twisted_loop.call_soon(on_start)

    server = RoomServer(
        application,
        endpoints=["unused"],
        ready_callable=ready,
        signal_handlers=False,
        server_name="soft17",
    )
    # Daphne's constructor demands an endpoint to bind, but `listener` is bound already.
    server.endpoints = []
    stop_on_signal(lambda: twisted_loop.call_soon_threadsafe(server.stop))
    server.run()
