"""A table's odds for its players: the strategy chart and the edges."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.names import isolate
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.odds.printed_chart import printed_chart
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import Rules, label_of
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet, offered
from tables.engine.refusal import ErrorCode
from tables.engine.text import Text, msg
from tables.language.words import language_of_numbers, say
from tables.live.models.table import Table
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority
from tables.odds.cache.visitors import TOO_OFTEN, may_ask
from tables.odds.previews import as_changed, changes_in, side_edges, side_warning
from tables.odds.worker import AnalysisFailed

NOT_READY = msg("The odds for these rules are not ready yet.")
FAILED = msg("The odds for these rules could not be worked out.")


@never_cache
@require_safe
def strategy(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    rules = table.rules
    context = {"table": table, "title": isolate(say(table.title)), "rules": rules}
    analysis = analysis_for(request, table, rules)
    if analysis is None:
        page = render(request, "odds/strategy.html", context, status=HTTPStatus.ACCEPTED)
        page["Refresh"] = "5"
        return page
    # The template calls this only if it has no copy of the chart.
    context |= {"ready": True, "odds": lambda: _printed_odds(rules, analysis)}
    return render(request, "odds/strategy.html", context)


def _printed_odds(rules: Rules, analysis: Analysis) -> dict[str, object]:
    return {
        "edge": analysis.house_edge_pct,
        "per_hundred": abs(analysis.house_edge_pct),
        "cut_card": cut_card_effect(rules),
        "chart": printed_chart(analysis.chart, rules),
        "side_bets": [_pay_table(bet, rules, analysis) for bet in offered(rules)],
    }


def _pay_table(bet: SideBet, rules: Rules, analysis: Analysis) -> dict[str, object]:
    game = SIDE_GAMES[bet]
    pays = {say(game.hands[hand].name): won for hand, won in rules.side_pays.table(bet).items()}
    return {
        "title": say(game.title),
        "pays": pays,
        "edge": analysis.side_edge_pct(bet, rules.side_pays),
    }


@never_cache
@require_safe
def edges(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    rules = table.rules
    analysis = analysis_for(request, table, rules)
    if analysis is None:
        return refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    return JsonResponse(
        {
            "house_edge_pct": analysis.house_edge_pct,
            "side_bet_edges_pct": {
                bet: analysis.side_edge_pct(bet, rules.side_pays) for bet in offered(rules)
            },
        }
    )


@never_cache
@require_safe
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    """For a host's form: the edge of the saved rules as changed by the query."""
    table = get_object_or_404(Table, slug=slug)
    analyses = analyses_of(request)
    try:
        rules = as_changed(table.rules, changes_in(request.GET), language_of_numbers(request.GET))
        if not may_ask(request, rules):
            return _figures({"problem": TOO_OFTEN}, HTTPStatus.TOO_MANY_REQUESTS)
        analysis = analyses.for_page(rules, Priority.GUEST_PAGE)
    except InvalidRule as error:
        return _figures({"problem": say(error.worded(label_of))})
    except AnalysisFailed:
        return _figures({"problem": say(FAILED)})
    if analysis is None:
        return refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    edge, saved = analysis.house_edge_pct, analyses.edge_if_ready(table.rules)
    figures = {"edge": edge, "saved": None if saved == edge else saved}
    warning = side_warning(rules, analysis)
    return _figures({**figures, "side_warning": warning}, side_edges=side_edges(rules, analysis))


def _figures(
    context: dict[str, object], status: HTTPStatus = HTTPStatus.OK, **more: object
) -> HttpResponse:
    html = render_to_string("odds/preview_figures.html", context)
    return JsonResponse({"html": html, **more}, status=status)


def analysis_for(
    request: HttpRequest, table: Table, rules: Rules, if_private: Priority = Priority.GUEST_PAGE
) -> Analysis | None:
    try:
        if table.mode.listed:
            return analyses_of(request).for_page(rules)
        return analyses_of(request).for_page(rules, if_private) if may_ask(request, rules) else None
    except AnalysisFailed:
        return None  # the cause is in the log, and it will be tried again


def refuse(status: HTTPStatus, code: str, message: Text | str) -> HttpResponse:
    return JsonResponse({"error": {"code": code, "message": say(message)}}, status=status)
