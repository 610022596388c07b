"""What only the database knows about a command's sender: their name, chips and any ban."""

from msgspec.structs import replace

from tables.accounts.models import Player
from tables.chips.models import Balance
from tables.clubs.models import ClubMember, Membership
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import notice_facts
from tables.engine.table.commands import (
    CarryOver,
    Command,
    LetBack,
    LosePlace,
    Rebuy,
    Remove,
    Say,
    Sit,
    StandBehind,
)
from tables.engine.table.modes import mode_of
from tables.engine.table.rebuys import NO_REBUY
from tables.engine.table.state import Options
from tables.engine.table.stored import ASSIGNMENTS
from tables.engine.text import msg
from tables.engine.tournament.state import TournamentState
from tables.engine.tournament.stored import TOURNAMENTS
from tables.live.models.members import Member, ids_of
from tables.live.models.state import Seat
from tables.live.store.fans import admit_fan
from tables.tournaments.models import Tournament, TournamentTable


def admit(table_id: int, options: Options, command: Command) -> Command:
    """Fill in a command from the database, or refuse it. Call it inside the transaction."""
    if isinstance(command, Remove):
        visits = Member.objects.filter(table=table_id, player=command.player)
        return replace(command, has_visited=visits.exists())
    if isinstance(command, LetBack):
        removals = Member.objects.filter(table=table_id, player=command.player, removed=True)
        return replace(command, is_removed=removals.exists())
    if isinstance(command, CarryOver):
        return _admit_successor(table_id, options, command)
    if isinstance(command, Rebuy):
        return _admit_rebuy(table_id, command)
    if not isinstance(command, Sit | StandBehind | Say):
        return command
    player = Player.objects.get(pk=command.player)
    if not player.is_active:
        raise Refusal(ErrorCode.NOT_ALLOWED, notice_facts.BANNED)
    if mode_of(options).shares_stacks and _is_removed_from_the_club(table_id, player.pk):
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("An organiser has removed you from this club."))
    if isinstance(command, Say):
        if mode_of(options).assigned:
            _tournament_welcoming(table_id, player.pk)
        return replace(command, name=player.name)
    if isinstance(command, StandBehind) and mode_of(options).assigned:
        tournament, state = _tournament_welcoming(table_id, player.pk)
        return admit_fan(table_id, tournament, state, replace(command, name=player.name))
    if isinstance(command, Sit):
        command = replace(command, bot=player.is_bot)
    if mode_of(options).chips_apart:
        return replace(command, name=player.name, chips=options.refill)
    # With the balance locked, a `Sit` at another table waits here and then finds this seat.
    balance = Balance.objects.select_for_update().get(player=player)
    if seat := seat_elsewhere(table_id, player.pk):
        name = seat.table.title
        if seat.number is None:
            message = msg("You are betting behind at %(table)s. Leave that one first.", table=name)
        else:
            message = msg("You have a seat at %(table)s. Leave that one first.", table=name)
        raise Refusal(ErrorCode.SEATED_ELSEWHERE, message)
    return replace(command, name=player.name, chips=balance.amount)


def admit_from_line(table_id: int, options: Options, command: Sit) -> Command:
    """Their chips are read only now. Whoever cannot sit loses their place to the next."""
    try:
        return admit(table_id, options, command)
    except Refusal as refusal:
        if refusal.code == ErrorCode.SEATED_ELSEWHERE:
            return LosePlace(command.player, notice_facts.SEATED_ELSEWHERE)
        return LosePlace(command.player, notice_facts.BANNED)


def seat_elsewhere(table_id: int, player: int) -> Seat | None:
    return (
        Seat.objects.filter(player=player).exclude(table=table_id).select_related("table").first()
    )


def _admit_successor(table_id: int, options: Options, command: CarryOver) -> CarryOver:
    """They may take a guest's seat if they could sit down here."""
    try:
        sit = admit(table_id, options, Sit(command.player))
    except Refusal:
        return command
    assert isinstance(sit, Sit)
    return replace(command, name=sit.name, chips=sit.chips)


def _is_removed_from_the_club(table_id: int, player: int) -> bool:
    removed = ClubMember.objects.filter(player=player, status=Membership.REMOVED, became=None)
    return removed.filter(club__nights__tables=table_id).exists()


def _admit_rebuy(table_id: int, command: Rebuy) -> Rebuy:
    """The table has forgotten their name, and whether they have left since they went out."""
    table = TournamentTable.objects.filter(pk=table_id).first()
    for assigned in ASSIGNMENTS.decode(table.assignment).players if table else ():
        if assigned.player == command.player and not assigned.exit:
            return replace(command, name=assigned.name)
    raise Refusal(ErrorCode.NOT_ALLOWED, NO_REBUY)


def _tournament_welcoming(table_id: int, player: int) -> tuple[int, TournamentState]:
    """A removal holds at all of the tournament's tables, which know only their own players."""
    pk, text = Tournament.objects.values_list("pk", "state").get(tables__table=table_id)
    state = TOURNAMENTS.decode(text)
    if any(map(state.has_removed, ids_of(player))):
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has removed you. You can still watch."))
    return pk, state
