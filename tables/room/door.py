"""With a passcode, only the door is open to someone who has not been let in."""

import unicodedata

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from casino.accounts.links import INVITE
from casino.accounts.rate_limits import Allowance
from casino.accounts.sessions import is_banned
from casino.forms.cookies import set_private_cookie
from casino.forms.fields import posted
from casino.forms.views import View
from tables.live.sockets.door_pass import door_pass, has_pass, pass_cookie
from tables.room.context import room_of
from tables.room.pasted_links import STRAY_ENDINGS

MOST_TRIES, WITHIN_MINUTES = 20, 10
LONGEST_TRY = 200


class DoorForm(forms.Form):
    passcode = forms.CharField(
        help_text="Ask whoever invited you. Capitals make no difference.",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "autofocus": True}
        ),
    )


def guard_the_door(get_response: View) -> View:
    """Middleware. Static files and monitors are answered before it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        passcode = room_of(request).passcode
        if not passcode:
            return get_response(request)
        code = invite_code(passcode)
        invited = constant_time_compare(
            request.GET.get(INVITE, "").rstrip(STRAY_ENDINGS).lower(), code
        )
        been_in = has_pass(request.COOKIES)
        if been_in or invited or request.user.is_authenticated:
            # With an invitation, a banned player could come back in another browser.
            vars(request)["invite_code"] = None if is_banned(request) else code
            response = get_response(request)
            return response if been_in else _let_in(response)
        if request.path == reverse("door"):
            return get_response(request)
        response = redirect(reverse("door", query={"next": request.get_full_path()}))
        add_never_cache_headers(response)
        return response

    return middleware


def invite_code(passcode: str) -> str:
    """A new passcode ends old invitations, as it ends the old passcode."""
    return salted_hmac("invitation", _plain(passcode), algorithm="sha256").hexdigest()[:24]


@never_cache
def door(request: HttpRequest) -> HttpResponse:
    target = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(target, request.get_host(), request.is_secure()):
        target = "/"
    passcode = room_of(request).passcode
    if not passcode or "invite_code" in vars(request):
        return HttpResponseRedirect(target)
    form, status = DoorForm(posted(request)), 200
    if form.is_valid():
        tries = Allowance(request, "passcodes", MOST_TRIES, WITHIN_MINUTES)
        typed = form.cleaned_data["passcode"][:LONGEST_TRY]
        if tries.is_spent():
            problem, status = f"Too many wrong tries. Try again in {WITHIN_MINUTES} minutes.", 429
        elif constant_time_compare(_plain(typed), _plain(passcode)):
            return _let_in(HttpResponseRedirect(target))
        else:
            tries.spend()  # only wrong ones, since a whole party may share one address
            problem, status = "That is not the passcode.", 403
        form.add_error("passcode", problem)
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
    set_private_cookie(response, pass_cookie(), door_pass(), settings.SESSION_COOKIE_AGE)
    return response
