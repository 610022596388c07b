"""Banning a player from the whole room."""

from tables.accounts.models import Player
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Remove
from tables.engine.table.scoresheet import Exit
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
