"""Daphne, set up for a room."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from casino.server import shortcuts
from casino.server.body_limit import limit_bodies
from casino.server.connection_limit import MOST_ON_WINDOWS, limit_connections
from casino.server.sockets import set_up_sockets
from casino.server.static_channel import answer_static_files_early
from casino.server.stopping import stop_on_signal

logger = logging.getLogger(__name__)

# A message over the protocol's own limit is answered with an error. One over this closes the
# socket unread.
MAX_MESSAGE_BYTES = 64 * 1024
# A socket that has been silent this long is pinged, and then has this long to answer.
PING_AFTER_SECONDS = 30
PING_TIMEOUT_SECONDS = 20


class RoomServer(Server):  # type: ignore[misc]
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


def serve(listener: socket.socket, application: Any, on_start: Callable[[], None]) -> None:
    """Serve on a socket that is already listening, until the process is told to stop."""

    def ready() -> None:
        globalLogPublisher.addObserver(_log_twisted_error)  # type: ignore[arg-type]
        set_up_sockets(server)
        limit_bodies(server.http_factory)
        answer_static_files_early(server.http_factory)
        server.http_factory.log = lambda request: None  # it formats a line that nothing keeps
        if sys.platform == "win32":
            limit_connections(server.http_factory, MOST_ON_WINDOWS)
        for shortcut in shortcuts.SHORTCUTS:
            shortcut(server)
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        # Daphne has no ASGI lifespan, and deadlines must fire before anybody connects.
        twisted_loop.call_soon(on_start)

    server = RoomServer(
        application,
        endpoints=["unused"],
        ready_callable=ready,
        signal_handlers=False,
        ping_interval=PING_AFTER_SECONDS,
        ping_timeout=PING_TIMEOUT_SECONDS,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        server_name="soft17",
    )
    # Daphne's constructor demands an endpoint to bind, but `listener` is bound already.
    server.endpoints = []
    stop_on_signal(lambda: twisted_loop.call_soon_threadsafe(server.stop))
    server.run()
