"""Who plays at which table."""

from collections.abc import Collection, Iterable
from math import ceil

from tables.engine.blackjack.rules import MOST_SEATS
from tables.engine.shuffle import DrawBelow, shuffled
from tables.engine.tournament.state import Lineup, Report, Reports, State

LARGEST_TABLE = 5  # at the start; latecomers take the other seats


def table_count(entrants: int) -> int:
    return ceil(entrants / LARGEST_TABLE)


def draw_tables(players: Collection[int], draw: DrawBelow) -> tuple[Lineup, ...]:
    """As few tables as will do, as even as can be."""
    order, count = shuffled(players, draw), table_count(len(players))
    return tuple(line_up(index + 1, order[index::count], draw) for index in range(count))


def line_up(number: int, players: Iterable[int], draw: DrawBelow, final: bool = False) -> Lineup:
    order = shuffled(players, draw)
    return Lineup(number=number, final=final, players=order, button=order[draw(len(order))])


def table_for_latecomer(state: State, reports: Reports) -> Lineup | None:
    """The smallest table that has a seat, and has played less than a third of its rounds."""
    rounds = state.plan.rounds

    def has_room(lineup: Lineup) -> bool:
        report = reports[lineup.number]
        last_is_dealt = report.in_round and report.played + 1 == rounds
        if report.decided or last_is_dealt or report.played * 3 >= rounds:
            return False
        return _seats_taken(lineup, report) < MOST_SEATS

    def size(lineup: Lineup) -> tuple[int, int]:
        return _seats_taken(lineup, reports[lineup.number]), reports[lineup.number].played

    return min(filter(has_room, state.lineups), key=size, default=None)


def _seats_taken(lineup: Lineup, report: Report) -> int:
    return len(lineup.players) - sum(card.exit is not None for card in report.cards.values())
