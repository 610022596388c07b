"""A link that signs one browser in, once. A guest makes their own, and an admin makes anyone's."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables.accounts import links
from tables.accounts.models import CarryLink, Player
from tables.accounts.names import isolate
from tables.accounts.rate_limits import count_apart
from tables.accounts.registration import BACKEND
from tables.accounts.signals import end_session
from tables.engine.text import msg, nmsg
from tables.language.words import say

LINK_MINUTES = 10
_TOKEN_KEY = "carry_token"
_RESET_KEY = "may_reset_password_until"


def new_token(player: Player, admin: Player | None) -> str:
    """The secret part of a link, which replaces the player's last one."""
    token = secrets.token_hex(16)
    fields = {"digest": _digest(token), "made_at": timezone.now(), "admin": admin}
    CarryLink.objects.update_or_create(player=player, defaults=fields)
    return token


def new_link(request: HttpRequest, player: Player, admin: Player | None = None) -> None:
    """Only this browser can show it."""
    request.session[_TOKEN_KEY] = new_token(player, admin)


def link_to_show(request: HttpRequest, player: Player) -> dict[str, object] | None:
    """This browser's latest link, if it is for this player and still works."""
    token = request.session.get(_TOKEN_KEY, "")
    if not _working(token).filter(player=player).exists():
        return None
    url = links.shareable_url(request, reverse("carry-here", args=[token]))
    image = mark_safe(links.qr_svg(url))
    return {"url": url, "is_local": links.is_loopback(url), "qr": image, "minutes": LINK_MINUTES}


def may_reset_password(request: HttpRequest) -> bool:
    """Whether an admin's link has just signed this browser in, so no old password is needed."""
    return bool(request.session.get(_RESET_KEY, 0) > timezone.now().timestamp())


def end_password_reset(request: HttpRequest) -> None:
    request.session.pop(_RESET_KEY, None)


@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    player = request.user
    if not (isinstance(player, Player) and player.is_guest):
        return redirect("account")
    if request.method == "POST":
        new_link(request, player)
        return redirect("carry")
    return render(request, "accounts/carry.html", {"link": link_to_show(request, player)})


@never_cache
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses it up, because chat apps open links to make their previews."""
    link = _working(token).select_related("player").first()
    if link and link.player == request.user and link.player.is_guest:
        return redirect("carry")
    if link and request.method != "POST":
        response = render(request, "accounts/carry_here.html", {"player": link.player})
        count_apart(response, request.path)  # no wider, since any guest can make a link
        return response
    if not (link and _working(token).delete()[0]):
        reason = nmsg(
            "It works once, for %(count)s minute. Make a new one from the account page,"
            " in the browser that has your chips, or ask an admin for one.",
            "It works once, for %(count)s minutes. Make a new one from the account page,"
            " in the browser that has your chips, or ask an admin for one.",
            LINK_MINUTES,
        )
        context = {"title": _("That link no longer works"), "reason": say(reason)}
        return render(request, "refused.html", context, status=404)
    before = Player.objects.filter(pk=request.user.pk or 0).first()
    Player.objects.filter(pk=link.player.pk).update(has_used_link=True)
    login(request, link.player, BACKEND)
    if before and before != link.player:
        end_session(request, before, successor=link.player)
    welcome = msg(
        "Welcome back, %(name)s. Your chips are here too.", name=isolate(link.player.name)
    )
    messages.success(request, say(welcome))
    if link.player.is_guest:
        return redirect("lobby")
    request.session[_RESET_KEY] = timezone.now().timestamp() + LINK_MINUTES * 60
    return redirect("password")


def _working(token: str) -> QuerySet[CarryLink]:
    return CarryLink.objects.filter(
        Q(admin=None, player__is_guest=True) | Q(admin__is_superuser=True),
        digest=_digest(token),
        made_at__gt=timezone.now() - timedelta(minutes=LINK_MINUTES),
        player__is_active=True,
    )


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
