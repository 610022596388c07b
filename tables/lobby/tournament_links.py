"""The tournaments that the lobby leads to: a player's own, and those that admins have listed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from tables.engine.tournament.state import Status
from tables.tournaments import hosting
from tables.tournaments.models import UNFINISHED, Entrant, Tournament

RESULTS_SHOWN_FOR = timedelta(days=7)


class TournamentLink(NamedTuple):
    url: str
    name: str
    status: str
    field: int
    is_own: bool


def listed_links() -> tuple[TournamentLink, ...]:
    """For a visitor who is not signed in."""
    return tuple(_link(row, is_own=False) for row in _listed_and(set()))


def links_by_player(players: Collection[int]) -> dict[int, tuple[TournamentLink, ...]]:
    """Each player's own come first. It makes the same few queries however many there are."""
    own = _own(players)
    rows = _listed_and(set().union(*own.values()))
    theirs = {row.pk: _link(row, is_own=True) for row in rows}
    listed = {
        row.pk: _link(row, is_own=False)
        for row in rows
        if row.listed and row.status != Status.FINISHED
    }
    return {
        player: (
            *(link for pk, link in theirs.items() if pk in own[player]),
            *(link for pk, link in listed.items() if pk not in own[player]),
        )
        for player in players
    }


def _own(players: Collection[int]) -> dict[int, set[int]]:
    """Of those that each hosts or has entered: the unfinished, and the last with results."""
    lately = Q(created_at__gt=timezone.now() - RESULTS_SHOWN_FOR, tables__number=1)
    current = Tournament.objects.filter(UNFINISHED | lately)
    hosted = current.filter(host__in=players).values_list("pk", "status", "host")
    entered = Entrant.objects.filter(player__in=players, tournament__in=current).values_list(
        "tournament", "tournament__status", "player"
    )
    own, last_finished = defaultdict(set), {}
    for pk, status, player in sorted({*hosted, *entered}):
        if status == Status.FINISHED:
            last_finished[player] = pk
        else:
            own[player].add(pk)
    for player, pk in last_finished.items():
        own[player].add(pk)
    return own


def _listed_and(own: set[int]) -> list[Tournament]:
    shown = (hosting.listed() | Tournament.objects.filter(pk__in=own)).defer("state")
    return list(shown.annotate(field=Count("entrants")).order_by("-pk"))


def _link(row: Tournament, is_own: bool) -> TournamentLink:
    return TournamentLink(row.get_absolute_url(), row.title, row.status, vars(row)["field"], is_own)
