"""Starting a night, ending it, and making a club of a tournament."""

from http import HTTPStatus
from typing import cast

from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.clubs.models import Club, Night, NightKind
from tables.clubs.nights import ending, starting, tables, tournaments
from tables.clubs.nights.forms import TablesForm
from tables.clubs.pages.forms import ClubNameForm
from tables.clubs.pages.requests import button, club_at, hidden, membership
from tables.engine.refusal import Refusal
from tables.language.words import say
from tables.room.models.settings import RoomSettings
from tables.tournaments import changes
from tables.tournaments.models import Tournament
from tables.tournaments.pages import entry_views
from tables.tournaments.pages.forms import WHOLE_FORM


@never_cache
def new_tournament(request: HttpRequest) -> HttpResponse:
    """With a `club`, it is that club's night, and what is left out is as in its last tournament."""
    if not (slug := request.POST.get("club")):
        return entry_views.new(request)
    club = club_at(slug)

    def create(tournament: Tournament, organiser: Player) -> Tournament:
        tournaments.start(club, tournament, organiser)
        if "join" in request.POST:
            changes.join(tournament, organiser.pk)
        return tournament

    if club.night is None:
        response = entry_views.new(request, create, tournaments.last_of(club), club=club)
        if response.status_code == HTTPStatus.FOUND or club.night is None:
            return response
    return _to_what_is_on(request, club, NightKind.TOURNAMENT)


@never_cache
@require_safe
def tournament_form(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    return entry_views.new(request, like=tournaments.last_of(club), club=club)


@never_cache
def open_tables(request: HttpRequest, slug: str) -> HttpResponse:
    """Posted without its form, it repeats the last night's game."""
    club, may_choose = club_at(slug), RoomSettings.current().hosts_choose_rules
    has_form = may_choose and WHOLE_FORM in request.POST
    form = TablesForm(tables.last_game(club), request.POST if has_form else None)
    if request.method != "POST" or form.errors:
        if not may_choose:
            return redirect(club)
        status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
        return render(request, "clubs/nights/new.html", {"club": club, "form": form}, status=status)
    assert isinstance(request.user, Player)
    on_page = cast(ASGIRequest, request).scope["club_pages"].players_watching(club.pk)
    try:
        return _to_a_seat(tables.start(club, form.game, request.user, on_page))
    except Refusal as refusal:
        if club.night:
            return _to_what_is_on(request, club, NightKind.TABLES)
        messages.error(request, say(refusal.text))
        return redirect(club)


def _to_what_is_on(request: HttpRequest, club: Club, wanted: NightKind) -> HttpResponse:
    """Start was pressed twice, by two organisers, or on an old page."""
    night = club.night
    if night and night.kind == wanted and WHOLE_FORM not in request.POST:
        return redirect(night) if night.tournament else _to_a_seat(night)
    messages.error(request, say(starting.ALREADY_ON))
    return redirect(club)


def _to_a_seat(night: Night) -> HttpResponse:
    return redirect("night-seat", tables.of_night(night)[0].slug)


@button()
def end(request: HttpRequest, club: Club) -> None:
    """The form says which night, so that an old page cannot end a later one."""
    assert isinstance(request.user, Player)
    if (night := club.night) and night.pk == hidden(request, "night"):
        ending.end(night, by=request.user)


@never_cache
def make_club(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    if request.method != "POST":
        return redirect(tournament)
    assert isinstance(request.user, Player)
    form = ClubNameForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["name"][0]))
        return redirect(tournament)
    try:
        club = tournaments.make_club(tournament, form.cleaned_data["name"], request.user)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
        return redirect(tournament)
    # It may have been a club's already, whose link its host is not meant to have.
    return redirect(club if membership(request, club) else tournament)
