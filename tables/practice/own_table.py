"""Each player's one practice table."""

from django.db import transaction
from msgspec.structs import replace

from tables.accounts.models import Player
from tables.engine.blackjack.rules import MOST_SPOTS, Rules
from tables.engine.chips import CHIP
from tables.engine.default_names import PRACTICE
from tables.engine.table.state import Pace, TableKind
from tables.live.models.table import FOR_PRACTICE, Table, new_slug
from tables.live.models.titled import name_columns
from tables.room.models.settings import RoomSettings
from tables.rules_form.house_game import house_game


def practice_table_of(player: int | None) -> Table | None:
    return Table.objects.filter(FOR_PRACTICE, host=player).first() if player else None


def first_rules() -> Rules:
    """The lobby's game, so that what is learned can be used there."""
    return house_game(RoomSettings.current().starting_amount // CHIP).rules


def open_practice_table(player_id: int) -> Table:
    """It is made the first time, and opened again if it has been closed."""
    if (table := practice_table_of(player_id)) and table.is_open:
        return table
    with transaction.atomic():
        # The lock makes a second request wait here, and then find the first one's table.
        player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
        if table := practice_table_of(player_id):
            table.change(by=player, why="Opened again", is_open=True)
            return table
        table = Table(
            **name_columns(PRACTICE),
            slug=new_slug(),
            kind=TableKind.PRACTICE.value,
            host=player,
            clocks=False,
            pace=Pace.INSTANT.value,
            chat=False,
        )
        table.rules = replace(first_rules(), max_spots=MOST_SPOTS, bet_behind=False)
        table.change(by=player, why="Made for practice")
    return table
