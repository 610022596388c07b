"""The socket at a table. It keeps no game state and no timers."""

from functools import partial

from channels.db import database_sync_to_async

from tables.access.rules import NOT_SIGNED_IN, Arguments
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Say, Tick
from tables.engine.text import msg
from tables.live import protocol
from tables.live.broadcast.subscribers import Subscriber, Subscribers
from tables.live.models.members import Member
from tables.live.protocol import Close
from tables.live.sockets.identity import Identity
from tables.live.sockets.push_consumer import BACKED_UP, PushConsumer
from tables.live.sockets.rate_limits import ClientLimits
from tables.live.store.batch import DAMAGED, Answer, Job
from tables.live.store.queries import DamagedTable
from tables.live.store.snapshots import FoundTable

IN_FLIGHT_PER_PLAYER = 64
IN_FLIGHT_PER_PROCESS = 10_000


class TableConsumer(PushConsumer):
    route = "table-socket"

    table: Subscribers | None = None
    subscriber: Subscriber

    def find(self, who: Identity, in_address: Arguments) -> FoundTable | None:
        return self.runtime.snapshots.find_table(in_address["slug"], who.player)

    async def join(self, who: Identity, found: FoundTable) -> None:
        try:
            await self._subscribe(who, found)
        except DamagedTable:
            self.close_with(DAMAGED, Close.TRY_AGAIN)
        except Refusal as refusal:
            self.close_with(refusal, Close.TRY_AGAIN)

    async def _subscribe(self, who: Identity, entry: FoundTable) -> None:
        table_id, player = entry.table_id, who.player
        if entry.first_visit and player:
            await database_sync_to_async(_note_visit)(table_id, player)
        if entry.reconfigure:
            await self.runtime.writer.ask(table_id, Tick())
        self.subscriber = Subscriber(self.outbox, player, who.name, who.revoked_at, self.language)
        self.table = self.runtime.hub.subscribe(table_id, self.subscriber)
        self.table.only_chat = entry.only_chat
        self.runtime.presence.arrive(table_id, player)
        await self.runtime.hub.send_snapshot(self.table, self.subscriber, entry.snapshot)

    def on_closed(self) -> None:
        if self.table:
            self.runtime.hub.unsubscribe(self.table, self.subscriber)
            self.runtime.presence.depart(self.table.table_id, self.subscriber.player)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.table
        assert self.client
        try:
            self._handle(self.table, self.client, text_data)
        except Refusal as refusal:
            self.refuse(protocol.id_in(text_data), refusal)

    def _handle(self, table: Subscribers, client: ClientLimits, text: str | None) -> None:
        if self.subscriber.shut_out:
            return
        request = protocol.decode(text)
        if isinstance(request, protocol.Ping):
            table.answer(self.subscriber, table.heartbeat(self.runtime.hub.is_paused(table)))
            return
        player = self.subscriber.player
        if player is None:
            raise Refusal(NOT_SIGNED_IN.code, NOT_SIGNED_IN.text)
        if not client.commands.take():
            self._refuse_excess(text)
            return
        if (
            client.in_flight >= IN_FLIGHT_PER_PLAYER
            or self.limits.in_flight >= IN_FLIGHT_PER_PROCESS
        ):
            self.refuse(request.id, BACKED_UP)
            return
        command = protocol.to_command(request, player, self.runtime.presence.server)
        if isinstance(command, Say) and not client.chat.take():
            raise Refusal(ErrorCode.TOO_FAST, msg("You are chatting too fast. Wait a moment."))
        client.in_flight += 1
        self.limits.in_flight += 1
        answer = partial(self._answer, table, client, request.id)
        receipt = f"{table.table_id}:{player}:{request.id}"
        self.runtime.writer.post(Job(table.table_id, command, answer, receipt))

    def _answer(
        self, table: Subscribers, client: ClientLimits, command_id: str, answer: Answer
    ) -> None:
        client.in_flight -= 1
        self.limits.in_flight -= 1
        if isinstance(answer, Refusal):
            self.refuse(command_id, answer)
        else:
            self.runtime.metrics.commands_ok.inc()
            ack = protocol.ack(command_id, answer)
            table.once_shown(answer, partial(table.answer, self.subscriber, ack))


def _note_visit(table_id: int, player: int) -> None:
    Member.objects.bulk_create([Member(table_id=table_id, player_id=player)], ignore_conflicts=True)
