"""Telling a club's members apart, however far apart in time they came to the room."""

from collections.abc import Collection

from tables.accounts.emblems import emblems_of, least_like
from tables.accounts.models import Player
from tables.clubs.models import Club


def settle_emblems(club: Club, newcomers: Collection[int]) -> None:
    """Give each newcomer who has not picked an emblem one that is unlike the other members'.

    It is saved as if they had picked it, so joining another club does not change it again.
    """
    undecided = Player.objects.filter(pk__in=newcomers, emblem_shape="")
    others = club.present_members.exclude(player__in=undecided).values_list("player", flat=True)
    taken = list(emblems_of(list(others)).values())
    for player in undecided.order_by("pk"):
        emblem = least_like(taken, preferred=player.emblem)
        undecided.filter(pk=player.pk).update(
            emblem_shape=emblem.shape, emblem_colour=emblem.colour
        )
        taken.append(emblem)
