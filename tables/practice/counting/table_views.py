"""The count at a practice table, for its page. It is given only cards that have been shown."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine.blackjack.counting.bets import planned_bet
from tables.engine.blackjack.counting.shown import ran_dry
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.counting.words import signed
from tables.engine.blackjack.odds.unseen import Unseen, unseen_after
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.table.view import View
from tables.engine.text import chips, msg
from tables.language.words import say
from tables.live.models.table import Table
from tables.odds.cache import analyses_of
from tables.odds.cache.visitors import indices_for
from tables.odds.counts import on_table, plan_at, shown_before, system_at
from tables.play.host_views import plain, refuse
from tables.practice.counting.choosing import choose_counting
from tables.practice.counting.models import CountCheck
from tables.practice.counting.review import final_count

INDICES_SECONDS = 2  # between askings, while they are worked out
LARGEST_COUNT = 999


def _errors(message: str) -> dict[str, str]:
    return dict.fromkeys(["required", "invalid", "min_value", "max_value"], message)


class SystemForm(forms.Form):
    system = forms.ChoiceField(
        choices=[(key, system.name) for key, system in SYSTEMS.items()],
        required=False,
        error_messages={"invalid_choice": f"system must be empty, or one of {', '.join(SYSTEMS)}."},
    )


class CheckForm(forms.Form):
    """Takes plain numbers in every language: the page has already read what was typed."""

    round = forms.IntegerField(
        min_value=1, max_value=2**53, error_messages=_errors("round must be a round’s number.")
    )
    running = forms.IntegerField(
        min_value=-LARGEST_COUNT,
        max_value=LARGEST_COUNT,
        error_messages=_errors("The running count is a whole number, such as 4 or -2."),
    )
    true = forms.FloatField(
        min_value=-LARGEST_COUNT,
        max_value=LARGEST_COUNT,
        required=False,
        error_messages=_errors("The true count is a number, such as 1.5 or -2."),
    )


def with_table_and_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view its table and that table's public view."""

    @never_cache
    @wraps(view)
    def given_both(request: HttpRequest, slug: str, **rest: int) -> HttpResponse:
        table = get_object_or_404(Table.objects.select_related("live"), slug=slug)
        if (shown := table.live.view()) is None:
            return plain(_("The table is not ready yet."), HTTPStatus.SERVICE_UNAVAILABLE)
        return view(request, table, shown, **rest)

    return given_both


@require_safe
@with_table_and_view
def count(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    """As this round began. The page adds each card's tag as it lands."""
    system, decks = system_at(table.pk), view.rules.decks
    about = {"shoe": view.shoe.number, "round": view.round}
    if system is None:
        return JsonResponse(about | {"system": None})
    earlier = shown_before(table.pk, view.shoe.number, view.round)
    before_bet = unseen_after(decks, earlier)
    counted = unseen_after(decks, ()) if ran_dry(decks, earlier, on_table(view)) else before_bet
    wants_edge = "edge" in request.GET
    ended = [] if earlier else last_shoe(table, view)
    return JsonResponse(
        {
            **about,
            "system": system.key,
            "balanced": system.balanced,
            "tags": system.tags_by_rank,
            "running": system.running_count(counted),
            "unseen": sum(counted),
            "last_shoe": final_count(system, ended).running if ended else None,
            "edge": _edge(request, table, view, system, before_bet) if wants_edge else None,
            "plan": _plan(table, view.rules, before_bet),
        }
    )


def _plan(table: Table, rules: Rules, shoe: Unseen) -> dict[str, object] | None:
    if (plan := plan_at(table.pk)) is None:
        return None
    system, ramp = plan
    steps = [
        msg(
            "From a count of %(at)s, bet %(bet)s.",
            at=signed(at),
            bet=chips(planned_bet(ramp, rules, at)),
        )
        for at, _ in ramp.steps
    ]
    return {
        "ramp": str(ramp),
        "bet": planned_bet(ramp, rules, system.count_of(shoe).playing),
        "steps": [say(step) for step in (msg("Start at %(bet)s.", bet=rules.min_bet), *steps)],
    }


def last_shoe(table: Table, view: View) -> list[RoundRecord]:
    """The rounds, in order, of the last shoe that was dealt from and has ended."""
    ended = table.rounds.filter(shoe_number__lt=view.shoe.number)
    shoe = ended.order_by("shoe_number").values_list("shoe_number", flat=True).last() or 0
    rounds = sorted(ended.filter(shoe_number=shoe), key=lambda round_: round_.number)
    return [round_.record for round_ in rounds]


def _edge(
    request: HttpRequest, table: Table, view: View, system: System, shoe: Unseen
) -> dict[str, object]:
    """Both figures are the player's edge. `again` is the seconds until more may be known."""
    exact = analyses_of(request).shoes.before_bet(table.pk, view.rules, shoe)
    indices = indices_for(request, view.rules, system)
    return {
        "progress": exact.progress,
        "exact_pct": None if exact.house_edge_pct is None else -exact.house_edge_pct,
        "estimate_pct": -indices.estimate_pct(system.true_count(shoe)) if indices else None,
        "again": exact.seconds or (0 if indices else INDICES_SECONDS),
    }


@require_POST
@with_table_and_view
def choose_system(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    form = SystemForm(request.POST)
    if not form.is_valid():
        return refuse(form)
    key = form.cleaned_data["system"]
    plan = plan_at(table.pk)
    choose_counting(table, key, plan.ramp if plan and plan.system.key == key else None)
    if key:
        indices_for(request, view.rules, SYSTEMS[key])  # the coach is about to want them
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@with_table_and_view
def check(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    """Marks the learner's count before a round, which automatic betting may since have played."""
    form = CheckForm(request.POST)
    if not form.is_valid():
        return refuse(form)
    number = form.cleaned_data["round"]
    if number == view.round:
        shoe, decks = view.shoe.number, view.rules.decks
    else:
        record = get_object_or_404(table.rounds, number=number).record
        shoe, decks = record.shoe, record.rules.decks
    if (system := system_at(table.pk, number)) is None:
        raise Http404("That round was not counted.")
    unseen = unseen_after(decks, shown_before(table.pk, shoe, number))
    running, true = system.running_count(unseen), system.true_count(unseen)
    guess = form.cleaned_data["true"]
    has_true = system.balanced and guess is not None
    marks = {
        "running_right": form.cleaned_data["running"] == running,
        "true_right": system.is_fair_estimate(guess, unseen) if has_true else None,
    }
    CountCheck.objects.get_or_create(marks, table=table, round_number=number)
    return JsonResponse({"running": running, "true": true, "unseen": sum(unseen), **marks})
