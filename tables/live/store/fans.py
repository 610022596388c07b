"""Who may be a tournament's fan, and the chips that follow them from one of its tables to the next.

Their chips are never stored: they are the starting chips, with refills and the rounds' results.
"""

from collections.abc import Collection

from django.db.models import QuerySet, Sum
from msgspec.structs import replace

from tables.chips.models import Balance, LedgerEntry
from tables.engine.formats import Unreadable
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import StandBehind
from tables.engine.table.modes.tournament import STILL_IN
from tables.engine.table.purses import REFILL
from tables.engine.table.stored import STATES
from tables.engine.text import msg
from tables.engine.tournament.state import TournamentState
from tables.history.models import RoundSeat
from tables.live.models.state import SeatApart
from tables.live.store import sql
from tables.tournaments.models import TournamentTable


def admit_fan(
    table_id: int, tournament: int, state: TournamentState, command: StandBehind
) -> StandBehind:
    player = command.player
    if not _is_out(tournament, state, player):
        raise Refusal(ErrorCode.NOT_ALLOWED, STILL_IN)
    # With the balance locked, a request at another table waits here and then finds these chips.
    Balance.objects.select_for_update().get(player=player)
    if place := fan_elsewhere(table_id, player):
        name = place.table.title
        message = msg("You are betting behind at %(table)s. Leave that one first.", table=name)
        raise Refusal(ErrorCode.SEATED_ELSEWHERE, message)
    ids = (player, *state.entries[player].formerly)
    net = net_won(tournament, ids)
    refills = LedgerEntry.objects.filter(
        player__in=ids, reason=REFILL, table__in_tournament__tournament=tournament
    ).aggregate(sum=Sum("amount", default=0))
    chips = max(state.plan.chips + refills["sum"] + net, 0)
    return replace(command, chips=chips, net=net)


def net_won(tournament: int, ids: Collection[int]) -> int:
    """With fan chips, by the one person who has had these ids."""
    stakes = stakes_behind(tournament).filter(player__in=ids)
    net: int = stakes.aggregate(sum=Sum("net", default=0))["sum"]
    return net


def stakes_behind(tournament: int) -> QuerySet[RoundSeat]:
    return RoundSeat.objects.filter(behind=True, round__table__in_tournament__tournament=tournament)


def fan_elsewhere(table_id: int, player: int) -> SeatApart | None:
    """Their chips at another table of the same tournament."""
    places = SeatApart.objects.filter(
        player=player, number=None, table__in_tournament__tournament__tables=table_id
    )
    return places.exclude(table=table_id).first()


def _is_out(tournament: int, state: TournamentState, player: int) -> bool:
    if not state.is_running or player not in state.entries:
        return False
    own = next((table for table in state.tables if player in table.players), None)
    if own is None or state.entries[player].exit:
        return True
    own_id = TournamentTable.objects.get(tournament=tournament, number=own.number).pk
    try:
        sheet = STATES.decode(sql.read_state(own_id)).scoresheet
    except Unreadable:  # it has not opened yet, or is damaged
        return False
    scorecards = sheet.scorecards if sheet else {}
    ids = (player, *state.entries[player].formerly)  # it may not have heard that they signed in
    return any(scorecards[each].exit for each in ids if each in scorecards)
