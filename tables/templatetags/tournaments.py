"""What the lobby shows of tournaments."""

from django import template
from django.db.models import Count

from tables.accounts.models import Player
from tables.room.models.settings import Hosts, RoomSettings
from tables.tournaments import hosting
from tables.tournaments.models import Tournament

register = template.Library()


@register.inclusion_tag("tournaments/lobby.html")
def tournaments_for(player: int | None) -> dict[str, object]:
    """The player's own, and then those that admins have listed."""
    own = hosting.in_lobby_of(player) if player else set()
    shown = (hosting.listed() | Tournament.objects.filter(pk__in=own)).defer("state")
    counted = shown.annotate(field=Count("entrants")).order_by("-pk")
    return {"tournaments": sorted(counted, key=lambda each: each.pk not in own), "own": own}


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
