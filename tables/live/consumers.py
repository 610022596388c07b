"""The socket at a table. It keeps no game state and no timers."""

from functools import partial
from typing import Any

from channels.auth import get_user
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from tables.engine.blackjack.commands import Say, Tick
from tables.engine.blackjack.refusal import Refusal
from tables.live import protocol, reader
from tables.live.allowance import Allowance
from tables.live.audience import Audience, Viewer
from tables.live.batch import DAMAGED, NO_SUCH_TABLE, Answer, Job
from tables.live.moments import now_ms
from tables.live.outbox import DIRECT_OUTBOX, Outbox, QueuedOutbox
from tables.live.protocol import Close, Trouble
from tables.live.reader import read
from tables.live.room import room
from tables.live.writer import UNAVAILABLE, writer
from tables.models.live import DamagedState

COMMANDS_PER_SECOND, COMMAND_BURST = 30, 60
CHAT_PER_SECOND, CHAT_BURST = 0.5, 5


class PushConsumer(AsyncWebsocketConsumer):
    """A consumer that is pushed to through an outbox, not through the channel layer."""

    outbox: Outbox

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a hop to the database thread for every message.
        self.scope, self.base_send = scope, send
        self.outbox = scope.get("extensions", {}).get(DIRECT_OUTBOX) or QueuedOutbox(send)
        room.start()
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:
            self.gone()

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    def gone(self) -> None:
        """The socket has closed, in whatever way."""

    def turn_away(self, refusal: Refusal, code: Close) -> None:
        self.outbox.push(protocol.error(None, refusal))
        self.outbox.close(code)


class TableConsumer(PushConsumer):
    audience: Audience | None = None
    viewer: Viewer

    async def connect(self) -> None:
        await self.accept()
        self.commands = Allowance(COMMANDS_PER_SECOND, COMMAND_BURST)
        self.chat = Allowance(CHAT_PER_SECOND, CHAT_BURST)
        try:
            await self._join()
        except Error:
            self.turn_away(UNAVAILABLE, Close.TRY_AGAIN)
        except DamagedState:
            self.turn_away(DAMAGED, Close.TRY_AGAIN)
        except Refusal as refusal:
            self.turn_away(refusal, Close.TRY_AGAIN)

    async def _join(self) -> None:
        connected_at = now_ms()
        found = await read(reader.find_table, self.scope["url_route"]["kwargs"]["slug"])
        if found is None:
            self.turn_away(NO_SUCH_TABLE, Close.NO_SUCH_TABLE)
            return
        table_id, unconfigured = found
        if unconfigured:
            await writer.ask(table_id, Tick())
        user = await get_user(self.scope)
        self.viewer = Viewer(self.outbox, user.pk, getattr(user, "name", ""), connected_at)
        self.audience = room.hub.subscribe(table_id, self.viewer)
        room.presence.arrive(table_id, user.pk)
        await room.hub.welcome(self.audience, self.viewer)

    def gone(self) -> None:
        if self.audience:
            room.hub.unsubscribe(self.audience, self.viewer)
            room.presence.depart(self.audience.table_id, self.viewer.player)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.audience is None or self.viewer.held is not None:
            return  # it was turned away, and is closing
        try:
            self._handle(self.audience, text_data)
        except Refusal as refusal:
            self.outbox.push(protocol.error(protocol.id_in(text_data), refusal))

    def _handle(self, audience: Audience, text: str | None) -> None:
        if not self.commands.take():
            raise Refusal(Trouble.TOO_FAST, f"At most {COMMANDS_PER_SECOND} messages a second.")
        request = protocol.decode(text)
        if isinstance(request, protocol.Ping):
            self.outbox.push(audience.heartbeat(room.hub.paused))
            return
        player = self.viewer.player
        if player is None:
            raise Refusal(Trouble.NOT_SIGNED_IN, "Give a name or sign in first.")
        command = protocol.to_command(request, player, room.presence.server)
        if isinstance(command, Say) and not self.chat.take():
            raise Refusal(Trouble.TOO_FAST, "You are chatting too fast. Wait a moment.")
        answer = partial(self._answer, audience, request.id)
        receipt = f"{audience.table_id}:{player}:{request.id}"
        writer.post(Job(audience.table_id, command, answer, receipt))

    def _answer(self, audience: Audience, command_id: str, answer: Answer) -> None:
        if isinstance(answer, Refusal):
            self.outbox.push(protocol.error(command_id, answer))
        else:
            audience.once_shown(answer, partial(self.outbox.push, protocol.ack(command_id, answer)))
