"""The drills' page, and the route that takes its answers and gives it more cards."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine.blackjack.counting.ramp import InvalidRamp
from tables.engine.blackjack.legal import actions_ever_allowed
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rule_values import Surrender
from tables.engine.blackjack.rules import label_of
from tables.language.words import say
from tables.live.models.timestamps import now_ms
from tables.odds.views import NOT_READY
from tables.play.host_views import plain
from tables.practice.drills.chart_map import legend_of, map_in_words
from tables.practice.drills.drill import Drill
from tables.practice.drills.progress import DrillAnswer, save_answers
from tables.practice.drills.rule_choice import rule_menus, well_known_rules
from tables.practice.drills.spacing import CARDS_BETWEEN, MINUTE
from tables.practice.drills.topics import TOPICS

MOST_SENT = 100


class Answers(msgspec.Struct):
    answers: Annotated[list[DrillAnswer], msgspec.Meta(max_length=MOST_SENT)]
    held: Annotated[list[str], msgspec.Meta(max_length=MOST_SENT)]  # facts, in their order


def drill_page(
    view: Callable[[HttpRequest, Drill], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Gives a page the rules, topic and system that its address asks for."""

    @never_cache
    @require_safe
    @wraps(view)
    def page(request: HttpRequest) -> HttpResponse:
        try:
            drill = Drill(request)
        except InvalidRule as error:
            refusal = {"title": _("There are no such rules"), "reason": say(error.worded(label_of))}
            return render(request, "refused.html", refusal, status=HTTPStatus.BAD_REQUEST)
        except InvalidRamp as error:
            refusal = {"title": _("That bet ramp could not be read"), "reason": say(error.text)}
            return render(request, "refused.html", refusal, status=HTTPStatus.BAD_REQUEST)
        return view(request, drill)

    return page


def not_ready(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    page = render(request, template, context, status=HTTPStatus.ACCEPTED)
    page["Refresh"] = "3"
    return page


@drill_page
def drills(request: HttpRequest, drill: Drill) -> HttpResponse:
    deck, rules = drill.deck(), drill.rules
    context = {
        **tabs_of(drill),
        "deck": deck,
        "actions": actions_ever_allowed(rules),
        **other_rules(request, drill),
    }
    if deck is None:
        return not_ready(request, "practice/drills.html", context)
    if deck.weights:
        start = {
            "map": map_in_words(deck.sections),
            "again_after": CARDS_BETWEEN,
            "most_sent": MOST_SENT,
        }
        context["start"] = msgspec.to_builtins(start | drill.news(deck, [], deck.first))
        context["legend"] = legend_of(deck.sections)
    elif drill.name == "surrender":
        late = msgspec.structs.replace(rules, surrender=Surrender.LATE)
        context["with_surrender"] = drill.query(rules=late)
    return render(request, "practice/drills.html", context)


def other_rules(request: HttpRequest, drill: Drill) -> dict[str, object]:
    """What practice/other_rules.html needs."""
    known = [
        (name, drill.query(rules=rules), rules == drill.rules)
        for name, rules in well_known_rules(request.user.pk)
    ]
    return {"drill": drill, "menus": rule_menus(drill.rules), "known_rules": known}


def tabs_of(drill: Drill) -> dict[str, object]:
    """What practice/drill_page.html needs."""
    topics = [
        (topic.title, drill.query(name), name == drill.name) for name, topic in TOPICS.items()
    ]
    return {"drill": drill, "topics": topics, "count_down_query": drill.query("all")}


@never_cache
@require_POST
def cards(request: HttpRequest) -> HttpResponse:
    """Safe to send twice. A stranger gets cards, and nothing is kept."""
    try:
        drill, report = Drill(request), msgspec.json.decode(request.body, type=Answers)
    except (InvalidRule, InvalidRamp, msgspec.DecodeError, UnicodeDecodeError) as error:
        return plain(str(error), HTTPStatus.BAD_REQUEST)
    deck, now = drill.deck(), now_ms()
    if deck is None:
        return plain(say(NOT_READY), HTTPStatus.SERVICE_UNAVAILABLE)
    if not deck.weights or any(answer.fact not in deck.weights for answer in report.answers):
        return plain("That is not one of this drill’s cards.", HTTPStatus.BAD_REQUEST)
    # One from the future would make every later answer look like a copy.
    answers = [answer for answer in report.answers if answer.serial < now + 10 * MINUTE]
    if answers and request.user.pk:
        save_answers(request.user.pk, answers, now)
    return HttpResponse(msgspec.json.encode(drill.news(deck, report.held)), "application/json")
