"""Starting a club, and who may."""

from collections.abc import Iterable

from django.db import transaction

from tables.accounts.models import Player
from tables.clubs.limits import MOST_CLUBS
from tables.clubs.models import Club, ClubMember
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import Text, msg, nmsg
from tables.room.models.settings import Hosts, RoomSettings


def why_not_found(player: Player | None) -> Text | None:
    """`player` is None for a visitor who has yet to give a name."""
    room = RoomSettings.current()
    if player and player.is_staff:
        return None
    if room.club_founders == Hosts.ADMINS or not room.clubs_per_player:
        return msg("In this room, only an admin can start a club.")
    if room.club_founders == Hosts.REGISTERED and not (player and player.is_registered):
        return msg("In this room, you need an account to start a club.")
    clubs = Club.objects.filter(is_open=True)
    if player:
        organised = clubs.filter(members__player=player, members__is_organiser=True).count()
        if organised >= room.clubs_per_player:
            return nmsg(
                "You already organise %(count)s club, which is this room’s limit.",
                "You already organise %(count)s clubs, which is this room’s limit.",
                organised,
            )
    return msg("This room has no space for another club.") if clubs.count() >= MOST_CLUBS else None


def found(name: str, organiser: Player, members: Iterable[int] = ()) -> Club:
    """Raises `Refusal`. `members` are the ids of other people who are in it from the start."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=organiser.pk)  # one count at a time
        if reason := why_not_found(organiser):
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)
        club = Club.objects.create(name=name, named_by=organiser)
        club.seasons.create()
        ClubMember.objects.bulk_create(
            ClubMember(club=club, player_id=player, is_organiser=player == organiser.pk)
            for player in dict.fromkeys([organiser.pk, *members])
        )
    return club
