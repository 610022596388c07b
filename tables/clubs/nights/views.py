"""A night as its players reach it. Its link lets anyone play, but shows only members the club's."""

from http import HTTPStatus
from typing import cast

from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.clubs.models import Night
from tables.clubs.nights import starting, tables
from tables.clubs.nights.feed import revision_of
from tables.clubs.nights.scores import scores
from tables.clubs.pages.requests import membership


@never_cache
@require_safe
def tonight(request: HttpRequest, slug: str) -> HttpResponse:
    """Its open tables and the scores so far. Once it has ended, the club has its result."""
    night = get_object_or_404(Night.objects.select_related("club"), tables__table__slug=slug)
    me = membership(request, night.club)
    if night.ended_at and me:
        return _to_the_club(night)
    still_open = {table.pk: table for table in tables.of_night(night).filter(is_open=True)}
    seated = tables.people_at(still_open)
    revision = revision_of(night, still_open, seated)
    finishes = scores(night)
    people = Player.objects.in_bulk([*seated, *(each.player for each in finishes)])
    names = tell_apart((pk, player.name) for pk, player in people.items())
    for pk, player in people.items():
        vars(player)["label"] = names[pk]
    context = {
        "night": night,
        "name": starting.name_of(night),
        "me": me,
        "slug": slug,
        "revision": revision,
        "seated_at": seated.get(request.user.pk or 0),
        "tables": [
            (table, [people[player] for player, at in seated.items() if at == table.pk])
            for table in still_open.values()
        ],
        "rows": [(people[each.player], each) for each in finishes],
    }
    return render(request, "clubs/nights/tonight.html", context)


@never_cache
@require_safe
def seat(request: HttpRequest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, tables__table__slug=slug)
    assert request.user.pk
    arrivals = cast(ASGIRequest, request).scope["arrivals"]
    if table := tables.seat_for(night, request.user.pk, arrivals.send):
        return redirect(reverse("table", args=[table.slug], fragment="sit"))
    if tables.of_night(night).filter(is_open=True).exists():
        messages.warning(request, _("Every seat is taken."))
    return redirect("night", slug)


@never_cache
@require_safe
def club_of_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, tournament__slug=slug)
    if membership(request, night.club):
        return _to_the_club(night)
    refused = {
        "title": _("Members only"),
        "reason": _("Ask someone in the club for its link."),
    }
    return render(request, "refused.html", refused, status=HTTPStatus.FORBIDDEN)


def _to_the_club(night: Night) -> HttpResponse:
    if night.results.exists():
        return redirect("club-result", night.club.slug, night.pk)
    return redirect(night.club)
