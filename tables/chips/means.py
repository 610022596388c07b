"""What a player can afford."""

from tables.chips.bankroll import bankroll_of
from tables.engine.chips import CHIP
from tables.room.models.settings import RoomSettings


def most_to_bet(player: int) -> int:
    """In whole chips. Someone who is short of a minimum is offered a refill."""
    return max(bankroll_of(player).total, RoomSettings.current().starting_amount) // CHIP
