"""A tournament's page, its big screen, and its results."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from tables.accounts import links
from tables.accounts.names import isolate
from tables.engine.table.state import TableKind
from tables.engine.text import chips, nmsg
from tables.history.player_story import rows_of
from tables.language.in_address import language_in_address
from tables.language.words import say
from tables.live.models.table import Table
from tables.live.models.timestamps import now_ms
from tables.live.models.titled import name_columns
from tables.tournaments import boards, codes
from tables.tournaments.models import Tournament
from tables.tournaments.pages.board_cache import parts_for
from tables.tournaments.pages.spreadsheet import ranking_csv

KEPT_SECONDS = 3600
NO_TABLE_YET = "-"  # as in static/tournaments/table/address.js


def live_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For any page that follows a tournament, or invites people to it."""
    invite_url = links.shareable_url(request, tournament.get_absolute_url())
    parts = parts_for(request, tournament)
    name = say(tournament.title)
    return {
        "screen_url": links.invited(request, reverse("tournament-screen", args=[tournament.slug])),
        "tournament": tournament,
        "tournament_title": isolate(name),
        "board": parts | {"about": parts["about"] | {"name": name}},
        "invite_url": invite_url,
        "invite_is_local": links.is_loopback(invite_url),
        "code": tournament.code and codes.spaced(tournament.code),
        "code_address": urlsplit(invite_url).netloc + reverse("join").rstrip("/"),
    }


@never_cache
@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    context = live_context(request, get_object_or_404(Tournament, slug=slug))
    return render(request, "tournaments/page.html", context)


@never_cache
@require_safe
@language_in_address
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    context = live_context(request, get_object_or_404(Tournament, slug=slug))
    context["screen_title"] = context["tournament_title"]
    return render(request, "tournaments/screen.html", context)


@cache_control(private=True, max_age=KEPT_SECONDS)
@require_safe
def any_table(request: HttpRequest, slug: str) -> HttpResponse:
    """The page for all of its tables, which a phone fetches while it waits.

    A whole field asking for pages at Start, or at the final, would wait longer than its first bet.
    """
    tournament = get_object_or_404(Tournament, slug=slug)
    table = Table(
        **name_columns(tournament.title), slug=NO_TABLE_YET, kind=TableKind.TOURNAMENT.value
    )
    return table_page(request, tournament, table, {"player": request.user.pk, "notices": []})


def table_page(
    request: HttpRequest, tournament: Tournament, table: Table, visitor: Mapping[str, object]
) -> HttpResponse:
    shown = {"table": table, "table_title": isolate(say(table.title)), "visitor": visitor}
    return render(request, "tournaments/table.html", live_context(request, tournament) | shown)


@never_cache
@require_safe
def qr_code(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    return links.qr_response(request, links.shareable_url(request, tournament.get_absolute_url()))


@never_cache
@require_safe
def standings_file(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(boards.standings_file(get_object_or_404(Tournament, slug=slug)))


@never_cache
@require_safe
def spreadsheet(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    # Named for its name: the slug is its key, and files get passed on.
    name = f"{slugify(tournament.name) or 'tournament'}.csv"
    return HttpResponse(
        ranking_csv(boards.board(tournament, now_ms())),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@never_cache
@require_safe
def player_rounds(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    standings = boards.board(tournament, now_ms()).standings
    standing = next((each for each in standings if each.player == player), None)
    if standing is None:
        raise Http404("That player is not in this tournament.")
    context = {
        "tournament": tournament,
        "tournament_title": isolate(say(tournament.title)),
        "standing": standing,
        "result": nmsg(
            "Place %(place)s of %(total)s, with %(count)s chip.",
            "Place %(place)s of %(total)s, with %(count)s chips.",
            chips(standing.chips),
            place=standing.place,
            total=len(standings),
        ),
        "rows": rows_of(boards.seats_of(tournament, player), marks={}),
    }
    return render(request, "tournaments/rounds.html", context)
