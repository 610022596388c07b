"""Making a private table, and what its host may do with it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.engine.blackjack.refusal import Refusal
from tables.models import RoomSettings, Table
from tables.models.table import MAX_BOTS
from tables.private import TURNED_OFF, make_copy

# Remembers that a visitor asked for a copy, while they go and give a name.
ASKED_COOKIE = "asked_for_copy"


@never_cache
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    original = get_object_or_404(Table, slug=slug, host=None, is_open=True)
    if not RoomSettings.current().private_tables:
        return _refuse(request, TURNED_OFF)
    if request.method != "POST" and ASKED_COOKIE not in request.COOKIES:
        return render(request, "lobby/copy.html", {"table": original})
    response: HttpResponse
    if request.user.pk is None:
        response = redirect(reverse("guest", query={"next": request.path}))
        response.set_cookie(ASKED_COOKIE, "1", 600, path=request.path, samesite="Lax")
        return response
    try:
        response = redirect(make_copy(original, request.user.pk))
    except Refusal as refusal:
        response = _refuse(request, refusal.message)
    response.delete_cookie(ASKED_COOKIE, request.path)
    return response


@require_POST
def host(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    if not table.is_hosted_by(request.user.pk):
        return _plain("Only the table’s host can change it.", 403)
    clocks, bots = request.POST.get("clocks"), request.POST.get("bots", str(table.bots)).strip()
    if clocks not in ("on", None):
        return _plain('clocks must be "on", or left out.', 400)
    if bots not in map(str, range(MAX_BOTS + 1)):
        return _plain(f"bots must be a whole number from 0 to {MAX_BOTS}.", 400)
    if (table.clocks, table.bots) != (bool(clocks), int(bots)):
        table.change(by=request.user, why="Set by its host", clocks=bool(clocks), bots=int(bots))
    return HttpResponse(status=204)


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    if not table.is_hosted_by(request.user.pk):
        return _plain("Only the table’s host can close it.", 403)
    if table.is_open:
        table.change(by=request.user, why="Closed by its host", is_open=False)
    messages.success(request, "Your table is closed. Everyone keeps their chips.")
    return redirect("lobby")


def _refuse(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "refused.html", {"title": "No new table", "reason": reason}, status=403)


def _plain(reason: str, status: int) -> HttpResponse:
    return HttpResponse(reason, "text/plain; charset=utf-8", status)
