"""Commands about a player, for whichever table they are at."""

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Command
from tables.live.models.state import Seat, tables_seating
from tables.live.store.writer import Writer


def tell_their_table(
    writer: Writer, player: int, command: Command, receipt: str | None = None
) -> bool:
    """False if they have no seat. It waits for the writer, so never call it in a transaction."""
    seat = Seat.objects.filter(player=player).first()
    return seat is not None and _tell(writer, seat.table_id, command, receipt)


def tell_all_their_tables(writer: Writer, player: int, command: Command) -> None:
    """Those whose chips are apart from balances too. It also waits for the writer."""
    for table_id in tables_seating(player):
        _tell(writer, table_id, command)


def _tell(writer: Writer, table_id: int, command: Command, receipt: str | None = None) -> bool:
    try:
        writer.submit(table_id, command, receipt).result()
    except Refusal as refusal:
        if refusal.code != ErrorCode.NOT_SEATED:  # they left a moment ago
            raise
        return False
    return True
