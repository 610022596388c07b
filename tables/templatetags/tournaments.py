"""What pages offer a visitor: to host a tournament, or to play again."""

from django import template

from tables.accounts.models import Player
from tables.room.models.settings import Hosts, RoomSettings
from tables.tournaments.models import Tournament

register = template.Library()


@register.filter
def offers_hosting_to(room: RoomSettings, visitor: Player) -> bool:
    """Someone who only lacks an account is shown the way, and told so there."""
    players_may = room.tournament_hosts != Hosts.ADMINS and room.tournaments_per_player > 0
    return players_may or visitor.is_staff


@register.simple_tag
def awaits_rematch(tournament: Tournament, visitor: Player) -> bool:
    """Whether Play again could yet bring this visitor along."""
    if tournament.next_id or not visitor.pk:
        return False
    return tournament.entrants.filter(player=visitor.pk).exists()
