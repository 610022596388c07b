"""Moves tournaments on. Every process does, and doing it twice is harmless."""

from channels.db import database_sync_to_async

from tables.engine.tournament.checks import OUTAGE_MS
from tables.engine.tournament.state import Status
from tables.live.models.timestamps import now_ms
from tables.live.store.queries import select
from tables.live.store.reader import Reader
from tables.tournaments import presence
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


class Deadlines:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._polled_at = 0  # so start-up is treated as an outage

    async def advance_due_tournaments(self) -> None:
        due, fault = await self._reader.read(due_tournaments, now_ms()), None
        if now_ms() - self._polled_at > OUTAGE_MS:
            await database_sync_to_async(presence.excuse_hosts, thread_sensitive=False)()
        for tournament_id in due:
            try:
                await database_sync_to_async(advance, thread_sensitive=False)(tournament_id)
            except Exception as error:  # one tournament's fault must not stop the others
                fault = error
        self._polled_at = now_ms()
        if fault:
            raise fault
