"""What a tournament's host may do. A script is answered in plain text, and a form by redirect."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.language.words import say
from tables.live.runtime import runtime_of
from tables.tournaments import changes
from tables.tournaments.models import Tournament
from tables.tournaments.pages.forms import TournamentForm

PLAYER = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)


def _host_view(
    change: Callable[..., object], *, names_a_player: bool = False
) -> Callable[[HttpRequest, str], HttpResponse]:
    @never_cache
    @require_POST
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        try:
            change(tournament, *([_player(request)] if names_a_player else []), request.user.pk)
        except Refusal as refusal:
            return _refused(request, tournament, say(refusal.text))
        return HttpResponse(status=204) if _is_script(request) else redirect(tournament)

    return view


def _player(request: HttpRequest) -> int:
    try:
        player: int = PLAYER.clean(request.POST.get("player"))
    except ValidationError:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Choose a player first.")) from None
    return player


def _refused(request: HttpRequest, tournament: Tournament, reason: str) -> HttpResponse:
    if _is_script(request):
        return HttpResponse(reason, "text/plain; charset=utf-8", status=HTTPStatus.CONFLICT)
    messages.error(request, reason)
    return redirect(tournament)


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "text/plain"


pause = _host_view(changes.pause)
resume = _host_view(changes.resume)
end = _host_view(changes.end)
take_over = _host_view(changes.take_over)
let_back = _host_view(changes.let_back, names_a_player=True)
hand_over = _host_view(changes.hand_over, names_a_player=True)


def start(request: HttpRequest, slug: str) -> HttpResponse:
    change = partial(changes.start, address=request.META.get("REMOTE_ADDR", ""))
    return _host_view(change)(request, slug)


def remove(request: HttpRequest, slug: str) -> HttpResponse:
    change = partial(changes.remove, runtime_of(request).writer)
    return _host_view(change, names_a_player=True)(request, slug)


def rename(request: HttpRequest, slug: str) -> HttpResponse:
    def change(tournament: Tournament, by: int) -> None:
        try:
            name = TournamentForm.base_fields["name"].clean(request.POST.get("name"))
        except ValidationError as error:
            raise Refusal(ErrorCode.BAD_INPUT, error.messages[0]) from None
        if name != say(tournament.title):  # a default name stays translatable
            changes.rename(tournament, name, by)

    return _host_view(change)(request, slug)
