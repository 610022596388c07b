"""Each process works out a tournament's board once for each change, for all pages and sockets."""

import threading
from typing import NamedTuple, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from tables.accounts.emblems import emblems_of
from tables.live.models.timestamps import now_ms
from tables.tournaments import boards
from tables.tournaments.models import Tournament
from tables.tournaments.pages.parts import Parts, parts_of

MOST_KEPT = 200
RECENT_MS = 1000


class _Kept(NamedTuple):
    revision: int
    stamp: object
    read_at: int
    changes_at: int | None  # when the next card that is still in the air will land
    parts: Parts


class BoardCache:
    """Shared by threads."""

    def __init__(self) -> None:
        self._kept: dict[int, _Kept] = {}
        self._lock = threading.Lock()

    def parts(self, tournament_id: int) -> Parts:
        """The same object until the board changes. Raises `Tournament.DoesNotExist`."""
        # The stamp is read first, so a change during the reading is found next time.
        stamp, now = boards.stamp(tournament_id), now_ms()
        kept = self._kept.get(tournament_id)
        if kept and kept.stamp == stamp and (kept.changes_at is None or now < kept.changes_at):
            return kept.parts
        tournament = Tournament.objects.select_related("host").get(pk=tournament_id)
        board = boards.board(tournament, now)
        emblems = emblems_of([each.player for each in board.standings])
        parts = parts_of(tournament, board, now) | {"emblems": emblems}
        kept = _Kept(tournament.revision, stamp, now, board.changes_at, parts)
        with self._lock:
            self._kept.pop(tournament_id, None)
            self._kept[tournament_id] = kept
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return kept.parts

    def recent_parts(self, tournament: Tournament) -> Parts:
        """For a page, whose socket will catch it up. Only the play at the tables may be behind."""
        kept = self._kept.get(tournament.pk)
        if (
            kept
            and kept.revision == tournament.revision
            and 0 <= now_ms() - kept.read_at < RECENT_MS
        ):
            return kept.parts
        return self.parts(tournament.pk)


def parts_for(request: HttpRequest, tournament: Tournament) -> Parts:
    cache: BoardCache = cast(ASGIRequest, request).scope["boards"]
    return cache.recent_parts(tournament)
