"""Whether the room can take another tournament's tables and bots.

Bots and absent entrants cost whoever starts them nothing, and the room a lot. So they are limited,
and one address may have half, however many names it uses.
"""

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

MOST_TABLES_IN_PLAY = 200
MOST_BOTS_IN_PLAY = 400  # half of it holds the largest field
_IN_PLAY = Q(tournament__status__in=[Status.QUALIFYING.value, Status.FINAL.value])


def key_for(address: str) -> str:
    return salted_hmac("started from", network_of(address)).hexdigest()


def check_room(row: Tournament, state: TournamentState, reports: Reports) -> None:
    """For one that is about to start or resume. Raises `Refusal`."""
    if state.is_waiting:
        tables = seating.table_count(len(state.entries))
    else:
        tables = sum(not report.closed for report in reports.values())
    # A table for each person is no more than private tables allow. Nobody can block such a start.
    if tables <= max(1, len(_free_people(row, reports))):
        return
    bots = sum(entry.bot for entry in state.entries.values())
    tables_in_play = TournamentTable.objects.filter(_IN_PLAY, closed=False)
    bots_in_play = Entrant.objects.filter(
        player__is_bot=True, tournament__status=Status.QUALIFYING.value
    )
    for whose, share in (Q(), 1), (Q(tournament__started_from=row.started_from), 1 / 2):
        if tables_in_play.filter(whose).count() + tables > MOST_TABLES_IN_PLAY * share:
            reason = msg("The room is busy with other tournaments. Try again in a few minutes.")
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)
        if bots and bots_in_play.filter(whose).count() + bots > MOST_BOTS_IN_PLAY * share:
            reason = msg(
                "The room is busy with other tournaments’ bots. Try again later, or with fewer."
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)


def _free_people(row: Tournament, reports: Reports) -> set[int]:
    """Its entrants who are here, and are in no tournament that is being played."""
    here = set(presence.entrants_here(row.pk)).union(*(each.connected for each in reports.values()))
    playing = Entrant.objects.filter(_IN_PLAY, player__in=here)
    return here - set(playing.values_list("player", flat=True))
