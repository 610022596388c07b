"""Private tables: unlisted copies of lobby tables, whose address is their key."""

from copy import copy
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tables.accounts.models import Player
from tables.accounts.names import left_to_right
from tables.engine.default_names import hosts_table
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.state import TableKind
from tables.engine.text import msg, nmsg
from tables.live.models.state import LiveState
from tables.live.models.table import PRIVATE, Table, starting_stack_for
from tables.live.models.titled import name_columns
from tables.room.models.settings import RoomSettings
from tables.rules_form.house_game import among_friends

COPIES_PER_HOUR = 30
ABANDONED_AFTER = timedelta(hours=24)
TURNED_OFF = msg("Private tables are turned off in this room.")


def make_friends_table(original: Table, host_id: int, slug: str) -> Table:
    """A copy with chips of its own."""
    original = copy(original)
    original.rules = among_friends(original.rules)
    stack = starting_stack_for(original.rules)
    return make_copy(original, host_id, slug, kind=TableKind.FRIENDS.value, starting_stack=stack)


def make_copy(original: Table, host_id: int, slug: str, **fields: object) -> Table:
    """A private table with the original's rules, or a `Refusal`. One slug makes one table."""
    with transaction.atomic():
        # The lock makes a second request wait here, and then count the first one's table.
        host = Player.objects.select_for_update(no_key=True).get(pk=host_id)
        if made := Table.objects.filter(slug=slug).first():
            return made
        _check_limits(host_id)
        table = Table(
            **name_columns(hosts_table(left_to_right(host.name))),
            slug=slug,
            host=host,
            clocks=original.clocks,
            pace=original.pace,
            chat=original.chat,
            coach=original.coach,
            **fields,
        )
        table.rules = original.rules
        table.change(by=host, why=f"Copied from {original.name}")
    return table


def _check_limits(host_id: int) -> None:
    room, hosted = RoomSettings.current(), Table.objects.filter(PRIVATE, host=host_id)
    most = room.private_tables_per_player
    if not (room.private_tables and most):
        raise Refusal(ErrorCode.NOT_ALLOWED, TURNED_OFF)
    if hosted.filter(is_open=True).count() >= most:
        reason = nmsg(
            "You can have %(count)s private table open at once."
            " Close one in the lobby to make another.",
            "You can have %(count)s private tables open at once."
            " Close one in the lobby to make another.",
            most,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)
    recent = hosted.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= COPIES_PER_HOUR:
        reason = nmsg(
            "You can make %(count)s private table an hour. Try again later.",
            "You can make %(count)s private tables an hour. Try again later.",
            COPIES_PER_HOUR,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)


def close_abandoned() -> None:
    """Close the private tables that nobody has sat at or watched for a day."""
    cutoff = (timezone.now() - ABANDONED_AFTER).timestamp() * 1000
    deserted = LiveState.objects.filter(due_at=None, written_at__lt=cutoff).defer("state")
    candidates = deserted.filter(table__in=Table.objects.filter(PRIVATE, is_open=True))
    for table_id in list(candidates.values_list("pk", flat=True)):
        with transaction.atomic():
            # Check again under the locks, taken in the same order as `Table.save` takes them.
            table = Table.objects.select_for_update(no_key=True).filter(pk=table_id).first()
            if table and table.is_open and deserted.select_for_update().filter(pk=table_id):
                table.change(by=None, why="Abandoned", is_open=False)
