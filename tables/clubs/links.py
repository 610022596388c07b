"""The clubs that the lobby leads a member to."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from tables.clubs.dates import next_date
from tables.clubs.models import ClubMember, Membership, Night


class ClubLink(NamedTuple):
    url: str
    name: str
    is_on: bool
    date: datetime | None


def clubs_by_player(players: Collection[int]) -> dict[int, tuple[ClubLink, ...]]:
    """It makes one query however many players there are."""
    links: dict[int, tuple[ClubLink, ...]] = dict.fromkeys(players, ())
    memberships = ClubMember.objects.filter(
        player__in=players, status=Membership.PRESENT, club__is_open=True
    ).annotate(is_on=Exists(Night.objects.filter(club=OuterRef("club"), ended_at=None)))
    drawn: dict[int, ClubLink] = {}
    for each in memberships.select_related("club").order_by("club_id"):
        club = each.club
        if club.pk not in drawn:
            drawn[club.pk] = ClubLink(
                club.get_absolute_url(), club.name, each.is_on, next_date(club)
            )
        links[each.player_id] += (drawn[club.pk],)
    return links
