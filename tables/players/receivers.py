"""Keeps the tables in step with the accounts, which know nothing of them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts.models import Player
from tables.accounts.signals import name_changed, session_ended
from tables.chips.grants import issue_chips
from tables.clubs import members as club_members
from tables.engine.refusal import Refusal
from tables.engine.table import line
from tables.engine.table.commands import Leave, Rename
from tables.engine.table.scoresheet import Exit
from tables.engine.table.state import NoticeKind
from tables.live.models.members import Member, Notice
from tables.live.models.state import LiveState, Seat, tables_seating
from tables.live.runtime import runtime_of
from tables.live.store.purses import tables_keeping_a_stack
from tables.live.store.queries import DamagedTable, state_and_view
from tables.live.store.seated import tell_all_their_tables
from tables.players import hosts
from tables.players.carrying_over import carry_over
from tables.room.models.settings import RoomSettings
from tables.tournaments import changes as tournaments

RECENT_CHAT = timedelta(days=1)


@receiver(post_save, sender=Player)
def give_starting_chips(instance: Player, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        issue_chips(instance.pk, RoomSettings.current().starting_amount, "starting chips")


@receiver(post_save, sender=Seat)
def drop_news_of_a_lost_seat(instance: Seat, created: bool, **_: Any) -> None:
    """Sitting down anywhere answers it, and the balance that it gives would soon be wrong."""
    if created:
        Notice.objects.filter(player=instance.player_id, kind=NoticeKind.UNSEATED).delete()


@receiver(session_ended)
def release_a_guests_tables(
    request: HttpRequest, player: Player, successor: Player | None, **_: Any
) -> None:
    """A guest cannot sign in again. What is theirs goes to who they now are, or is given up."""
    if not player.is_guest:
        return
    writer = runtime_of(request).writer
    if successor:
        carry_over(writer, player, successor)
        return
    hosts.close_practice_tables([player.pk], "Its guest signed out")
    hosts.replace_host_everywhere(player)
    Member.objects.filter(player=player, removed=False).delete()
    tournaments.part_with(player.pk, Exit.LEFT)
    with suppress(Refusal):  # then the seat is freed later, as idle
        tell_all_their_tables(writer, player.pk, Leave(player.pk))


@receiver(name_changed)
def show_the_new_name(request: HttpRequest, player: Player, **_: Any) -> None:
    """Wherever they have a seat, a stack or a place in line, or their chat may be on screen."""
    tournaments.show_new_name(player.pk)
    club_members.show_new_name(player.pk)
    spoke = player.messages.filter(at__gt=timezone.now() - RECENT_CHAT).values_list(
        "table", flat=True
    )
    listed = tables_keeping_a_stack(player.pk).filter(is_open=True).values_list("pk", flat=True)
    for table_id in {
        *tables_seating(player.pk),
        *_tables_awaited_by(player.pk),
        *listed,
        *spoke.distinct(),
    }:
        # Not waited for, because the admin saves a name inside a transaction.
        runtime_of(request).writer.submit(table_id, Rename(player.pk, player.name))


def _tables_awaited_by(player: int) -> Iterator[int]:
    """Only a table's state says who is in its line."""
    for table_id in LiveState.objects.filter(waiting__gt=0).values_list("pk", flat=True):
        with suppress(DamagedTable):
            if line.has(state_and_view(table_id)[0], player):
                yield table_id
