"""Who plays at which table."""

from collections.abc import Collection, Iterable
from math import ceil

from tables.engine.blackjack.rules import MOST_SEATS
from tables.engine.shuffle import DrawBelow, shuffled
from tables.engine.tournament.reports import Reports, TableReport
from tables.engine.tournament.state import DrawnTable, TournamentState

LARGEST_TABLE = 5  # at the start; latecomers take the other seats


def table_count(entrants: int) -> int:
    return ceil(entrants / LARGEST_TABLE)


def draw_tables(players: Collection[int], draw: DrawBelow) -> tuple[DrawnTable, ...]:
    """The fewest tables that hold everyone, with sizes that differ by one at most."""
    order, count = shuffled(players, draw), table_count(len(players))
    return tuple(draw_seats(index + 1, order[index::count], draw) for index in range(count))


def draw_seats(number: int, players: Iterable[int], draw: DrawBelow) -> DrawnTable:
    order = shuffled(players, draw)
    return DrawnTable(number=number, players=order, button=order[draw(len(order))])


def table_for_latecomer(state: TournamentState, reports: Reports) -> DrawnTable | None:
    """The smallest table that has a seat, and has played less than a third of its rounds."""
    rounds = state.plan.rounds

    def has_room(table: DrawnTable) -> bool:
        report = reports[table.number]
        last_is_dealt = report.in_round and report.played + 1 == rounds
        if report.decided or last_is_dealt or report.played * 3 >= rounds:
            return False
        first_round = report.played + (2 if report.in_round else 1)
        if (report.minimum_in(first_round) or 0) > state.plan.chips:
            return False
        return _seats_taken(table, report) < MOST_SEATS

    def size(table: DrawnTable) -> tuple[int, int]:
        return _seats_taken(table, reports[table.number]), reports[table.number].played

    return min(filter(has_room, state.tables), key=size, default=None)


def _seats_taken(table: DrawnTable, report: TableReport) -> int:
    """A seat is kept for anyone who may rebuy."""
    gone = {player for player, scorecard in report.scorecards.items() if scorecard.exit}
    return len(table.players) - len(gone - report.may_return)
