"""What anyone does with a club: starting one, joining, "That's me", "I'm coming" and leaving."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.accounts.views import admit_from_join_form, admit_or_refuse
from tables.clubs import claims, dates, founding, members
from tables.clubs.links import clubs_by_player
from tables.clubs.models import Club
from tables.clubs.pages import summary
from tables.clubs.pages.forms import ClubNameForm, NewcomersClubForm
from tables.clubs.pages.requests import button, club_at, hidden
from tables.engine.refusal import ErrorCode, Refusal
from tables.forms.fields import posted
from tables.language.words import say


@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    """The visitor's own, and the form that starts another."""
    player = request.user if isinstance(request.user, Player) else None
    form = (ClubNameForm if player else NewcomersClubForm)(posted(request))
    reason, status = founding.why_not_found(player), HTTPStatus.OK
    if reason and form.is_bound:
        status = HTTPStatus.FORBIDDEN
    elif form.is_valid():
        if player is None and (refusal := admit_or_refuse(request, form.cleaned_data["your_name"])):
            return refusal
        assert isinstance(request.user, Player)
        try:
            return redirect(founding.found(form.cleaned_data["name"], request.user))
        except Refusal as refusal:
            form.add_error(None, say(refusal.text))
    if form.errors and not reason:
        status = HTTPStatus.BAD_REQUEST
    own = clubs_by_player([player.pk])[player.pk] if player else ()
    context = {"form": form, "reason": reason, "clubs": own}
    return render(request, "clubs/clubs.html", context, status=status)


@button()
def join(request: HttpRequest, club: Club) -> HttpResponse | None:
    """It takes a stranger's name too, so that one tap is enough."""
    if refusal := admit_from_join_form(request, club.get_absolute_url()):
        return refusal
    members.join(club, request.user.pk or 0)
    return None


@never_cache
@require_safe
def names(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    others = club.present_members.filter(claims=None).exclude(player=request.user.pk or 0)
    listed = sorted(others.select_related("player"), key=lambda each: each.player.name.casefold())
    summary.label(*listed)
    return render(request, "clubs/names.html", {"club": club, "members": listed})


@button()
def claim(request: HttpRequest, club: Club) -> HttpResponse | None:
    """A stranger becomes a guest with the name that they picked."""
    claimed = hidden(request, "player")
    if not request.user.is_authenticated:
        if (member := club.present_members.filter(player=claimed).first()) is None:
            raise Refusal(ErrorCode.STALE, members.GONE)
        if refusal := admit_or_refuse(request, member.player.name):
            return refusal
    claims.claim(club, request.user.pk or 0, claimed)
    return None


@button()
def withdraw_claim(request: HttpRequest, club: Club) -> None:
    claims.drop(club, request.user.pk or 0)


@button()
def coming(request: HttpRequest, club: Club) -> None:
    date = hidden(request, "date", forms.DateTimeField())
    dates.answer(club, request.user.pk or 0, date, is_coming="not" not in request.POST)


@button()
def leave(request: HttpRequest, club: Club) -> HttpResponse:
    members.leave(club, request.user.pk or 0)
    return redirect("lobby")
