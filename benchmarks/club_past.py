"""A club that has met every week."""

import random
import secrets

from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs import dates, founding, results
from tables.clubs.models import Club, NightKind
from tables.clubs.seasons import end_season


def make_club_with_a_past(members: int, nights: int, seasons: int) -> tuple[Club, Player]:
    """Everyone came to every night, and is coming to the next. Gives the member who is last."""
    first, *middle, last = Player.objects.bulk_create(
        Player(username=secrets.token_hex(8), name=f"Member {number}", is_guest=True)
        for number in range(members)
    )
    club = founding.found("Fridays", first, [each.pk for each in (*middle, last)])
    chance = random.Random(17)
    for number in range(nights):
        end_season(club, number * seasons // nights)
        order = [first, *chance.sample(middle, len(middle)), last]
        night = club.nights.create(season=club.season, kind=NightKind.TABLES)
        results.record_night(
            night, [results.Finish(each.pk, at, 0) for at, each in enumerate(order)]
        )
    dates.set_date(club, timezone.now(), weekly=True)
    club.refresh_from_db()
    club.members.update(coming_to=dates.next_date(club))
    return club, last
