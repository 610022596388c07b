"""A table's page, its big screen, and the invitation to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from tables.accounts import links
from tables.accounts.names import isolate
from tables.language.in_address import language_in_address
from tables.language.words import say
from tables.live.models.table import Table
from tables.play.visitor import about_visitor
from tables.room.context import room_of
from tables.tournaments.models import Tournament
from tables.tournaments.pages.views import table_page


@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    visitor = about_visitor(request, table)
    if table.mode.assigned:
        return table_page(request, Tournament.objects.get(tables__table=table), table, visitor)
    invite_url = links.shareable_url(request, table.get_absolute_url())
    context = {
        "table": table,
        "table_title": isolate(say(table.title)),
        "invite_url": invite_url,
        "invite_is_local": links.is_loopback(invite_url),
        "screen_url": links.invited(request, reverse("table-screen", args=[slug])),
        "can_copy": table.mode.listed and room_of(request).private_tables,
        "visitor": visitor,
    }
    if table.mode.shares_stacks:
        return render(request, "clubs/nights/table.html", context)
    page = "practice/table.html" if table.mode.teaches else "play/table.html"
    return render(request, page, context)


@never_cache
@require_safe
@language_in_address
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    if table.mode.assigned:
        tournament = Tournament.objects.get(tables__table=table)
        return redirect(reverse("tournament-screen", args=[tournament.slug], query=request.GET))
    invite_url = links.shareable_url(request, table.get_absolute_url())
    context = {
        "table": table,
        "screen_title": isolate(say(table.title)),
        "invite_is_local": links.is_loopback(invite_url),
    }
    return render(request, "screen/table.html", context)


@ensure_csrf_cookie  # a program gets its token from a table's page, before it gives a name
def shut_out(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    context = {"visitor": about_visitor(request, table), "table": table}
    return render(request, "play/shut_out.html", context, status=403)


@never_cache
def qr_code(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    return links.qr_response(request, links.shareable_url(request, table.get_absolute_url()))
