"""Finds the page that a link meant, after a chat app or a keyboard has changed it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url

from tables.clubs.models import Club
from tables.forms.views import View
from tables.live.models.table import Table
from tables.tournaments.models import Tournament

# What ends a sentence or a bracket, and so gets taken for the end of a link.
STRAY_ENDINGS = ".,;:!?)]}>'\"*…’”»。 "


def mend_pasted_links(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != HTTPStatus.NOT_FOUND or request.method not in ("GET", "HEAD"):
            return response
        meant = _page_meant(request.path)
        if meant in (None, request.path):
            return response
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(f"{meant}?{query}" if query else str(meant))

    return middleware


def _page_meant(path: str) -> str | None:
    match path.rstrip(STRAY_ENDINGS + "/").lower().split("/"):
        case [""]:
            return resolve_url("lobby")
        case ["", "tables", slug] if slug.isascii() and slug.isprintable():
            table = Table.objects.filter(slug__iexact=slug).first()
            return table.get_absolute_url() if table else None
        case ["", "tournaments", slug] if slug.isascii() and slug.isprintable():
            tournament = Tournament.objects.filter(slug=slug).first()
            return tournament.get_absolute_url() if tournament else None
        case ["", "clubs", slug] if slug.isascii() and slug.isprintable():
            club = Club.objects.filter(slug=slug).first()
            return club.get_absolute_url() if club else None
        case ["", "join"]:
            return resolve_url("join")
    return None
