"""Who has won most, and who plays best, at the public tables."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.room.models.settings import RoomSettings
from tables.stats.models import ALL_TIME, Standing

PLACES = 10
MINIMUM_ROUNDS = 20
MINIMUM_DECISIONS = 50


class Place(NamedTuple):
    number: int
    standing: Standing
    name: str


class Leaderboard(NamedTuple):
    top: list[Place]
    further_down: Place | None  # the visitor's own place, if it is below the top ones

    @property
    def places(self) -> list[Place]:
        return [*self.top, self.further_down] if self.further_down else self.top

    def named(self, names: dict[int, str]) -> "Leaderboard":
        def rename(place: Place) -> Place:
            return place._replace(name=names[place.standing.player_id])

        further_down = rename(self.further_down) if self.further_down else None
        return Leaderboard([rename(place) for place in self.top], further_down)


@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    all_time = request.GET.get("period") == "all"
    room = RoomSettings.current()
    week = room.week_at(timezone.now())
    since = ALL_TIME if all_time else week.monday
    own = _listed(since).filter(player=request.user.pk or 0).first()
    rounds_short = max(MINIMUM_ROUNDS - (own.rounds if own else 0), 0)
    decisions_short = max(MINIMUM_DECISIONS - (own.decisions if own else 0), 0)
    winnings = _board(since, Q(rounds__gte=MINIMUM_ROUNDS), ["net"], None if rounds_short else own)
    accuracy = _board(
        since,
        Q(decisions__gte=MINIMUM_DECISIONS),
        ["accuracy", "decisions"],
        None if decisions_short else own,
    )
    names = tell_apart(
        (place.standing.player_id, place.name) for place in winnings.places + accuracy.places
    )
    context = {
        "all_time": all_time,
        "week_began_at": week.began_at,
        "own": own,
        "minimum_rounds": MINIMUM_ROUNDS,
        "rounds_short": rounds_short,
        "minimum_decisions": MINIMUM_DECISIONS,
        "decisions_short": decisions_short,
        "winnings": winnings.named(names),
        "accuracy": accuracy.named(names),
    }
    return render(request, "stats/leaderboard.html", context)


def _listed(since: date) -> QuerySet[Standing]:
    return Standing.objects.filter(since=since, player__is_active=True).select_related("player")


def _board(since: date, eligible: Q, measures: list[str], own: Standing | None) -> Leaderboard:
    """Rank by the first measure, and then the next. Players who are level share a place."""

    def figures(standing: Standing) -> list[float]:
        return [getattr(standing, measure) for measure in measures]

    top: list[Place] = []
    order = [f"-{name}" for name in [*measures, "player_id"]]
    ranked = _listed(since).filter(eligible).order_by(*order)
    for number, standing in enumerate(ranked[:PLACES], start=1):
        level = top and figures(top[-1].standing) == figures(standing)
        top.append(Place(top[-1].number if level else number, standing, standing.player.name))
    if own is None or any(place.standing == own for place in top):
        return Leaderboard(top, None)

    ahead, level_so_far = 0, Standing.objects.filter(eligible, since=since)
    for measure, figure in zip(measures, figures(own), strict=True):
        ahead += _count_listed(level_so_far.filter(**{f"{measure}__gt": figure}))
        level_so_far = level_so_far.filter(**{measure: figure})
    return Leaderboard(top, Place(ahead + 1, own, own.player.name))


def _count_listed(standings: QuerySet[Standing]) -> int:
    # Excluding the few inactive players is faster than a join, which would look up every player.
    inactive = Player.objects.filter(is_active=False)
    return standings.exclude(player__in=inactive).count()
