"""The printable page of indices."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.worth import (
    MAIN_SHARE,
    by_worth,
    usual_ramp,
    worth_anything,
    worth_learning,
)
from tables.odds.cache.visitors import indices_for
from tables.practice.drills.drill import Drill
from tables.practice.drills.views import drill_page, not_ready, other_rules


@drill_page
def indices(request: HttpRequest, drill: Drill) -> HttpResponse:
    rules, system = drill.rules, drill.system
    context = other_rules(request, drill) | {
        "system": system,
        "starts_at": system.start(rules.decks),
        "drill_query": drill.query("indices"),
    }
    if (found := indices_for(request, rules, system)) is None:
        return not_ready(request, "practice/indices.html", context)
    ramp = drill.ramp or usual_ramp(found, rules.decks)
    worths = by_worth(found, rules, ramp)
    ranked = list(worths.items())
    main, useful = len(worth_learning(worths)), len(worth_anything(worths))
    context |= {
        "indices": found,
        "main": ranked[:main],
        "main_pct": 100 * MAIN_SHARE,
        "rest": ranked[main:useful],
        "worthless": ranked[useful:],
        "useful": useful,
        "worth": words.worth(rules.penetration, ramp),
    }
    return render(request, "practice/indices.html", context)
