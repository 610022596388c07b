"""Clubs with a past, for tests that run Django in their own process and for `Room.call`."""

from django.db import transaction

from tables.accounts.models import Player
from tables.clubs.founding import found
from tables.clubs.models import Club, NightKind
from tables.clubs.nights import tables
from tables.clubs.results import Finish, record_night


def make_club(organiser, members=(), name="Fridays"):
    """By players' ids. Gives its path."""
    return found(name, Player.objects.get(pk=organiser), members).get_absolute_url()


def club_at(path):
    return Club.objects.get(slug=path.split("/")[2])


def begin_night(path):
    club = club_at(path)
    return tables.start(club, tables.last_game(club), club.members.first().player)


@transaction.atomic  # or the room would find a night with no tables, and end it
def add_night(path, *order):
    """Players' ids, best first, with those who tied in a list. Gives the night's id."""
    club, middle = club_at(path), len(order) // 2
    night = club.nights.create(season=club.season, kind=NightKind.TABLES)
    finishes = [
        Finish(player, place, chips=(middle - place) * 12_500, refills=int(place > middle + 1))
        for place, level in enumerate(order)
        for player in (level if isinstance(level, list) else [level])
    ]
    record_night(night, finishes)
    return night.pk
