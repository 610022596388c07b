"""Who has one of a tournament's pages open. Each process reports its own sockets."""

from collections.abc import Collection

from tables.live.models.timestamps import now_ms
from tables.tournaments.models import UNFINISHED, Entrant, Tournament

REPORT_EVERY_MS = 10_000
# A report stands for this long, because a process that dies cannot say that its sockets have gone.
LEASE_MS = 15_000
HOST_GONE_AFTER_MS = 120_000


def report(tournament_id: int, here: Collection[int], left: Collection[int]) -> None:
    now = now_ms()
    for players, until in ((left, now), (here, now + LEASE_MS)):
        if players:
            entrants = Entrant.objects.filter(tournament=tournament_id, player__in=players)
            entrants.update(here_until=until)
            hosted = Tournament.objects.filter(pk=tournament_id, host__in=players)
            hosted.update(host_here_until=until)


def excuse_hosts() -> None:
    """After the room has been down, when no host could have been there."""
    Tournament.objects.filter(UNFINISHED).update(host_here_until=now_ms() + LEASE_MS)


def entrants_here(tournament_id: int) -> list[int]:
    here = Entrant.objects.filter(tournament=tournament_id, here_until__gt=now_ms())
    return list(here.order_by("pk").values_list("player", flat=True))


def host_is_gone(host_here_until: int, now: int) -> bool:
    return now >= host_here_until + HOST_GONE_AFTER_MS
