"""The game that a new table plays, for someone who has chosen none."""

from msgspec.structs import replace

from tables.engine.blackjack.rules import MOST_SEATS, MOST_SPOTS, Rules
from tables.live.models.table import IN_LOBBY, Table


def house_game(chips: int) -> Table:
    """The lobby's first table that they can afford, with every seat. It is for copying."""
    affordable = Table.objects.filter(IN_LOBBY, is_open=True, min_bet__lte=chips)
    table = affordable.first() or Table(name="the default rules")
    table.rules = replace(
        table.rules, seat_count=MOST_SEATS, min_bet=min(table.rules.min_bet, chips)
    )
    return table


def among_friends(rules: Rules) -> Rules:
    """Everyone can play more spots, or bet behind."""
    return replace(rules, max_spots=MOST_SPOTS, bet_behind=True)
