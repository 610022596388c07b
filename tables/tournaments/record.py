"""A player's tournaments, with their places."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from tables.tournaments.models import UNFINISHED, Entrant, Tournament, involving


def tournaments_of(player: int) -> QuerySet[Tournament]:
    """Newest first, each with their `place` and its `field`. Those called off are left out."""
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"))
    placed = entrants.exclude(place=None).values("tournament").annotate(count=Count("pk"))
    rows = involving(player).annotate(
        place=Subquery(entrants.filter(player=player).values("place")),
        field=Subquery(placed.values("count")),
    )
    return rows.filter(UNFINISHED | Q(field__gt=0)).defer("state")


def totals_of(player: int) -> dict[str, int]:
    return Entrant.objects.filter(player=player).aggregate(
        played=Count("place"),
        won=Count("pk", filter=Q(place=1)),
        podiums=Count("pk", filter=Q(place__lte=3)),
    )
