"""The lobby's big buttons. Each takes a stranger's name too, so that one tap is enough."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from tables.accounts.views import guest
from tables.engine.refusal import Refusal
from tables.engine.text import msg
from tables.language.words import say
from tables.live.models.table import new_slug
from tables.lobby.play_now import find_table
from tables.lobby.private_tables import make_friends_table
from tables.lobby.private_views import to_a_seat
from tables.odds.cache import analyses_of
from tables.room.models.settings import RoomSettings
from tables.rules_form.house_game import house_game

NO_TABLE = msg("No table that you can afford is open just now. Any that opens will appear below.")


def with_a_player(
    view: Callable[[HttpRequest, int], HttpResponse], unnamed: StrOrPromise = ""
) -> Callable[[HttpRequest], HttpResponse]:
    """For a view behind a button of lobby/start.html. The view is given the player's id.

    A stranger who gives no name is called `unnamed` or, without that, is asked for one.
    """

    @never_cache
    @wraps(view)
    def named(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return redirect("lobby")
        # It makes a guest of a stranger, or else asks again with a form that posts back here.
        asking_again = guest(request, unnamed)
        return asking_again if request.user.pk is None else view(request, request.user.pk)

    return named


@with_a_player
def play_now(request: HttpRequest, player: int) -> HttpResponse:
    arrivals = cast(ASGIRequest, request).scope["arrivals"]
    if slug := find_table(player, analyses_of(request), arrivals):
        return to_a_seat(slug)
    messages.warning(request, say(NO_TABLE))
    return redirect("lobby")


@with_a_player
def play_with_friends(request: HttpRequest, player: int) -> HttpResponse:
    game = house_game(RoomSettings.current().starting_chips)
    try:
        return to_a_seat(make_friends_table(game, player, new_slug()).slug)
    except Refusal as refusal:
        messages.error(request, say(refusal.text))
        return redirect("lobby")
