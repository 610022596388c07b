"""Giving every open table a new shoe, once the room has been restored from a backup."""

from django.db.models import Q

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Restored
from tables.live.models.state import LiveState
from tables.live.store import db_errors
from tables.live.store.writer import Writer


def retire_every_shoe(writer: Writer, restore_id: int) -> int:
    """Gives the number of tables. Repeated with the same id, it leaves out those already done.

    A damaged or closed table deals nothing, and gets a new shoe when it is mended or opened again.
    Raises `Refusal` if the room cannot save.
    """
    may_deal = LiveState.objects.filter(Q(table__is_open=True) | Q(due_at__isnull=False))
    opened = may_deal.filter(revision__gt=0, damaged=False).values_list("pk", flat=True)
    asked = {pk: writer.submit(pk, Restored(), receipt(restore_id, pk)) for pk in opened}
    retired = 0
    for table_id, answer in asked.items():
        try:
            answer.result()
            retired += 1
        except Refusal as refusal:
            if refusal.code == ErrorCode.UNAVAILABLE:
                raise
            db_errors.flag_damaged(table_id)  # so that it cannot deal on from the old shoe
    return retired


def receipt(restore_id: int, table_id: int) -> str:
    return f"restore:{restore_id}:{table_id}"
