"""The room's front page."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from tables.live.models.members import Notice
from tables.lobby.cards import card_of
from tables.lobby.listings import Listing, lobby_listings
from tables.lobby.own import own_lobbies
from tables.lobby.tournament_links import listed_links
from tables.odds.cache import analyses_of


class DismissalForm(forms.Form):
    dismiss = forms.IntegerField()
    up_to = forms.IntegerField()  # a later notice of the same kind takes over the row


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _dismiss_notice(request)
    player_id, analyses = request.user.pk, analyses_of(request)
    public = lobby_listings(analyses)
    own = own_lobbies(analyses, [player_id])[player_id] if player_id else None
    context = {
        "cards": _cards(public),
        "versions": [(card.slug, card.version) for card in map(card_of, public)],
        "own": own,
        "tournaments": own.tournaments if own else listed_links(),
        "own_cards": own and _cards(own.tables),
    }
    return render(request, "lobby/lobby.html", context)


def _cards(listings: list[Listing]) -> str:
    return mark_safe("".join(card_of(listing).html for listing in listings))


def _dismiss_notice(request: HttpRequest) -> HttpResponse:
    form = DismissalForm(request.GET)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    theirs = Notice.objects.filter(player=request.user.pk or 0)
    theirs.filter(pk=form.cleaned_data["dismiss"], at__lte=form.cleaned_data["up_to"]).delete()
    return redirect("lobby")
