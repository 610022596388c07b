"""Starting a club, who may, and what it is called."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tables.accounts.models import Player
from tables.accounts.names import left_to_right
from tables.clubs.emblems import settle_emblems
from tables.clubs.limits import CLUBS_PER_DAY
from tables.clubs.locking import changing
from tables.clubs.models import LONGEST_NAME, Club, ClubMember
from tables.engine.default_names import FORMER_PLAYER, player_name
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import Text, msg, nmsg
from tables.language.words import say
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
        everyone = dict.fromkeys([organiser.pk, *members])
        ClubMember.objects.bulk_create(
            ClubMember(club=club, player_id=player, is_organiser=player == organiser.pk)
            for player in everyone
        )
        settle_emblems(club, everyone)
    return club


def name_after_organiser(club_id: int) -> None:
    """In place of a name that held an erased player's. It stands until an organiser types one."""
    with changing(club_id) as club:
        organiser = club.members.filter(is_organiser=True).order_by("pk").first()
        host = left_to_right(organiser.player.name) if organiser else player_name(FORMER_PLAYER)
        # Translators: A club's name, until its organiser types another.
        name = say(msg("%(name)s’s club", name=host))[:LONGEST_NAME]
        Club.objects.filter(pk=club_id).update(name=name, named_by=organiser and organiser.player)
