"""What both kinds of night need in order to start."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.clubs.models import Club, Night, NightKind, NightResult
from tables.engine.default_names import club_night
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import Fact, msg, nmsg
from tables.tournaments.models import Tournament

NIGHTS_PER_HOUR = 30
ALREADY_ON = msg("A night is on. End that first.")


def begin(club: Club, kind: NightKind, tournament: Tournament | None = None) -> Night:
    """Call it inside `changing`. Raises `Refusal`."""
    if not club.is_open:
        raise Refusal(ErrorCode.STALE, msg("This club is closed."))
    if club.night:
        raise Refusal(ErrorCode.STALE, ALREADY_ON)
    lately = club.nights.filter(started_at__gt=timezone.now() - timedelta(hours=1))
    if lately.count() >= NIGHTS_PER_HOUR:
        reason = nmsg(
            "A club can start %(count)s night an hour. Try again later.",
            "A club can start %(count)s nights an hour. Try again later.",
            NIGHTS_PER_HOUR,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)
    return club.nights.create(season=club.season, kind=kind, tournament=tournament)


def name_of(night: Night) -> Fact:
    """By its number in the season. One that was called off uses none up."""
    has_result = Exists(NightResult.objects.filter(night=OuterRef("pk")))
    earlier = Night.objects.filter(has_result, season=night.season_id, pk__lt=night.pk)
    return club_night(earlier.count() + 1)
