"""Starting a club, and who may."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.limits import CLUBS_PER_DAY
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
    if player:
        organised = player.memberships.filter(is_organiser=True, club__is_open=True).count()
        if organised >= room.clubs_per_player:
            return nmsg(
                "You already organise %(count)s club, which is this room’s limit.",
                "You already organise %(count)s clubs, which is this room’s limit.",
                organised,
            )
    today = Club.objects.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= CLUBS_PER_DAY:
        return msg("Too many clubs have been started today. Try again tomorrow.")
    return None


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
