"""A player's own stats: how they have done, and how much of it was luck."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tables.clubs.models import titles
from tables.engine.blackjack.odds.breakdown import Breakdown
from tables.stats.balance_chart import BalanceChart
from tables.stats.habits import costliest_habits
from tables.stats.models import Career
from tables.tournaments.models import UNFINISHED
from tables.tournaments.record import totals_of, tournaments_of

LATEST_TOURNAMENTS = 5


class Gauge(NamedTuple):
    """Where the range of chance and the result fall on a bar, in percent of its width."""

    low: float
    width: float
    result: float

    @classmethod
    def of(cls, breakdown: Breakdown) -> "Gauge":
        scale = 40 / max(1.25 * breakdown.chance, abs(breakdown.luck))
        reach = breakdown.chance * scale
        return cls(*(round(x, 2) for x in (50 - reach, 2 * reach, 50 + breakdown.luck * scale)))


@never_cache
def player_stats(request: HttpRequest) -> HttpResponse:
    player = request.user.pk or 0
    honours = {
        "totals": totals_of(player),
        "tournaments": tournaments_of(player).exclude(UNFINISHED)[:LATEST_TOURNAMENTS],
        "titles": titles()
        .filter(member__player=player)
        .select_related("member", "season__club")
        .order_by("-season"),
    }
    stats = Career.objects.filter(player=player).first()
    if stats is None:
        return render(request, "stats/no_rounds.html", honours)
    choices = {**honours, "stats": stats, "habits": costliest_habits(player)}
    if not stats.rounds_in_all:  # they have played only with tables' own chips
        return render(request, "stats/choices_only.html", choices)
    context = {
        **choices,
        "chart": BalanceChart(stats),
        "breakdown": stats.breakdown,
        "gauge": Gauge.of(stats.breakdown) if stats.rounds else None,
    }
    return render(request, "stats/player.html", context)
