"""What only the database knows about a command's sender: their name, chips and standing."""

from django.contrib.auth import get_user_model
from msgspec.structs import replace

from tables.engine.blackjack.commands import Command, Say, Sit
from tables.engine.blackjack.refusal import Code, Refusal
from tables.live.protocol import Trouble
from tables.models import Balance, Seat


def admit(table_id: int, command: Command) -> Command:
    """Fill in a command from the database, or refuse it. Call it inside the transaction."""
    if not isinstance(command, Sit | Say):
        return command
    player = get_user_model().objects.get(pk=command.player)
    if not player.is_active:
        raise Refusal(Code.NOT_ALLOWED, "An admin has banned you from this room.")
    if isinstance(command, Say):
        return replace(command, name=player.name)
    # The lock makes a second table wait here, and then find the seat that the first one gave.
    balance = Balance.objects.select_for_update().get(player=player)
    seat = (
        Seat.objects.filter(player=player).exclude(table=table_id).select_related("table").first()
    )
    if seat:
        raise Refusal(
            Trouble.SEATED_ELSEWHERE, f"You have a seat at {seat.table.name}. Leave that one first."
        )
    return replace(command, name=player.name, chips=balance.amount, bot=player.is_bot)
