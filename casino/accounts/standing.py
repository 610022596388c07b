"""What an admin does to a player. Each may wait for the writer, so call none in a transaction."""

from casino.accounts.models import Player
from tables.engine.blackjack.commands import Command, Grant, Remove
from tables.engine.blackjack.refusal import Code, Refusal
from tables.live.writer import writer
from tables.models import Balance, Seat


def grant(player: Player, amount: int, reason: str) -> None:
    if not _tell_their_table(player, Grant(player.pk, amount, reason)):
        Balance.issue(player.pk, amount, reason)


def ban(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=False)
    player.revoke_sockets()
    try:
        _tell_their_table(player, Remove(player.pk))
    except Refusal as refusal:
        message = f"{player} is banned, but still has a seat. {refusal.message}"
        raise Refusal(refusal.code, message) from None


def unban(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=True)


def _tell_their_table(player: Player, command: Command) -> bool:
    """False if they have no seat."""
    seat = Seat.objects.filter(player=player).first()
    if seat is None:
        return False
    try:
        writer.submit(seat.table_id, command).result()
    except Refusal as refusal:
        if refusal.code != Code.NOT_SEATED:  # they left a moment ago
            raise
        return False
    return True
