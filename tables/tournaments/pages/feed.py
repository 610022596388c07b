"""A tournament's socket, which also reports who has its page open."""

import time

from channels.db import database_sync_to_async

from tables.access.rules import Arguments
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.engine.tournament.state import Status
from tables.live.sockets.identity import Identity
from tables.live.sockets.parts_feed import Audience, PartsConsumer
from tables.tournaments import presence
from tables.tournaments.models import Tournament

_IN_PLAY = (Status.QUALIFYING, Status.FINAL)
NO_SUCH_TOURNAMENT = Refusal(ErrorCode.NOT_ALLOWED, msg("There is no such tournament."))


class TournamentAudience(Audience):
    def __init__(self) -> None:
        super().__init__()
        self._reported: set[int] = set()
        self._reported_at = 0.0

    @property
    def is_wanted(self) -> bool:
        """Until it has reported those who left."""
        return super().is_wanted or bool(self._reported - set(self.players.values()))

    async def before_reading(self, pk: int) -> None:
        here, now = set(self.players.values()), time.monotonic()
        is_due = now - self._reported_at >= presence.REPORT_EVERY_MS / 1000
        if not is_due and self._parts.get("about", {}).get("state") in _IN_PLAY:
            return  # nothing waits on it, and each report takes the database from the tables
        renewed = here if is_due else here - self._reported
        left, self._reported = self._reported - here, here
        if is_due:
            self._reported_at = now
        if renewed or left:
            report = database_sync_to_async(presence.report, thread_sensitive=False)
            await report(pk, renewed, left)


class TournamentConsumer(PartsConsumer):
    route = "tournament-socket"
    not_found = NO_SUCH_TOURNAMENT

    def find(self, who: Identity, in_address: Arguments) -> int | None:
        named = Tournament.objects.filter(slug=in_address["slug"])
        return named.values_list("pk", flat=True).first()
