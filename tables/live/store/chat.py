"""Deleting what was said at a table."""

from collections.abc import Iterable

from django.db import transaction

from tables.engine.refusal import Refusal
from tables.engine.table.commands import Unsay
from tables.engine.table.events import Said
from tables.engine.table.stored import EVENTS
from tables.live.models.chat import ChatMessage
from tables.live.models.state import LogEntry
from tables.live.models.timestamps import to_ms
from tables.live.store.writer import Writer


def delete_messages(writer: Writer, messages: Iterable[ChatMessage]) -> bool:
    """False if pages that are open could not be told. Never call it in a transaction."""
    with transaction.atomic():
        deleted = [_delete(message) for message in messages]
    answers = [
        writer.submit(message.table_id, Unsay(message.player_id, to_ms(message.at)))
        for message in deleted
    ]
    try:
        for answer in answers:
            answer.result()
    except Refusal:
        return False
    return True


def _delete(message: ChatMessage) -> ChatMessage:
    """From the chat, and from the event log, which is sent to pages that fell behind."""
    ChatMessage.objects.filter(pk=message.pk).delete()
    for entry in LogEntry.objects.filter(table=message.table_id, version=message.version):
        kept = [event for event in entry.decoded_events() if not isinstance(event, Said)]
        entry.events, entry.format = EVENTS.encode(kept), EVENTS.number
        entry.save(update_fields=["events", "format"])
    return message
