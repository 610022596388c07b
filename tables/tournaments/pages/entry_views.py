"""The ways in: setting up a tournament, typing its code, joining it, and playing again."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.accounts.views import admit_from_join_form, admit_or_refuse
from tables.clubs.models import Club
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.engine.tournament.state import Status
from tables.forms.fields import posted
from tables.language.words import say
from tables.tournaments import changes, codes, hosting
from tables.tournaments.models import Tournament
from tables.tournaments.pages import length
from tables.tournaments.pages.forms import CodeForm, TournamentForm


@never_cache
def new(
    request: HttpRequest,
    create: Callable[[Tournament, Player], Tournament] = hosting.create,
    like: Tournament | None = None,
    club: Club | None = None,
) -> HttpResponse:
    """A club has its own way to `create` one, and its last tournament gives the defaults."""
    host = request.user if isinstance(request.user, Player) else None
    if reason := hosting.why_not_host(host):
        refused = {"title": say(msg("No new tournament")), "reason": say(reason)}
        return render(request, "refused.html", refused, status=HTTPStatus.FORBIDDEN)
    form = TournamentForm(posted(request), newcomer=host is None, like=like, for_a_club=bool(club))
    if form.is_valid():
        if host is None and (refusal := admit_or_refuse(request, form.cleaned_data["host_name"])):
            return refusal
        assert isinstance(request.user, Player)
        try:
            return redirect(create(form.tournament, request.user))
        except Refusal as refusal:
            form.add_error(None, say(refusal.text))
    context = {"form": form, "club": club, "length": _length(form), "length_fields": length.FIELDS}
    return render(request, "tournaments/new.html", context, status=400 if form.errors else 200)


@never_cache
@require_safe
def estimate(request: HttpRequest) -> HttpResponse:
    form = TournamentForm({name: request.GET.get(name, "") for name in length.FIELDS})
    return JsonResponse({"words": _length(form)})


def _length(form: TournamentForm) -> str:
    for name in length.FIELDS:
        if name in form.errors:
            return str(form.errors[name][0])
    return say(length.length_in_words(form.tournament))


@never_cache
def by_code(request: HttpRequest) -> HttpResponse:
    """A code may also come in the address, as /join/?code=…"""
    form = CodeForm(request.GET if "code" in request.GET else posted(request))
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    if form.is_valid():
        try:
            tournament = codes.find_by_code(request, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", say(refusal.text))
            status = HTTPStatus.NOT_FOUND
        else:
            page = "tournament-screen" if "screen" in request.POST else "tournament"
            return redirect(page, tournament.slug)
    return render(request, "tournaments/code.html", {"form": form}, status=status)


@never_cache
def join(request: HttpRequest, slug: str) -> HttpResponse:
    """It takes a stranger's name too, so that one tap is enough."""
    tournament = get_object_or_404(Tournament, slug=slug)
    if request.method != "POST":
        return redirect(tournament)
    if refusal := admit_from_join_form(request, tournament.get_absolute_url()):
        return refusal
    return _enter(request, tournament)


@never_cache
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    if request.method == "POST" and request.user.pk:
        try:
            # Pressed on an old page, taking one's name off must not forfeit a game under way.
            if "waiting" in request.POST and tournament.status != Status.WAITING:
                raise Refusal(ErrorCode.NOT_ALLOWED, msg("It has started, so you are still in."))
            changes.leave(tournament, request.user.pk)
        except Refusal as refusal:
            messages.error(request, say(refusal.text))
    return redirect(tournament)


@never_cache
def again(request: HttpRequest, slug: str) -> HttpResponse:
    """The host makes the next tournament. Anyone who played in this one is entered in it."""
    old, player = get_object_or_404(Tournament, slug=slug), request.user
    if request.method != "POST":
        return redirect(old)
    if not isinstance(player, Player):
        return redirect(old.next or old)
    try:
        following = old.next or hosting.play_again(old, player)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
        return redirect(old)
    played = old.entrants.filter(player=player).exists()
    return _enter(request, following) if played else redirect(following)


def _enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    assert request.user.pk
    try:
        changes.join(tournament, request.user.pk)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
    return redirect(tournament)
