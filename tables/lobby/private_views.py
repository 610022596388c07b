"""Making a private table."""

from base64 import b32encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables.engine.refusal import Refusal
from tables.engine.text import Text
from tables.language.words import say
from tables.live.models.table import IN_LOBBY, SLUG_LENGTH, Table, new_slug
from tables.lobby.private_tables import TURNED_OFF, make_friends_table
from tables.room.models.settings import RoomSettings

# Remembers that a visitor asked for a copy, while they go and give a name.
ASKED_COOKIE = "asked_for_copy"
NAMING_SECONDS = 600
# It is kept a little longer, so that a second click on the name form leads to the same table.
SECOND_CLICK_SECONDS = 15


@never_cache
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    original = get_object_or_404(Table, IN_LOBBY, slug=slug, is_open=True)
    if not RoomSettings.current().private_tables:
        return _refuse(request, TURNED_OFF)
    asked = request.COOKIES.get(ASKED_COOKIE) if request.method != "POST" else None
    if request.method != "POST" and not asked:
        return render(request, "lobby/copy.html", {"table": original})
    response: HttpResponse
    host_id = request.user.pk
    if host_id is None:
        response = redirect(reverse("guest", query={"next": request.get_full_path()}))
        _remember(request, response, new_slug(), NAMING_SECONDS)
        return response
    try:
        address = _slug_for(asked, host_id) if asked else new_slug()
        table = make_friends_table(original, host_id, address)
        response = to_a_seat(table.slug) if "sit" in request.GET else redirect(table)
    except Refusal as refusal:
        response = _refuse(request, refusal.text)
    _remember(request, response, asked or "", SECOND_CLICK_SECONDS if asked else 0)
    return response


def to_a_seat(slug: str) -> HttpResponse:
    """The table's page seats a visitor whose address ends in #sit."""
    return redirect(reverse("table", args=[slug], fragment="sit"))


def _slug_for(asked: str, host_id: int) -> str:
    """The same for each visit with this cookie, and not one that its sender can choose."""
    digest = salted_hmac("private table", f"{host_id} {asked}", algorithm="sha256")
    return b32encode(digest.digest()).decode().lower()[:SLUG_LENGTH]


def _remember(request: HttpRequest, response: HttpResponse, asked: str, seconds: int) -> None:
    response.set_cookie(ASKED_COOKIE, asked, seconds, path=request.path, samesite="Lax")


def _refuse(request: HttpRequest, reason: Text | str) -> HttpResponse:
    context = {"title": _("No new table"), "reason": say(reason)}
    return render(request, "refused.html", context, status=403)
