"""An organiser's changes to a season: which nights count, and when it ends."""

from django.utils import timezone

from tables.clubs.locking import changing
from tables.clubs.models import Club, Night
from tables.clubs.results import derive_standings
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg


def leave_out(night: Night, left_out: bool) -> None:
    with changing(night.club_id) as club:
        season = club.season
        if not season.nights.filter(pk=night.pk).update(left_out=left_out):
            raise Refusal(ErrorCode.STALE, msg("That season has ended, so its table is final."))
        derive_standings(season)


def end_season(club: Club, number: int) -> None:
    """Its first place becomes a title, and the next season begins. A repeat changes nothing."""
    with changing(club.pk):
        season = club.season
        if season.number != number:
            return
        if club.night:
            raise Refusal(ErrorCode.NOT_ALLOWED, msg("A night is on. End that first."))
        if not season.standings.exists():
            raise Refusal(ErrorCode.NOT_ALLOWED, msg("Nobody has any points yet."))
        season.ended_at = timezone.now()
        season.save()
        club.seasons.create(number=number + 1)
