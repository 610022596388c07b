"""Moves tournaments on. Every process does, and doing it twice is harmless."""

from channels.db import database_sync_to_async
from django.db.models import Exists, OuterRef, Q

from tables.engine.tournament.checks import OUTAGE_MS
from tables.engine.tournament.state import Status
from tables.live.models.timestamps import now_ms
from tables.live.store.reader import Reader
from tables.tournaments import presence
from tables.tournaments.changes import advance
from tables.tournaments.models import Tournament, TournamentTable

POLL_SECONDS = 0.5


def due_tournaments(by: int) -> list[int]:
    """Those with a deadline that has passed, or with a stage whose tables have all closed."""
    open_tables = TournamentTable.objects.filter(tournament=OuterRef("pk"), closed=False)
    stage_is_over = Q(status__in=[Status.QUALIFYING, Status.FINAL]) & ~Exists(open_tables)
    due = Tournament.objects.filter(Q(due_at__lte=by) | stage_is_over)
    return list(due.values_list("pk", flat=True))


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
