"""The printable page of indices."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.indices import MAIN_SHARE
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
    main = found.worth_learning(rules)
    context |= {
        "indices": found,
        "main": main,
        "main_pct": 100 * MAIN_SHARE,
        "rest": found.by_worth(rules)[len(main) :],
        "worth": words.WORTH,
    }
    return render(request, "practice/indices.html", context)
