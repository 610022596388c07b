"""An organiser's page, and its tools."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.clubs import claims, dates, members, seasons
from tables.clubs.locking import changing
from tables.clubs.models import Club
from tables.clubs.nights import ending
from tables.clubs.pages.forms import ClubNameForm, DateForm
from tables.clubs.pages.requests import button, club_at, hidden
from tables.live.models.table import new_slug
from tables.live.runtime import runtime_of
from tables.room.models.settings import RoomSettings


@never_cache
@require_safe
def organise(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, club_at(slug))


def _page(request: HttpRequest, club: Club, **refused: ClubNameForm | DateForm) -> HttpResponse:
    date = dates.next_local_date(club)
    initial = {
        "when": date and f"{date:%Y-%m-%dT%H:%M}",
        "weekly": club.weekly or date is None,
        "time_zone": club.time_zone if date else RoomSettings.current().time_zone,
    }
    context = {
        "club": club,
        "season": club.season,
        "date": dates.next_date(club),
        "name_form": ClubNameForm(initial={"name": club.name}),
        "date_form": DateForm(initial=initial),
    }
    status = HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK
    return render(request, "clubs/organise.html", context | refused, status=status)


@button()
def rename(request: HttpRequest, club: Club) -> HttpResponse | None:
    form = ClubNameForm(request.POST)
    if not form.is_valid():
        return _page(request, club, name_form=form)
    with changing(club.pk):
        name = form.cleaned_data["name"]
        Club.objects.filter(pk=club.pk).exclude(name=name).update(name=name, named_by=request.user)
    return None


@button()
def set_date(request: HttpRequest, club: Club) -> HttpResponse | None:
    form = DateForm(request.POST)
    if "clear" in request.POST:
        dates.set_date(club, None)
    elif form.is_valid():
        dates.set_date(club, form.cleaned_data["when"], form.cleaned_data["weekly"])
    else:
        return _page(request, club, date_form=form)
    return None


@button()
def replace_link(request: HttpRequest, club: Club) -> HttpResponse:
    """Sent to the link that it replaced, it is a repeat."""
    assert request.resolver_match
    old = request.resolver_match.kwargs["slug"]
    with changing(club.pk) as current:
        Club.objects.filter(pk=club.pk, slug=old).update(slug=new_slug(), previous_slug=old)
        current.refresh_from_db()
    messages.success(request, _("The club has a new link. The old one lets nobody new in."))
    return redirect(current)


@button("club-members")
def remove(request: HttpRequest, club: Club) -> None:
    player = hidden(request, "player")
    members.remove(club, player)
    ending.shut_out(runtime_of(request).writer, club, player)


@button("club-members")
def let_back(request: HttpRequest, club: Club) -> None:
    members.let_in(club, hidden(request, "player"))


@button("club-members")
def appoint(request: HttpRequest, club: Club) -> None:
    members.appoint(club, hidden(request, "player"), is_organiser=True)


@button("club-members")
def dismiss(request: HttpRequest, club: Club) -> None:
    members.appoint(club, hidden(request, "player"), is_organiser=False)


@button()
def answer_claim(request: HttpRequest, club: Club) -> None:
    if "not" in request.POST:
        claims.drop(club, hidden(request, "player"))
    else:
        player, claimed = hidden(request, "player"), hidden(request, "claimed")
        claims.confirm(club, player, claimed, by=request.user.pk or 0)


@button("club-result")
def leave_out(request: HttpRequest, club: Club, night: int) -> None:
    seasons.leave_out(get_object_or_404(club.nights, pk=night), "not" not in request.POST)


@button()
def end_season(request: HttpRequest, club: Club) -> None:
    seasons.end_season(club, hidden(request, "season"))
