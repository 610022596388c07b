"""What entrants, hosts and admins do to a tournament. Each is safe to repeat, or a `Refusal`."""

from collections.abc import Callable
from functools import partial
from secrets import randbelow

from django.db.models import Q, QuerySet

from tables.accounts.models import Player
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.scoresheet import Exit
from tables.engine.tournament import entries, seating, stages
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import Ending, Status, TournamentState
from tables.tournaments.models import UNFINISHED, Entrant, Tournament, TournamentTable
from tables.tournaments.storing import change

MOST_TABLES_IN_PLAY = 200  # in all of the room's tournaments


def join(tournament: Tournament, player: int) -> None:
    if not tournament.entrants.filter(player=player).exists():  # a repeat needs no locks
        change(tournament.pk, lambda _, state, reports, now: entries.join(state, reports, player))


def leave(tournament: Tournament, player: int) -> None:
    change(tournament.pk, lambda _, state, reports, now: entries.leave(state, reports, player))


def start(tournament: Tournament, by: int) -> None:
    def begin(state: TournamentState, _: Reports, now: int) -> TournamentState:
        if state.is_waiting:
            _check_room_for(seating.table_count(len(state.entries)))
        return stages.start(state, now, randbelow)

    _as_host(tournament, by, begin)


def remove(tournament: Tournament, player: int, by: int) -> None:
    why = Exit.LEFT if player == by else Exit.REMOVED
    _as_host(tournament, by, lambda state, reports, now: _take_out(state, reports, player, why))


def let_back(tournament: Tournament, player: int, by: int) -> None:
    _as_host(tournament, by, lambda state, _, now: entries.let_back(state, player))


def pause(tournament: Tournament, by: int) -> None:
    _as_host(tournament, by, lambda state, _, now: stages.pause(state, now))


def resume(tournament: Tournament, by: int) -> None:
    def go_on(state: TournamentState, reports: Reports, now: int) -> TournamentState:
        if state.status is Status.PAUSED:  # its tables have not counted meanwhile
            _check_room_for(sum(not report.closed for report in reports.values()))
        return stages.resume(state, now)

    _as_host(tournament, by, go_on)


def end(tournament: Tournament, by: int) -> None:
    _as_host(tournament, by, partial(stages.end, ending=Ending.HOST))


def end_as_admin(tournament: Tournament) -> None:
    change(
        tournament.pk, lambda _, state, reports, now: stages.end(state, reports, now, Ending.ADMIN)
    )


def hand_over(tournament: Tournament, to: int, by: int) -> None:
    def give(
        row: Tournament, state: TournamentState, reports: Reports, now: int
    ) -> TournamentState:
        if row.host_id != to:
            _check_host(row, by)
            able = Player.objects.filter(pk=to, is_active=True, is_bot=False)
            if to not in state.entries or state.has_removed(to) or not able.exists():
                raise Refusal(ErrorCode.BAD_INPUT, "Only a person in the tournament can host it.")
            row.host_id = to
        return state

    change(tournament.pk, give)


def advance(tournament_id: int) -> None:
    """Do whatever is due."""
    change(
        tournament_id, lambda _, state, reports, now: stages.advance(state, reports, now, randbelow)
    )


def show_new_name(player: int) -> None:
    for tournament in Tournament.objects.filter(UNFINISHED, entrants__player=player):
        change(tournament.pk, lambda _, state, reports, now: state, renamed=True)


def part_with(player: int, why: Exit) -> None:
    """For someone who cannot come back."""

    def go(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
        if entries.is_contending(state, player):
            state = _take_out(state, reports, player, why)
        if row.host_id == player:
            people = (p for p, each in state.entries.items() if not (each.bot or each.exit))
            row.host_id = next((other for other in people if other != player), player)
        return state

    for pk in _involving(player).filter(UNFINISHED):
        change(pk, go)


def carry_over(guest: int, player: int) -> None:
    """A guest has signed in as `player`."""

    def go(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
        if row.host_id == guest:
            row.host_id = player
        return entries.carry_over(state, reports, guest, player)

    for pk in _involving(guest):
        change(pk, go)


def _involving(player: int) -> QuerySet[Tournament, int]:
    entered = Entrant.objects.filter(player=player).values("tournament")
    theirs = Tournament.objects.filter(Q(host=player) | Q(pk__in=entered))
    return theirs.values_list("pk", flat=True)


def _take_out(state: TournamentState, reports: Reports, player: int, why: Exit) -> TournamentState:
    if why is Exit.LEFT:
        return entries.leave(state, reports, player)
    return entries.withdraw(state, player, why)


def _as_host(
    tournament: Tournament,
    by: int,
    decide: Callable[[TournamentState, Reports, int], TournamentState],
) -> None:
    def checked(
        row: Tournament, state: TournamentState, reports: Reports, now: int
    ) -> TournamentState:
        _check_host(row, by)
        return decide(state, reports, now)

    change(tournament.pk, checked)


def _check_host(row: Tournament, player: int) -> None:
    if row.host_id != player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "Only the tournament’s host can do that.")


def _check_room_for(tables: int) -> None:
    in_play = TournamentTable.objects.filter(
        closed=False, tournament__status__in=[Status.QUALIFYING.value, Status.FINAL.value]
    )
    if in_play.count() + tables > MOST_TABLES_IN_PLAY:
        reason = "The room is busy with other tournaments. Try again in a few minutes."
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)
