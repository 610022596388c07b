"""Keeping someone in charge of each private table."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.accounts.browsers import sessions_of
from tables.accounts.models import Player
from tables.engine.formats import Unreadable
from tables.engine.table.clocks import PATIENCE_MS, owing_a_move
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.live.models.members import Member
from tables.live.models.state import LiveState, Seat, SeatApart
from tables.live.models.table import FOR_PRACTICE, PRIVATE, Table
from tables.live.models.timestamps import now_ms, to_datetime

# Long enough to go and send the link to some friends.
HOST_TIMEOUT_MS = 300_000


def hand_over(table: Table, successor: int, why: str, by: Player | None = None) -> bool:
    """False if the table has had another host since it was loaded."""
    with transaction.atomic():
        unchanged = Table.objects.filter(pk=table.pk, host=table.host_id)
        current = unchanged.select_for_update(no_key=True).first()
        if current:
            old_host = Member(table=table, player_id=table.host_id or 0)
            Member.objects.bulk_create([old_host], ignore_conflicts=True)
            current.change(by=by, why=why, host_id=successor)
    return current is not None


def replace_absent_hosts() -> None:
    """Where people are playing on without their host, one of them takes over."""
    people, people_apart = (
        model.objects.seated().filter(table=OuterRef("pk"), player__is_bot=False)
        for model in (Seat, SeatApart)
    )
    in_use = Table.objects.filter(PRIVATE, Exists(people) | Exists(people_apart), is_open=True)
    for table in in_use.select_related("host"):
        _replace_host(table, for_good=not (table.host and table.host.is_active))


def replace_host_everywhere(player: Player) -> None:
    """For someone who cannot come back. An empty table finds a host once someone sits at it."""
    for table in player.hosted_tables.filter(PRIVATE, is_open=True):
        _replace_host(table, for_good=True)


def _replace_host(table: Table, for_good: bool) -> None:
    try:
        state = STATES.decode(LiveState.objects.get(table=table).state)
    except Unreadable:
        return  # nobody can play there until it is mended
    away_since, cutoff = state.host_away_since, now_ms() - HOST_TIMEOUT_MS
    if not (for_good or (away_since is not None and away_since < cutoff)):
        return
    candidates = table.seat_rows.filter(player__in=_playing(state))
    candidates = candidates.exclude(player=table.host_id or 0)
    if not for_good:  # a friend who is early must wait for the host as long as anyone
        candidates = candidates.filter(since__lt=to_datetime(cutoff))
    if longest_seated := candidates.order_by("since").first():
        hand_over(table, longest_seated.player_id, "Its host had gone")


def _playing(state: State) -> list[int]:
    """An idler must not become the host, who alone could stop the table waiting for them."""
    owing = owing_a_move(state)
    return [
        player.id
        for player in state.people
        if not (player.away or player.leaving or player.absent or player.sitting_out)
        and not (player in owing and player.idle_since < now_ms() - PATIENCE_MS)
    ]


def can_come_back(table: Table, player: Player) -> bool:
    """A guest is nothing but their browsers' sessions."""
    if not player.is_guest or table.seat_rows.filter(player=player).exists():
        return True
    return any(session.expire_date > timezone.now() for session in sessions_of([player.pk]))


def close_practice_tables(players: Collection[int], why: str) -> None:
    """For those who cannot come back. The clock ends any round there, and takes the chips back."""
    for table in Table.objects.filter(FOR_PRACTICE, host__in=players, is_open=True):
        table.change(by=None, why=why, is_open=False)
