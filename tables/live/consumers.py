"""The socket at a table. It keeps no game state and no timers."""

import asyncio
import logging
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from tables.engine.blackjack.commands import Say, Tick
from tables.engine.blackjack.refusal import Refusal
from tables.live import protocol, reader
from tables.live.allowance import Allowance
from tables.live.audience import Audience, Viewer
from tables.live.batch import DAMAGED, NO_SUCH_TABLE, Answer, Job
from tables.live.callers import (
    COMMAND_BURST,
    COMMANDS_PER_SECOND,
    Caller,
    callers,
    identify,
    session_key,
)
from tables.live.moments import now_ms
from tables.live.outbox import DIRECT_OUTBOX, Outbox, QueuedOutbox
from tables.live.protocol import Close, Trouble
from tables.live.reader import read
from tables.live.room import room
from tables.live.tallies import tallies
from tables.live.writer import INTERNAL, UNAVAILABLE, writer
from tables.models.live import DamagedState

logger = logging.getLogger(__name__)

# How many messages over the limit are answered before the socket is closed instead.
EXCESS_PER_SECOND, EXCESS_BURST = 10, 100
IN_FLIGHT_PER_PLAYER = 64
IN_FLIGHT_PER_PROCESS = 10_000

TOO_FAST = Refusal(Trouble.TOO_FAST, f"At most {COMMANDS_PER_SECOND} messages a second.")
FLOODING = Refusal(Trouble.TOO_FAST, f"Disconnected for flooding. {TOO_FAST.message}")
# Not `too_fast`, which promises that nothing changed: this may repeat a command that is waiting.
BACKED_UP = Refusal(Trouble.UNAVAILABLE, "Too many commands are waiting to be saved.")


class PushConsumer(AsyncWebsocketConsumer):
    """A consumer that is pushed to through an outbox, not through the channel layer."""

    outbox: Outbox
    caller: Caller | None = None
    closing = False
    _early: list[Any] | None = None  # what the client sent before `connect` was done

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a hop to the database thread for every message.
        self.scope, self.base_send = scope, send
        self.outbox = scope.get("extensions", {}).get(DIRECT_OUTBOX) or QueuedOutbox(send)
        self._messages = Allowance(COMMANDS_PER_SECOND, COMMAND_BURST)
        self._excess = Allowance(EXCESS_PER_SECOND, EXCESS_BURST)
        room.start()
        await receive()
        tallies.sockets += 1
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
                    self.turn_away(BACKED_UP, Close.TRY_AGAIN)
        finally:
            self.closing = True
            if self._connecting:
                self._connecting.add_done_callback(lambda _: self._count_out())
            else:
                self._count_out()

    async def _connect(self) -> None:
        try:
            await self.connect()
            while self._early and not self.closing:
                await self.websocket_receive(self._early.pop(0))
        except Error:
            self.turn_away(UNAVAILABLE, Close.TRY_AGAIN)
        except Exception:
            logger.exception("A socket could not be opened")
            self.turn_away(INTERNAL, Close.TRY_AGAIN)
        finally:
            self._early = self._connecting = None

    def _refuse_excess(self, text: str | None) -> None:
        if self._excess.take():
            self.refuse(protocol.id_in(text), TOO_FAST)
        else:
            self.turn_away(FLOODING, Close.OVER_LIMIT)

    def count_in(self, player: int | None) -> bool:
        """Count this socket against its player, or else its address. False if turned away."""
        caller = callers.find(player, self.scope)
        try:
            caller.arrive()
        except Refusal as refusal:
            self.turn_away(refusal, Close.OVER_LIMIT)
            return False
        self.caller = caller
        return True

    def _count_out(self) -> None:
        tallies.sockets -= 1
        if self.caller:
            self.caller.depart()
        self.gone()

    def gone(self) -> None:
        """The socket has closed, in whatever way."""

    def refuse(self, command_id: str | None, refusal: Refusal) -> None:
        tallies.commands[refusal.code] += 1
        self.outbox.push(protocol.error(command_id, refusal))

    def turn_away(self, refusal: Refusal, code: Close) -> None:
        if not self.closing:
            self.closing = True
            tallies.turned_away += code is Close.OVER_LIMIT
            self.outbox.push(protocol.error(None, refusal))
            self.outbox.close(code)


class NowhereConsumer(PushConsumer):
    """Any other address."""

    async def connect(self) -> None:
        await self.accept()
        self.turn_away(NO_SUCH_TABLE, Close.NO_SUCH_TABLE)


class TableConsumer(PushConsumer):
    audience: Audience | None = None
    viewer: Viewer

    async def connect(self) -> None:
        await self.accept()
        try:
            await self._join()
        except DamagedState:
            self.turn_away(DAMAGED, Close.TRY_AGAIN)
        except Refusal as refusal:
            self.turn_away(refusal, Close.TRY_AGAIN)

    async def _join(self) -> None:
        connected_at = now_ms()
        key = session_key(self.scope)
        player, name = await read(identify, key) if key else (None, "")
        if self.closing or not self.count_in(player):
            return
        found = await read(reader.find_table, self.scope["url_route"]["kwargs"]["slug"])
        if found is None:
            self.turn_away(NO_SUCH_TABLE, Close.NO_SUCH_TABLE)
            return
        table_id, unconfigured = found
        if unconfigured:
            await writer.ask(table_id, Tick())
        self.viewer = Viewer(self.outbox, player, name, connected_at)
        self.audience = room.hub.subscribe(table_id, self.viewer)
        room.presence.arrive(table_id, player)
        await room.hub.welcome(self.audience, self.viewer)

    def gone(self) -> None:
        if self.audience:
            room.hub.unsubscribe(self.audience, self.viewer)
            room.presence.depart(self.audience.table_id, self.viewer.player)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.audience
        assert self.caller
        try:
            self._handle(self.audience, self.caller, text_data)
        except Refusal as refusal:
            self.refuse(protocol.id_in(text_data), refusal)

    def _handle(self, audience: Audience, caller: Caller, text: str | None) -> None:
        request = protocol.decode(text)
        if isinstance(request, protocol.Ping):
            self.outbox.push(audience.heartbeat(room.hub.paused))
            return
        player = self.viewer.player
        if player is None:
            raise Refusal(Trouble.NOT_SIGNED_IN, "Give a name or sign in first.")
        if not caller.commands.take():
            self._refuse_excess(text)
            return
        if caller.in_flight >= IN_FLIGHT_PER_PLAYER or tallies.in_flight >= IN_FLIGHT_PER_PROCESS:
            self.refuse(request.id, BACKED_UP)
            return
        command = protocol.to_command(request, player, room.presence.server)
        if isinstance(command, Say) and not caller.chat.take():
            raise Refusal(Trouble.TOO_FAST, "You are chatting too fast. Wait a moment.")
        caller.in_flight += 1
        tallies.in_flight += 1
        answer = partial(self._answer, audience, caller, request.id)
        receipt = f"{audience.table_id}:{player}:{request.id}"
        writer.post(Job(audience.table_id, command, answer, receipt))

    def _answer(self, audience: Audience, caller: Caller, command_id: str, answer: Answer) -> None:
        caller.in_flight -= 1
        tallies.in_flight -= 1
        if isinstance(answer, Refusal):
            self.refuse(command_id, answer)
        else:
            tallies.commands["ok"] += 1
            audience.once_shown(answer, partial(self.outbox.push, protocol.ack(command_id, answer)))
