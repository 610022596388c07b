"""A guest takes their chips to another browser, by a link that works once."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from casino.accounts import links
from casino.accounts.models import CarryLink, Player
from casino.accounts.names import isolate
from casino.accounts.registration import BACKEND
from casino.accounts.signals import end_session

LINK_MINUTES = 10
_SESSION_KEY = "carry_token"


@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    """A reload shows the same link for as long as it works."""
    player = request.user
    if not (isinstance(player, Player) and player.is_guest):
        return redirect("account")
    if request.method == "POST":
        token = request.session[_SESSION_KEY] = secrets.token_hex(16)
        fields = {"digest": _digest(token), "made_at": timezone.now()}
        CarryLink.objects.update_or_create(player=player, defaults=fields)
        return redirect("carry")
    token = request.session.get(_SESSION_KEY, "")
    context: dict[str, object] = {"minutes": LINK_MINUTES}
    if _working(token).exists():
        url = links.shareable_url(request, reverse("carry-here", args=[token]))
        image = links.qr_svg(url, scalable=True)
        context |= {"url": url, "is_local": links.is_loopback(url), "qr": mark_safe(image)}
    return render(request, "accounts/carry.html", context)


@never_cache
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses it up, because chat apps open links to make their previews."""
    link = _working(token).select_related("player").first()
    if link and link.player == request.user:
        return redirect("carry")
    if link and request.method != "POST":
        return render(request, "accounts/carry_here.html", {"guest": link.player})
    if not (link and _working(token).delete()[0]):
        reason = (
            f"It works once, for {LINK_MINUTES} minutes. Make a new one from the account page,"
            " in the browser that has your chips."
        )
        context = {"title": "That link no longer works", "reason": reason}
        return render(request, "refused.html", context, status=404)
    before = Player.objects.filter(pk=request.user.pk or 0).first()
    Player.objects.filter(pk=link.player.pk).update(has_used_link=True)
    login(request, link.player, BACKEND)
    if before:
        end_session(request, before, successor=link.player)
    messages.success(
        request, f"Welcome back, {isolate(link.player.name)}. Your chips are here too."
    )
    return redirect("lobby")


def _working(token: str) -> QuerySet[CarryLink]:
    return CarryLink.objects.filter(
        digest=_digest(token),
        made_at__gt=timezone.now() - timedelta(minutes=LINK_MINUTES),
        player__is_guest=True,
        player__is_active=True,
    )


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
