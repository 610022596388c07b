"""Reading how a tournament stands. It takes no lock, so it never holds up play."""

from typing import Any

from django.db.models import QuerySet, Sum

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.engine.tournament.scoreboard import Fan, Labels, Scoreboard, scoreboard
from tables.engine.tournament.state import TournamentState
from tables.engine.tournament.stored import TOURNAMENTS
from tables.history.models import RoundSeat
from tables.live.models.timestamps import now_ms
from tables.live.store.fans import stakes_behind
from tables.tournaments import presence
from tables.tournaments.models import Tournament, TournamentTable
from tables.tournaments.storing import reports_of, tables_in_play

_IN_THE_FILE = ("player", "name", "place", "chips", "rounds", "table")


def board(tournament: Tournament | int, now: int | None = None) -> Scoreboard:
    """As the tables' screens show it at `now`. With no time, every settled round counts."""
    pk = tournament if isinstance(tournament, int) else tournament.pk
    rows = Tournament.objects.filter(pk=pk)
    slug, name, host, next_, text = rows.values_list(
        "slug", "name", "host", "next__slug", "state"
    ).get()
    state = TOURNAMENTS.decode(text)
    # By the state's own list, since someone may come or go between these queries.
    names = tell_apart(Player.objects.filter(pk__in=state.entries).values_list("pk", "name"))
    tables = TournamentTable.objects.filter(tournament=pk).values_list("number", "table__slug")
    fans = _fans(pk, state, names) if state.is_finished else []
    labels = Labels(
        slug=slug, name=name, host=host, next=next_, players=names, tables=dict(tables), fans=fans
    )
    return scoreboard(state, reports_of(tables_in_play(pk, state)), labels, now)


def _fans(tournament_id: int, state: TournamentState, names: dict[int, str]) -> list[Fan]:
    nets = dict(stakes_behind(tournament_id).order_by().values_list("player").annotate(Sum("net")))
    return [
        Fan(player, names[player], sum(own))
        for player, entry in state.entries.items()
        if (own := [int(nets[each]) for each in (player, *entry.formerly) if each in nets])
    ]


def stamp(tournament_id: int) -> tuple[int, int, bool]:
    """It changes whenever the board may have, except at the board's own `changes_at`."""
    rows = Tournament.objects.annotate(versions=Sum("tables__table__live__version", default=0))
    row = rows.values_list("revision", "versions", "host_here_until").get(pk=tournament_id)
    revision, versions, host_here_until = row
    return revision, versions, presence.host_is_gone(host_here_until, now_ms())


def standings_file(tournament: Tournament) -> dict[str, Any]:
    now = board(tournament, now_ms())
    standings = [{key: getattr(each, key) for key in _IN_THE_FILE} for each in now.standings]
    return {"state": now.state.value, "standings": standings}


def seats_of(tournament: Tournament, player: int) -> QuerySet[RoundSeat]:
    """An entrant's part in each of their rounds, in both stages. Void rounds are included."""
    state = TOURNAMENTS.decode(Tournament.objects.get(pk=tournament.pk).state)
    seats = RoundSeat.objects.filter(
        player__in=[player, *state.entries[player].formerly],
        behind=False,
        round__table__in_tournament__tournament=tournament,
    )
    return seats.select_related("round__table").order_by("round_id")
