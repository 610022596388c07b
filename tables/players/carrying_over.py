"""A guest's last browser has signed in as another player, who takes over all but their chips."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from tables.accounts.models import Player
from tables.clubs import claims
from tables.engine.refusal import Refusal
from tables.engine.table.commands import CarryOver
from tables.live.models.members import FormerGuest, Member
from tables.live.models.state import tables_seating
from tables.live.models.table import FOR_PRACTICE, IN_TOURNAMENT, Table
from tables.live.store.purses import tables_keeping_a_stack
from tables.live.store.writer import Writer
from tables.players import hosts
from tables.practice.counting.models import BestCountDown
from tables.practice.drills.models import DrillProgress
from tables.tournaments import changes as tournaments


def carry_over(writer: Writer, guest: Player, player: Player) -> None:
    """Where the player already has such a thing, they keep their own. It waits for the writer."""
    _pass_rows(guest, player)
    if player.hosted_tables.filter(FOR_PRACTICE).exists():
        hosts.close_practice_tables([guest.pk], "Its guest signed in")
    tournaments.carry_over(guest.pk, player.pk)  # which passes on the seats at their tables
    _pass_seats(writer, guest, player)
    claims.carry_over(guest.pk, player.pk)
    for table in guest.hosted_tables.filter(is_open=True):
        hosts.hand_over(table, player.pk, "Its host signed in", by=player)
    Member.objects.filter(player=guest).delete()


@transaction.atomic
def _pass_rows(guest: Player, player: Player) -> None:
    FormerGuest.objects.filter(player=guest).update(player=player)
    FormerGuest.objects.get_or_create(guest=guest, defaults={"player": player})
    Player.objects.filter(pk=player.pk, emblem_shape="").update(
        emblem_shape=guest.emblem_shape, emblem_colour=guest.emblem_colour
    )
    visits = Member.objects.filter(player=guest).exclude(table__host=player)
    for model, rows, key in (
        (Member, visits, "table"),
        (DrillProgress, DrillProgress.objects.filter(player=guest), "fact"),
        (BestCountDown, BestCountDown.objects.filter(player=guest), "system"),
    ):
        own = model.objects.filter(player=player).values(key)
        rows.exclude(**{f"{key}__in": own}).update(player=player)


def _pass_seats(writer: Writer, guest: Player, player: Player) -> None:
    # Only a table's state says who is in its line.
    may_be_there = Q(pk__in=tables_seating(guest.pk)) | Q(live__waiting__gt=0)
    may_be_there |= Q(pk__in=tables_keeping_a_stack(guest.pk))
    tables = Table.objects.filter(may_be_there).exclude(IN_TOURNAMENT)
    for table_id in tables.values_list("pk", flat=True):
        with suppress(Refusal):  # they are not there, or else the seat is freed later, as idle
            writer.submit(table_id, CarryOver(guest.pk, player.pk)).result()
