"""The planner's page, the figures that fill it, and the button that takes a plan to the table."""

from functools import partial
from urllib.parse import urlencode

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from tables.engine.blackjack.counting.ramp import InvalidRamp, Ramp
from tables.engine.blackjack.counting.words import count_name
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.chips import CHIP
from tables.lobby.start_views import with_a_player
from tables.odds.cache.visitors import indices_for, run_for
from tables.odds.counts import plan_at
from tables.practice.counting.choosing import choose_counting
from tables.practice.drills.drill import Drill
from tables.practice.drills.rule_choice import (
    DRILLED_RULES,
    as_menu_values,
    as_query,
    rule_menus,
    well_known_rules,
)
from tables.practice.drills.views import drill_page
from tables.practice.own_table import open_practice_table, practice_table_of
from tables.practice.planner.form import PlanForm
from tables.practice.planner.plan import Plan
from tables.practice.planner.terms import Terms
from tables.practice.views import UNNAMED

AGAIN_SECONDS = 1
PARTS = ("figures", "bets", "trip", "summary")


@drill_page
def planner(request: HttpRequest, drill: Drill) -> HttpResponse:
    presets = [
        (name, urlencode(as_menu_values(rules)))
        for name, rules in well_known_rules(request.user.pk)
    ]
    menus = {menu.name: menu for menu in rule_menus(drill.rules)}
    context = {
        "drill": drill,
        "form": _form(request),
        "presets": presets,
        "cut": menus.pop("penetration"),
        "menus": menus.values(),
    }
    return render(request, "practice/planner/planner.html", context)


@drill_page
def figures(request: HttpRequest, drill: Drill) -> HttpResponse:
    """A run is made once for a game. Any other change is a little arithmetic on it."""
    form = _form(request)
    html = {"rules": render_to_string("practice/planner/rules.html", {"rules": drill.rules})}
    if not form.is_valid():
        errors = {name: str(problems[0]) for name, problems in form.errors.items()}
        return JsonResponse({"html": html, "errors": errors, "again": 0})
    terms, typed = form.terms, form.typed_ramp or drill.ramp
    plan = _plan(request, drill, terms, typed)
    context: dict[str, object] = {
        "plan": plan,
        "terms": terms,
        "count_name": count_name(drill.system),
    }
    if plan:
        context["indices_query"] = urlencode(_game(drill, plan.ramp))
    html |= {part: render_to_string(f"practice/planner/{part}.html", context) for part in PARTS}
    return JsonResponse(
        {
            "html": html,
            "errors": {},
            "query": _address(drill, terms, typed),
            "ramp": str(typed or ""),
            "again": 0 if plan else AGAIN_SECONDS,
        }
    )


@partial(with_a_player, unnamed=UNNAMED)
def practise(request: HttpRequest, player: int) -> HttpResponse:
    """The table's page resets the chips to the bankroll, as soon as no round is in play."""
    back = redirect(f"{reverse('planner')}?{request.GET.urlencode()}")  # it says what is wrong
    try:
        drill, form = Drill(request), _form(request)
    except (InvalidRule, InvalidRamp):
        return back
    if not form.is_valid() or (plan := _plan(request, drill, form.terms, drill.ramp)) is None:
        return back
    terms, table = form.terms, open_practice_table(player)
    game = msgspec.to_builtins({name: getattr(drill.rules, name) for name in DRILLED_RULES})
    stakes = {"min_bet": terms.min_bet, "max_bet": terms.max_bet, "starting_stack": terms.bankroll}
    with transaction.atomic():
        table.change(by=request.user, why="Took a plan", coach=True, **game, **stakes)
        choose_counting(table, drill.system.key, plan.ramp)
    return redirect(reverse("table", args=[table.slug], fragment="plan"))


def _form(request: HttpRequest) -> PlanForm:
    """Someone who has a plan at their practice table starts from that."""
    usual, table = Terms(), practice_table_of(request.user.pk)
    if table and plan_at(table.pk):
        rules, bankroll = table.rules, table.options.refill // CHIP
        usual = Terms(bankroll=bankroll, min_bet=rules.min_bet, max_bet=rules.max_bet)
    return PlanForm(request.GET.dict(), usual)


def _plan(request: HttpRequest, drill: Drill, terms: Terms, ramp: Ramp | None) -> Plan | None:
    """None until the game has been simulated."""
    indices = indices_for(request, drill.rules, drill.system)
    run = run_for(request, drill.rules, indices) if indices else None
    return Plan(run, terms, ramp) if run else None


def _game(drill: Drill, ramp: Ramp | None) -> dict[str, str]:
    return as_query(drill.rules) | {"system": drill.system.key, "ramp": str(ramp or "")}


def _address(drill: Drill, terms: Terms, ramp: Ramp | None) -> str:
    """It holds the whole plan, and reads the same in every language."""
    return urlencode(_game(drill, ramp) | terms._asdict(), safe=":,")
