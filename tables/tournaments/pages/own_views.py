"""The list of a player's own tournaments."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.tournaments import hosting
from tables.tournaments.models import involving
from tables.tournaments.record import totals_of, tournaments_of

PER_PAGE = 25


@never_cache
@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    player = request.user.pk or 0
    context = {
        "page_obj": Paginator(tournaments_of(player), PER_PAGE).get_page(request.GET.get("page")),
        "totals": totals_of(player),
        "listed": hosting.listed().exclude(pk__in=involving(player).values("pk")),
    }
    return render(request, "tournaments/own.html", context)
