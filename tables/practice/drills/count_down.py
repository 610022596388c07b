"""The count-down drill: a deck with a few cards held back, counted against the clock."""

from random import Random

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.cards import DECK
from tables.play.host_views import refuse
from tables.practice.counting.models import BestCountDown
from tables.practice.drills.drill import Drill
from tables.practice.drills.system_choice import system_asked_for
from tables.practice.drills.views import drill_page, tabs_of

HELD_BACK = 4  # or the answer would always be the same
LONGEST_MS = 86_400_000  # a deck that was left for longer counts as this


class ResultForm(forms.Form):
    right = forms.BooleanField(required=False)
    milliseconds = forms.IntegerField(min_value=1)


@drill_page
def count_down(request: HttpRequest, drill: Drill) -> HttpResponse:
    context = {
        **tabs_of(drill),
        "counting_down": True,
        "held_back": HELD_BACK,
        "start": _next_deck(request, drill.system),
    }
    return render(request, "practice/count_down.html", context)


@never_cache
@require_POST
def result(request: HttpRequest) -> HttpResponse:
    """Keeps the time if it is the player's best, and gives another deck. Safe to send twice."""
    form, system = ResultForm(request.POST), system_asked_for(request)
    if not form.is_valid():
        return refuse(form)
    if form.cleaned_data["right"] and request.user.pk:
        time = {"milliseconds": min(form.cleaned_data["milliseconds"], LONGEST_MS)}
        whose = {"player_id": request.user.pk, "system": system.key}
        BestCountDown.objects.get_or_create(time, **whose)
        BestCountDown.objects.filter(**whose, milliseconds__gt=time["milliseconds"]).update(**time)
    return JsonResponse(_next_deck(request, system))


def _next_deck(request: HttpRequest, system: System) -> dict[str, object]:
    deck = Random().sample(DECK, len(DECK))
    held_back, cards = deck[:HELD_BACK], deck[HELD_BACK:]
    best = BestCountDown.objects.filter(player=request.user.pk or 0, system=system.key)
    return {
        "cards": cards,
        "held_back": held_back,
        "count": system.running_count(unseen_after(1, cards)),
        "best_ms": best.values_list("milliseconds", flat=True).first(),
    }
