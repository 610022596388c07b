"""It borrows the room's own tuned transaction, so the two write exactly the same rows.

It is spared the room's other work: clocks, presence, heartbeats and limits.
"""

from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from tables.engine.refusal import Refusal
from tables.live import protocol
from tables.live.store.batch import Answer, Batch, Job
from tables.models import LiveState

Message = dict[str, Any]


class TableConsumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        self.group = f"table_{slug}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send_json(await database_sync_to_async(self.snapshot)(slug))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive_json(self, content: Message, **kwargs: Any) -> None:
        answer, frames = await database_sync_to_async(self.play)(content)
        for frame in frames:
            await self.channel_layer.group_send(self.group, {"type": "table.frame", "frame": frame})
        if isinstance(answer, Refusal):
            await self.send_json({"type": "error", "id": content["id"], "code": answer.code})
        else:
            await self.send_json({"type": "ack", "id": content["id"], "version": answer})

    async def table_frame(self, event: Message) -> None:
        await self.send_json(event["frame"])

    def snapshot(self, slug: str) -> Message:
        live = LiveState.objects.get(table__slug=slug)
        self.table_id = live.pk
        view = msgspec.to_builtins(live.view(), enc_hook=str)
        return {"type": "snapshot", "version": live.version, "view": view}

    def play(self, content: Message) -> tuple[Answer, list[Message]]:
        user: Any = self.scope["user"]
        request = msgspec.convert(content, protocol.AnyRequest)
        command = protocol.to_command(request, user.pk, "plain")
        batch = Batch(cache={})
        receipt = f"{self.table_id}:{user.pk}:{request.id}"
        [answer] = batch.commit([Job(self.table_id, command, print, receipt)])
        return answer, [msgspec.json.decode(frame.message("en")) for frame in batch.frames]
