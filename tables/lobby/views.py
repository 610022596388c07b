"""The room's front page."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from tables.live.models.members import Notice
from tables.lobby.cards import TableCard, card_of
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
    public = _cards(lobby_listings(analyses))
    own = own_lobbies(analyses, [player_id])[player_id] if player_id else None
    context = {
        "cards": _html(public),
        "versions": [(card.slug, card.version) for card in public],
        "own": own,
        "tournaments": own.tournaments if own else listed_links(),
        "own_cards": own and _html(_cards(own.tables)),
    }
    return render(request, "lobby/lobby.html", context)


def _cards(listings: list[Listing]) -> list[TableCard]:
    language = get_language()
    return [card_of(listing, language) for listing in listings]


def _html(cards: list[TableCard]) -> str:
    return mark_safe("".join(card.html for card in cards))


def _dismiss_notice(request: HttpRequest) -> HttpResponse:
    form = DismissalForm(request.GET)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    theirs = Notice.objects.filter(player=request.user.pk or 0)
    theirs.filter(pk=form.cleaned_data["dismiss"], at__lte=form.cleaned_data["up_to"]).delete()
    return redirect("lobby")
