"""Ending a night. Open tables are closed first, and the result waits for their last hands."""

from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.locking import changing
from tables.clubs.models import Club, Night, NightKind
from tables.clubs.nights import tables
from tables.clubs.nights.scores import scores
from tables.clubs.results import record_night
from tables.engine.refusal import Refusal
from tables.engine.table.commands import Remove
from tables.engine.tournament.state import Ending
from tables.history.models import Round
from tables.live.models.state import SeatApart
from tables.live.models.table import Table
from tables.live.store.reader import Reader
from tables.live.store.writer import Writer
from tables.tournaments import changes

IDLE_FOR = timedelta(hours=1)
POLL_SECONDS = 1


def end(night: Night, by: Player | None = None) -> None:
    """Call it outside `changing`. A repeat changes nothing."""
    if night.tournament:
        changes.end_as_admin(night.tournament, Ending.HOST if by else Ending.ADMIN)
        return
    with transaction.atomic():
        Night.objects.select_for_update(no_key=True).get(pk=night.pk)
        still_open = list(tables.of_night(night).filter(is_open=True))
        for table in still_open:
            table.change(by=by, why="Its night has ended", is_open=False)
        # A table that has taken in its closing, and has nobody left at it, deals no more.
        busy = Q(live__reconfigure=True) | Exists(SeatApart.objects.filter(table=OuterRef("pk")))
        if not tables.of_night(night).filter(busy, live__damaged=False).exists():
            record_night(night, scores(night))
        elif still_open:
            with changing(night.club_id):
                pass  # the club's page now says that it is ending


def due_nights() -> list[Night]:
    """Those whose tables have all been closed, or have dealt nothing for an hour."""
    on = Night.objects.filter(ended_at=None, kind=NightKind.TABLES)
    if not on.exists():  # as in most rooms, most of the time
        return []
    since = timezone.now() - IDLE_FOR
    is_open = Exists(Table.objects.filter(in_night__night=OuterRef("pk"), is_open=True))
    rounds = Round.objects.filter(table__in_night__night=OuterRef("pk"), ended_at__gt=since)
    return list(on.filter(~is_open | (Q(started_at__lt=since) & ~Exists(rounds))))


async def end_due_nights(reader: Reader) -> None:
    for night in await reader.read(due_nights):
        await database_sync_to_async(end, thread_sensitive=False)(night)


def shut_out(writer: Writer, club: Club, player: int) -> None:
    """Take someone whom the club has removed out of any night that is on."""
    if (night := club.night) and night.tournament:
        with suppress(Refusal):  # it has just finished
            changes.bar(night.tournament, [player])
    elif night:
        for table in night.tables.all():
            with suppress(Refusal):  # they are not at this one
                writer.submit(table.pk, Remove(player)).result()
