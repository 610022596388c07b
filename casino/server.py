"""Daphne, set up for a room."""

import gc
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop
from django.db import connection
from twisted.internet import reactor

from casino import wire_limits
from casino.asgi import application
from tables.live.outbox import DIRECT_OUTBOX
from tables.live.room import room

# Messages over the protocol's own limit get an answer. Over this, the socket is closed unread.
LARGEST_MESSAGE = 64 * 1024
# Daphne would buffer without end for a reader that has stalled.
LARGEST_BACKLOG = 256 * 1024


class DirectOutbox:
    """Writes to a Daphne socket at once, with no queue or task between."""

    __slots__ = ("protocol",)

    def __init__(self, protocol: Any) -> None:
        self.protocol = protocol

    def push(self, message: bytes) -> None:
        protocol = self.protocol
        if protocol.state != protocol.STATE_OPEN:
            return
        transport = protocol.transport
        if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > LARGEST_BACKLOG:
            protocol.dropConnection(abort=True)
        else:
            protocol.sendMessage(message)

    def close(self, code: int) -> None:
        self.protocol.serverClose(code)


class RoomServer(Server):  # type: ignore[misc]
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {DIRECT_OUTBOX: DirectOutbox(protocol)}
        return super().create_application(protocol, scope)


def serve(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve on a socket that is already listening, until the process is told to stop."""

    def ready() -> None:
        wire_limits.enforce(server)
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)  # type: ignore[attr-defined]
        # Daphne has no ASGI lifespan, and deadlines must fire before anybody connects.
        twisted_loop.call_soon(room.start)
        twisted_loop.call_soon(announce)

    server = RoomServer(
        application,
        endpoints=["adopted"],
        ready_callable=ready,
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_MESSAGE,
        server_name="soft17",
    )
    # Daphne insists on an endpoint, but the socket is bound already, to fail early and clearly.
    server.endpoints = []
    connection.close()
    # What start-up made lives for good; scanning it again only pauses the tables.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    server.run()
