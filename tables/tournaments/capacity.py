"""Whether the room can take another tournament's tables and bots.

Bots and absent entrants cost whoever starts them nothing, and the room a lot. So they are limited,
and one address may have only a share, however many names it uses.
"""

from typing import NamedTuple

from django.db.models import Q
from django.utils.crypto import salted_hmac

from tables.accounts.addresses import network_of
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.engine.tournament import seating
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import Status, TournamentState
from tables.tournaments import presence
from tables.tournaments.models import Entrant, Tournament, TournamentTable


class Load(NamedTuple):
    tables: int
    bots: int


MOST_IN_PLAY = Load(tables=200, bots=250)
MOST_FROM_ONE_ADDRESS = Load(tables=100, bots=200)  # holds the largest field
_IN_PLAY = Q(tournament__status__in=[Status.QUALIFYING.value, Status.FINAL.value])


def key_for(address: str) -> str:
    return salted_hmac("started from", network_of(address)).hexdigest()


def check_room(row: Tournament, state: TournamentState, reports: Reports) -> None:
    """For one that is about to start or resume. Raises `Refusal`."""
    if state.is_waiting:
        tables = seating.table_count(len(state.entries))
    else:
        tables = sum(not report.closed for report in reports.values())
    bots = 0 if state.final else sum(entry.bot for entry in state.entries.values())
    same_address = Q(tournament__started_from=row.started_from)
    if tables <= max(1, len(_free_people(row, reports))):
        # A table for each person is no more than private tables allow, so neither other addresses
        # nor one large field at its own can block it. Names are free, so it still needs a limit.
        limits = [(same_address, MOST_IN_PLAY)]
    else:
        limits = [(same_address, MOST_FROM_ONE_ADDRESS), (Q(), MOST_IN_PLAY)]
    tables_in_play = TournamentTable.objects.filter(_IN_PLAY, closed=False)
    bots_in_play = Entrant.objects.filter(
        player__is_bot=True, tournament__status=Status.QUALIFYING.value
    )
    for whose, most in limits:
        if tables_in_play.filter(whose).count() + tables > most.tables:
            reason = msg("The room is busy with other tournaments. Try again in a few minutes.")
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)
        if bots and bots_in_play.filter(whose).count() + bots > most.bots:
            reason = msg(
                "The room is busy with other tournaments’ bots. Try again later, or with fewer."
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)


def _free_people(row: Tournament, reports: Reports) -> set[int]:
    """Its entrants who are here, and are in no tournament that is being played."""
    here = set(presence.entrants_here(row.pk)).union(*(each.connected for each in reports.values()))
    playing = Entrant.objects.filter(_IN_PLAY, player__in=here)
    return here - set(playing.values_list("player", flat=True))
