"""What every socket shares: being let in, its outbox, its rate limits, and closing."""

import asyncio
import logging
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer

from tables.access import rules
from tables.access.routes import why_refused
from tables.accounts.token_bucket import TokenBucket
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg, nmsg
from tables.language.words import load
from tables.live import protocol
from tables.live.broadcast.outbox import DIRECT_OUTBOX, Outbox, QueuedOutbox
from tables.live.protocol import Close
from tables.live.runtime import Runtime
from tables.live.sockets.identity import Identity, identity_of
from tables.live.sockets.language import language_of
from tables.live.sockets.open_sockets import OpenSockets
from tables.live.sockets.rate_limits import (
    COMMAND_BURST,
    COMMANDS_PER_SECOND,
    ClientLimits,
    SocketLimits,
)
from tables.live.store.batch import NO_SUCH_TABLE
from tables.live.store.db_errors import is_outage
from tables.live.store.writer import INTERNAL, UNAVAILABLE

logger = logging.getLogger(__name__)

# How many messages over the limit are answered before the socket is closed instead.
EXCESS_PER_SECOND, EXCESS_BURST = 10, 100

TOO_FAST = Refusal(
    ErrorCode.TOO_FAST,
    nmsg(
        "At most %(count)s message a second.",
        "At most %(count)s messages a second.",
        COMMANDS_PER_SECOND,
    ),
)
FLOODING = Refusal(ErrorCode.TOO_FAST, f"Disconnected for flooding. {TOO_FAST.message}")
# Not `too_fast`, which promises that nothing changed: this may repeat a command that is waiting.
BACKED_UP = Refusal(ErrorCode.UNAVAILABLE, msg("Too many commands are waiting to be saved."))


class PushConsumer(AsyncWebsocketConsumer):
    """A consumer that is pushed to through an outbox, not through the channel layer."""

    route: ClassVar[str | None] = None  # its name in tables/access/routes.py
    not_found: ClassVar[Refusal] = NO_SUCH_TABLE
    counts_against_player: ClassVar[bool] = True  # or else always against the address

    outbox: Outbox
    language: str  # one of `settings.LANGUAGES`
    client: ClientLimits | None = None
    closing = False
    _early: list[Any] | None = None  # what the client sent before it had joined

    def __init__(self, runtime: Runtime, limits: SocketLimits, open_sockets: OpenSockets) -> None:
        super().__init__()
        self.runtime = runtime
        self.limits = limits
        self._open_sockets = open_sockets

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a hop to the database thread for every message.
        self.scope, self.base_send = scope, send
        self.outbox = scope.get("extensions", {}).get(DIRECT_OUTBOX) or QueuedOutbox(send)
        self.language = language_of(scope)
        self._messages = TokenBucket(COMMANDS_PER_SECOND, COMMAND_BURST)
        self._excess = TokenBucket(EXCESS_PER_SECOND, EXCESS_BURST)
        self.runtime.start()
        await receive()
        self.runtime.metrics.sockets.inc()
        self.runtime.crowding.note_arrival()
        # Reading goes on meanwhile, or messages would pile up unseen while the database stalls.
        self._early = []
        self._connecting: asyncio.Task[None] | None = asyncio.create_task(self._connect())
        try:
            while (message := await receive())["type"] == "websocket.receive":
                if self.closing:
                    continue
                if not self._messages.take():
                    self._refuse_excess(message.get("text"))
                elif self._early is None:
                    await self.websocket_receive(message)
                elif len(self._early) < COMMAND_BURST:
                    self._early.append(message)
                else:
                    self.close_with(BACKED_UP, Close.TRY_AGAIN)
        finally:
            self.closing = True
            if self._connecting:
                self._connecting.add_done_callback(lambda _: self._count_out())
            else:
                self._count_out()

    async def _connect(self) -> None:
        try:
            await self.accept()
            await self._admit()
            while self._early and not self.closing:
                await self.websocket_receive(self._early.pop(0))
        except Exception as error:
            if is_outage(error):
                self.close_with(UNAVAILABLE, Close.TRY_AGAIN)
            else:
                logger.exception("A socket could not be opened")
                self.close_with(INTERNAL, Close.TRY_AGAIN)
        finally:
            self._early = self._connecting = None

    async def _admit(self) -> None:
        who, refusal, found = await self.runtime.gate.read(self._read, lambda: self.closing)
        if refusal is rules.OUTSIDE or refusal is rules.BANNED:
            self.close_with(refusal, Close.SIGNED_OUT)
        player = who.player if self.counts_against_player else None
        if self.closing or not self.count_in(player):
            return
        if refusal and refusal is not rules.NOT_FOUND:
            self.close_with(refusal, Close.SHUT_OUT)
        elif found is None:
            self.close_with(self.not_found, Close.NO_SUCH_TABLE)
        else:
            self._open_sockets.add(self.close_with, who.visitor)
            await self.join(who, found)

    def _read(self) -> tuple[Identity, Refusal | None, Any]:
        """All in one turn on the reader's thread, because a whole room may connect at once."""
        load(self.language)  # here, so that the event loop never waits for its files
        who, in_address = identity_of(self.scope), self.scope["url_route"]["kwargs"]
        refusal = why_refused(who.visitor, self.route, in_address)
        return who, refusal, None if refusal else self.find(who, in_address)

    def find(self, who: Identity, in_address: rules.Arguments) -> Any:
        """What `join` needs from the database, or None if the address names nothing."""
        raise NotImplementedError

    async def join(self, who: Identity, found: Any) -> None:
        """Start sending to a visitor who has been let in."""
        raise NotImplementedError

    def _refuse_excess(self, text: str | None) -> None:
        if self._excess.take():
            self.refuse(protocol.id_in(text), TOO_FAST)
        else:
            self.close_with(FLOODING, Close.OVER_LIMIT)

    def count_in(self, player: int | None) -> bool:
        """Count this socket against its player, or else its address. False if over a limit."""
        client = self.limits.find(player, self.scope)
        try:
            client.add_socket()
        except Refusal as refusal:
            self.close_with(refusal, Close.OVER_LIMIT)
            return False
        self.client = client
        return True

    def _count_out(self) -> None:
        self.runtime.metrics.sockets.dec()
        self._open_sockets.discard(self.close_with)
        if self.client:
            self.client.remove_socket()
        self.on_closed()

    def on_closed(self) -> None:
        """The socket has closed, in whatever way."""

    def refuse(self, command_id: str | None, refusal: Refusal) -> None:
        self.runtime.metrics.commands.labels(refusal.code).inc()
        self.outbox.push(protocol.error(command_id, refusal, self.language))

    def close_with(self, refusal: Refusal, code: Close) -> None:
        if not self.closing:
            self.closing = True
            if code is Close.OVER_LIMIT:
                self.runtime.metrics.sockets_over_limit.inc()
            self.outbox.push(protocol.error(None, refusal, self.language))
            self.outbox.close(code)
