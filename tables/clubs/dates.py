"""When a club next meets, and who is coming."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils import timezone

from tables.clubs.locking import changing
from tables.clubs.models import Club
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg

EVENING = timedelta(hours=3)  # a date stays the next one for this long after it has come
WEEK = timedelta(weeks=1)


def _first_date(club: Club) -> datetime | None:
    """In the club's zone, where adding a week keeps the time on the clock."""
    if club.day is None or club.time is None:
        return None
    try:
        return datetime.combine(club.day, club.time, ZoneInfo(club.time_zone))
    except ZoneInfoNotFoundError:  # the room has moved to a computer with older zone files
        return datetime.combine(club.day, club.time, UTC)


def next_date(club: Club) -> datetime | None:
    """In UTC, since Python finds a time in a repeated hour unequal to any in another zone."""
    date = next_local_date(club)
    return date and date.astimezone(UTC)


def next_local_date(club: Club) -> datetime | None:
    if (date := _first_date(club)) is None:
        return None
    cutoff = timezone.now() - EVENING
    if club.weekly:
        date += WEEK * max(0, (cutoff - date) // WEEK)
        while date <= cutoff:
            date += WEEK
    return date if date > cutoff else None


def set_date(club: Club, date: datetime | None, weekly: bool = False) -> None:
    """`date` is in the zone whose clocks a weekly date should follow."""
    with changing(club.pk):
        Club.objects.filter(pk=club.pk).update(
            day=date and date.date(),
            time=date and date.time(),
            time_zone=str(date.tzinfo) if date else "UTC",
            weekly=weekly,
        )


def answer(club: Club, player: int, date: datetime, is_coming: bool) -> None:
    """`date` is the one that their page showed, so that they never answer for a different one."""
    with changing(club.pk) as current:
        if date != next_date(current):
            raise Refusal(ErrorCode.STALE, msg("The date has changed. Have another look."))
        club.present_members.filter(player=player).update(coming_to=date if is_coming else None)
