"""A tournament's ranking as CSV."""

from decimal import Decimal

from tables.engine.chips import CHIP
from tables.engine.tournament.scoreboard import Scoreboard
from tables.history.spreadsheet import heading, rows_as_csv

COLUMNS = ["place", "name", "chips", "rounds", "finalist", "status", "bot"]
YES_OR_NO = {True: "yes", False: "no"}


def ranking_csv(board: Scoreboard) -> str:
    return heading(COLUMNS) + rows_as_csv(
        [
            *(each.place, each.name, Decimal(each.chips) / CHIP, each.rounds),
            *(YES_OR_NO[each.finalist], str(each.status), YES_OR_NO[each.bot]),
        ]
        for each in board.standings
    )
