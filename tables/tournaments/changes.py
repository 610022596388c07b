"""What entrants, hosts and admins do to a tournament. Each is safe to repeat, or a `Refusal`."""

from collections.abc import Callable, Collection
from functools import partial
from secrets import randbelow

from django.db import transaction
from msgspec.structs import replace

from tables.accounts.models import Player
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.scoresheet import Exit
from tables.engine.text import msg
from tables.engine.tournament import entries, stages
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import Ending, Status, TournamentState
from tables.live.models.chat import ChatMessage
from tables.live.models.members import ids_of
from tables.live.store.chat import delete_messages
from tables.live.store.writer import Writer
from tables.tournaments import capacity, presence, storing
from tables.tournaments.models import NEEDS_A_HOST, UNFINISHED, Tournament, involving
from tables.tournaments.storing import change, retitle


def join(tournament: Tournament, player: int) -> None:
    if not tournament.entrants.filter(player=player).exists():  # a repeat needs no locks
        change(tournament.pk, lambda _, state, reports, now: entries.join(state, reports, player))


def leave(tournament: Tournament, player: int) -> None:
    change(tournament.pk, lambda _, state, reports, now: entries.leave(state, reports, player))


def start(tournament: Tournament, by: int, address: str = "") -> None:
    def begin(
        row: Tournament, state: TournamentState, reports: Reports, now: int
    ) -> TournamentState:
        _act_as_host(row, by, now)
        if state.is_waiting:
            row.started_from = capacity.key_for(address)
            capacity.check_room(row, state, reports)
        return stages.start(state, now, randbelow)

    change(tournament.pk, begin)


def remove(writer: Writer, tournament: Tournament, player: int, by: int) -> None:
    why = Exit.LEFT if player == by else Exit.REMOVED
    said = ChatMessage.objects.filter(
        table__in_tournament__tournament=tournament, player__in=ids_of(player)
    )

    def take_out(state: TournamentState, reports: Reports, now: int) -> TournamentState:
        # An onlooker can be removed only once they speak, since the host is then shown their name.
        if why is Exit.REMOVED and player not in state.entries and said.exists():
            return replace(state, barred=state.barred | {player})
        return _take_out(state, reports, player, why)

    _as_host(tournament, by, take_out)
    if why is Exit.REMOVED:
        delete_messages(writer, said)
        retitle(tournament.pk, if_named_by=player)
        rematch = Tournament.objects.filter(UNFINISHED, previous=tournament, host=by).first()
        if rematch:
            remove(writer, rematch, player, by)


def bar(tournament: Tournament, players: Collection[int]) -> None:
    """Remove these people, or keep them from entering, whoever its host is."""

    def go(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
        for player in players:
            state = entries.withdraw(state, player, Exit.REMOVED)
        return replace(state, barred=state.barred | (set(players) - state.entries.keys()))

    change(tournament.pk, go)


@transaction.atomic
def rename(tournament: Tournament, name: str, by: int) -> None:
    """With no name, it is named after its host."""
    row = Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
    _check_host(row, by)
    storing.rename(row, name or storing.usual_name(row.host), named_by=by)


def let_back(tournament: Tournament, player: int, by: int) -> None:
    _as_host(tournament, by, lambda state, _, now: entries.let_back(state, player))


def pause(tournament: Tournament, by: int) -> None:
    _as_host(tournament, by, lambda state, _, now: stages.pause(state, now))


def resume(tournament: Tournament, by: int) -> None:
    def go(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
        _act_as_host(row, by, now)
        return _resume(row, state, reports, now)

    change(tournament.pk, go)


def resume_as_admin(tournament: Tournament) -> None:
    change(tournament.pk, _resume)


def _resume(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
    if state.status is Status.PAUSED:  # its tables have not counted meanwhile
        capacity.check_room(row, state, reports)
    return stages.resume(state, now)


def end(tournament: Tournament, by: int) -> None:
    _as_host(tournament, by, partial(stages.end, ending=Ending.HOST))


def end_as_admin(tournament: Tournament, ending: Ending = Ending.ADMIN) -> None:
    """Whoever its host is."""
    change(tournament.pk, lambda _, state, reports, now: stages.end(state, reports, now, ending))


def hand_over(tournament: Tournament, to: int, by: int) -> None:
    _change_host(tournament, to, lambda row, state, reports, now: _check_host(row, by))


def name_host_as_admin(tournament: Tournament, player: int) -> None:
    _change_host(tournament, player, lambda row, state, reports, now: None)


def take_over(tournament: Tournament, player: int) -> None:
    def check(row: Tournament, state: TournamentState, reports: Reports, now: int) -> None:
        if state.status not in NEEDS_A_HOST:
            reason = msg("A tournament can be taken over only before its start or in a pause.")
            raise Refusal(ErrorCode.STALE, reason)
        at_a_table = any(row.host_id in report.connected for report in reports.values())
        if at_a_table or not presence.host_is_gone(row.host_here_until, now):
            raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has not been gone for two minutes."))

    _change_host(tournament, player, check)


def _change_host(
    tournament: Tournament,
    to: int,
    check: Callable[[Tournament, TournamentState, Reports, int], None],
) -> None:
    def give(
        row: Tournament, state: TournamentState, reports: Reports, now: int
    ) -> TournamentState:
        if row.host_id != to:
            check(row, state, reports, now)
            able = Player.objects.filter(pk=to, is_active=True, is_bot=False)
            if to not in state.entries or state.has_removed(to) or not able.exists():
                raise Refusal(
                    ErrorCode.BAD_INPUT, msg("Only a person in the tournament can host it.")
                )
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
        state = _take_out(state, reports, player, why)
        if row.host_id == player:
            people = (p for p, each in state.entries.items() if not (each.bot or each.exit))
            row.host_id = next((other for other in people if other != player), player)
        return state

    for pk in involving(player).filter(UNFINISHED).values_list("pk", flat=True):
        change(pk, go)


def carry_over(guest: int, player: int) -> None:
    """A guest has signed in as `player`."""

    def go(row: Tournament, state: TournamentState, reports: Reports, now: int) -> TournamentState:
        if row.host_id == guest:
            row.host_id = player
        return entries.carry_over(state, reports, guest, player)

    for pk in involving(guest).values_list("pk", flat=True):
        change(pk, go)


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
        _act_as_host(row, by, now)
        return decide(state, reports, now)

    change(tournament.pk, checked)


def _act_as_host(row: Tournament, player: int, now: int) -> None:
    _check_host(row, player)
    row.host_here_until = max(row.host_here_until, now)  # a program has no page open


def _check_host(row: Tournament, player: int) -> None:
    if row.host_id != player:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Only the tournament’s host can do that."))
