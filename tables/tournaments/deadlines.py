"""Moves tournaments on. Every process does, and doing it twice is harmless."""

from channels.db import database_sync_to_async

from tables.engine.tournament.state import Status
from tables.live.models.timestamps import now_ms
from tables.live.store.queries import select
from tables.live.store.reader import Reader
from tables.tournaments.changes import advance

POLL_SECONDS = 0.5


def due_tournaments(by: int) -> list[int]:
    """Those with a deadline that has passed, or with a stage whose tables have all closed."""
    rows = select(
        "SELECT id FROM tables_tournament WHERE due_at <= %s UNION"
        " SELECT id FROM tables_tournament AS t WHERE status IN (%s, %s) AND NOT EXISTS"
        " (SELECT 1 FROM tables_tournamenttable WHERE tournament_id = t.id AND NOT closed)",
        [by, Status.QUALIFYING.value, Status.FINAL.value],
    )
    return [tournament_id for (tournament_id,) in rows]


async def advance_due_tournaments(reader: Reader) -> None:
    fault = None
    for tournament_id in await reader.read(due_tournaments, now_ms()):
        try:
            await database_sync_to_async(advance, thread_sensitive=False)(tournament_id)
        except Exception as error:  # one tournament's fault must not stop the others
            fault = error
    if fault:
        raise fault
