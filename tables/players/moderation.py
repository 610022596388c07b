"""Banning a player from the whole room, and deleting what they said."""

from django.db import transaction

from tables.accounts.models import Player
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Remove
from tables.engine.table.events import Said
from tables.engine.table.scoresheet import Exit
from tables.engine.table.stored import EVENTS
from tables.live.models.chat import ChatMessage
from tables.live.models.state import LogEntry
from tables.live.store.seated import tell_all_their_tables
from tables.live.store.writer import Writer
from tables.players.hosts import replace_host_everywhere
from tables.tournaments.changes import part_with

CANNOT_BE_BANNED = "An admin, a moderator or a bot cannot be banned."


def ban(writer: Writer, player: Player) -> Refusal | None:
    """Gives the reason if they are banned but keep their seat. Never call it in a transaction."""
    if not Player.objects.filter(pk=player.pk, is_staff=False).update(is_active=False):
        raise Refusal(ErrorCode.NOT_ALLOWED, CANNOT_BE_BANNED)
    player.revoke_sockets()
    replace_host_everywhere(player)
    part_with(player.pk, Exit.REMOVED)
    try:
        tell_all_their_tables(writer, player.pk, Remove(player.pk))
    except Refusal as refusal:
        return refusal
    return None


def unban(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=True)


@transaction.atomic
def erase_message(message: ChatMessage) -> None:
    """From the chat, and from the event log, which is sent to pages that fell behind."""
    ChatMessage.objects.filter(pk=message.pk).delete()
    for entry in LogEntry.objects.filter(table=message.table_id, version=message.version):
        kept = [event for event in entry.decoded_events() if not isinstance(event, Said)]
        entry.events, entry.format = EVENTS.encode(kept), EVENTS.number
        entry.save(update_fields=["events", "format"])
