"""The ways into a room with a passcode: typing it, an invitation, or a pass from last time."""

import unicodedata
from http import HTTPStatus

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tables.access import passes
from tables.access.rules import outsiders
from tables.access.visitor import Visitor, visitor_of
from tables.accounts import guesses
from tables.accounts.links import INVITE
from tables.accounts.rate_limits import count_apart
from tables.accounts.sessions import is_banned
from tables.clubs.models import Club
from tables.forms.cookies import set_private_cookie
from tables.forms.fields import posted
from tables.room.context import room_of
from tables.room.pasted_links import STRAY_ENDINGS

LONGEST_TRY = 200


class DoorForm(forms.Form):
    passcode = forms.CharField(
        label=_("Passcode"),
        help_text=_("Ask whoever invited you. Capitals make no difference."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "autofocus": True}
        ),
    )


def identify(request: HttpRequest) -> Visitor:
    passcode, player = room_of(request).passcode, request.user.pk
    invitation = request.GET.get(INVITE, "").rstrip(STRAY_ENDINGS).lower()
    return Visitor(
        player=player,
        is_staff=request.user.is_staff,
        is_banned=player is None and is_banned(request),
        pass_code=passes.code_in(request.COOKIES.get(passes.COOKIE)),
        is_invited=bool(passcode)
        and (constant_time_compare(invitation, invite_code(passcode)) or _is_club_link(request)),
    )


def _is_club_link(request: HttpRequest) -> bool:
    match request.path_info.rstrip(STRAY_ENDINGS + "/").lower().split("/"):
        case ["", "clubs", slug] if slug.isascii() and slug.isalnum():
            return Club.objects.filter(slug=slug, is_open=True).exists()
    return False


def share_invitation(request: HttpRequest) -> None:
    """For someone inside. The links that their page makes will get a friend through the door."""
    if passcode := room_of(request).passcode:
        vars(request)["invite_code"] = invite_code(passcode)


def keep_inside(request: HttpRequest, response: HttpResponse, visitor: Visitor) -> None:
    """Give a pass to someone inside who has none, and note whose it is."""
    if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:  # the database may be down
        return
    code = visitor.pass_code
    player = request.user.pk or visitor.player  # they may just have given a name, or signed out
    is_revoked = visitor.is_invited and code and passes.revoked([code])
    if room_of(request).passcode and (is_revoked or code is None):
        code = passes.new_code(request.session.session_key if player else None)
        _give_pass(response, code)
    elif visitor.is_invited:  # a pass outlasts the hour for which its forms are counted apart
        count_apart(response, "/")
    if player and code:
        passes.note_use(code, player)


def invite_code(passcode: str) -> str:
    """A new passcode ends old invitations, as it ends the old passcode."""
    return salted_hmac("invitation", _plain(passcode), algorithm="sha256").hexdigest()[:24]


@never_cache
def door(request: HttpRequest) -> HttpResponse:
    target = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(target, request.get_host(), request.is_secure()):
        target = "/"
    passcode = room_of(request).passcode
    visitor = visitor_of(request)
    if not outsiders([visitor]):
        response = HttpResponseRedirect(target)
        keep_inside(request, response, visitor)
        return response
    if visitor.is_banned:
        return render(request, "room/banned.html", status=HTTPStatus.FORBIDDEN)
    form, status = DoorForm(posted(request)), 200
    if form.is_valid():
        guess = guesses.of_shared_secret(request, "passcode")
        typed = form.cleaned_data["passcode"][:LONGEST_TRY]
        if constant_time_compare(_plain(typed), _plain(passcode)):
            guess.was_right()
            return _let_in(HttpResponseRedirect(target))
        form.add_error("passcode", _("That is not the passcode."))
        status = HTTPStatus.FORBIDDEN
    context = {
        "form": form,
        "next": target,
        "old_invite": f"{INVITE}=" in target,
        "has_a_code": target.startswith(reverse("join").rstrip("/")),
    }
    return render(request, "room/door.html", context, status=status)


def _plain(passcode: str) -> str:
    """As it would be said aloud: phones add capitals, spaces and curly quotes."""
    return "".join(unicodedata.normalize("NFKC", passcode).casefold().replace("’", "'").split())


def _let_in(response: HttpResponse) -> HttpResponse:
    _give_pass(response, passes.new_code())
    return response


def _give_pass(response: HttpResponse, code: str) -> None:
    set_private_cookie(response, passes.COOKIE, passes.as_cookie(code), settings.SESSION_COOKIE_AGE)
    count_apart(response, "/")
