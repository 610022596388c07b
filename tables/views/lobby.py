"""The room's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tables.bankroll import bankroll_of
from tables.listings import hosted_listings, lobby_listings


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk
    context = {
        "listings": lobby_listings(),
        "hosted": player_id and hosted_listings(player_id),
        "bankroll": player_id and bankroll_of(player_id),
    }
    return render(request, "lobby/lobby.html", context)
