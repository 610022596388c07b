"""Joining the room, signing in and out, and a player's account page."""

import re
from typing import cast

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from tables.accounts import guesses, refused_name
from tables.accounts.browsers import other_browsers
from tables.accounts.carrying import end_password_reset, may_reset_password
from tables.accounts.emblems import COLOURS, SHAPES
from tables.accounts.first_admin import setup_token
from tables.accounts.forms import BANNED, NameForm, PasswordForm, ResetPasswordForm, SignInForm
from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.accounts.rate_limits import refuse_if_too_many
from tables.accounts.registration import admit_guest, register, sign_up_form
from tables.accounts.sessions import is_banned
from tables.accounts.signals import end_session, name_changed
from tables.engine.text import msg
from tables.forms.fields import posted
from tables.language.words import say

TABLE_PAGE = re.compile(r"/tables/[\w-]+/(#sit)?")


@never_cache
def guest(request: HttpRequest, unnamed: StrOrPromise = "") -> HttpResponse:
    if request.user.is_authenticated:
        return _onward(request)
    is_blank = not request.POST.get("name", "").strip()
    form = NameForm({"name": unnamed} if unnamed and is_blank else posted(request))
    if form.is_valid():
        if refusal := admit_or_refuse(request, form.cleaned_data["name"]):
            return refusal
        return _onward(request)
    if form.errors and TABLE_PAGE.fullmatch(_next(request)):  # its form is on that page
        name, reason = request.POST.get("name", ""), str(form.errors["name"][0])
        return refused_name.send_back(_next(request), name, reason)
    context = {"form": form, "next": _next(request)}
    return render(request, "accounts/guest.html", context, status=400 if form.errors else 200)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Player) and request.user.is_registered:
        return _onward(request, "/account/")
    form = sign_up_form(request)
    if form.is_valid():
        if refusal := _refuse_newcomer(request):
            return refusal
        if register(request, form):
            ready = msg(
                "Your account is ready. Sign in to it on any device. Others see you as %(name)s.",
                name=isolate(form.player.name),
            )
            messages.success(request, say(ready))
            return _onward(request)
    return render(request, "accounts/sign_up.html", {"form": form, "next": _next(request)})


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if not (expected and constant_time_compare(token, expected)):
        reason = (
            _("Copy the whole link that the server printed when it started.")
            if expected
            else _("This room already has an admin. Sign in instead.")
        )
        context = {"title": _("That link does not work"), "reason": reason}
        return render(request, "refused.html", context, status=404)
    form = sign_up_form(request)
    if form.is_valid() and register(request, form, first_admin=True):
        messages.success(request, _("You are this room’s admin."))
        return redirect("admin:index")
    return render(request, "accounts/set_up.html", {"form": form})


class SignIn(LoginView):
    """The admin signs in here too, so the same limits and warnings apply."""

    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    next_page = "lobby"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        before = Player.objects.filter(pk=self.request.user.pk or 0).first()
        response = super().form_valid(form)
        self.request.session.set_expiry(None)  # an admin's days are counted afresh
        if before and before != form.get_user():
            end_session(self.request, before, form.get_user())
        return response


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    player = Player.objects.filter(pk=request.user.pk or 0).first()
    if player is None:
        return redirect("lobby")
    if request.method != "POST":
        return render(request, "accounts/sign_out.html")
    if "others" in request.POST:  # a session outlives a lost cookie, and only the guest can tell
        for session in other_browsers(request, player):
            session.delete()
        player.revoke_sockets()
        messages.success(request, _("Your other browsers are signed out."))
        return _onward(request, "/account/")
    logout(request)
    end_session(request, player)
    messages.success(request, _("You are signed out."))
    return redirect("lobby")


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    form = NameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        player.name = form.cleaned_data["name"]
        player.save(update_fields=["name"])
        name_changed.send(Player, request=request, player=player)
        messages.success(request, _("Your name is changed."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_POST
def pick_emblem(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    shape, colour = request.POST.get("shape", ""), request.POST.get("colour", "")
    for field, value, choices in (("shape", shape, SHAPES), ("colour", colour, COLOURS)):
        if value not in choices:
            reason = f"`{field}` must be one of: {', '.join(choices)}."
            return HttpResponse(reason, "text/plain; charset=utf-8", status=400)
    if (shape, colour) != (player.emblem_shape, player.emblem_colour):
        player.emblem_shape, player.emblem_colour = shape, colour
        player.save(update_fields=["emblem_shape", "emblem_colour"])
        name_changed.send(Player, request=request, player=player)
    return HttpResponse(status=204)


@never_cache
@login_required
def password(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if not player.is_registered:
        return redirect("sign-up")
    if may_reset_password(request) and "old_password" not in request.POST:
        return _reset_password(request, player)
    form = PasswordForm(player, posted(request))
    if form.is_bound:
        if refusal := refuse_if_too_many(request, "password changes"):
            return refusal
        guess = guesses.of_password(request, player.username)
        if "old_password" not in form.errors:
            guess.was_right()
    if form.is_valid():
        return _save_password(request, form)
    return render(request, "accounts/password.html", {"form": form})


def _reset_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ResetPasswordForm(player, posted(request))
    if form.is_valid():
        return _save_password(request, form)
    return render(request, "accounts/reset_password.html", {"form": form})


def _save_password(request: HttpRequest, form: ResetPasswordForm) -> HttpResponse:
    form.save(commit=False).save(update_fields=["password"])
    update_session_auth_hash(request, form.user)
    end_password_reset(request)
    messages.success(request, _("Your password is changed, and other devices are signed out."))
    return redirect("account")


def admit_from_join_form(request: HttpRequest, page: str) -> HttpResponse | None:
    """A stranger who posts join_form.html from `page` becomes a guest, or gets this refusal."""
    if request.user.is_authenticated:
        return None
    form = NameForm(request.POST)
    if form.is_valid():
        return admit_or_refuse(request, form.cleaned_data["name"])
    return refused_name.send_back(page, request.POST.get("name", ""), str(form.errors["name"][0]))


def admit_or_refuse(request: HttpRequest, name: str) -> HttpResponse | None:
    """Sign a stranger in as a guest, or give the page that refuses them."""
    if refusal := _refuse_newcomer(request):
        return refusal
    admit_guest(request, name)
    return None


def _refuse_newcomer(request: HttpRequest) -> HttpResponse | None:
    if is_banned(request):
        # Translators: the title of the page that tells someone that they are banned.
        context = {"title": _("Banned"), "reason": say(BANNED)}
        return render(request, "refused.html", context, status=403)
    return refuse_if_too_many(request, "new players")


def _next(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    target = request.POST.get("next") or request.GET.get("next", "")
    safe = url_has_allowed_host_and_scheme(target, request.get_host(), request.is_secure())
    return target if safe else ""


def _onward(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    return HttpResponseRedirect(_next(request) or otherwise)
