"""A table's odds for its players: the strategy chart, the edges and the coach."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from tables.accounts.names import isolate
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.shown import unseen_now
from tables.engine.blackjack.counting.words import rule
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import ODDS_RULES, Analysis
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.blackjack.odds.judgement import Judgement, Verdict, judge
from tables.engine.blackjack.odds.printed_chart import printed_chart
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import Rules, label_of
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet, offered
from tables.engine.cards import Card
from tables.engine.refusal import ErrorCode
from tables.live.models.table import Table
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority
from tables.odds.cache.visitors import TOO_OFTEN, indices_for, may_ask
from tables.odds.counts import on_table, shown_before, system_at
from tables.odds.worker import AnalysisFailed

NOT_READY = "The odds for these rules are not ready yet."
PREVIEWED_RULES = (*ODDS_RULES, "penetration")


@never_cache
@require_safe
def strategy(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    rules = table.rules
    context = {"table": table, "title": isolate(table.name), "rules": rules}
    analysis = _analysis(request, table, rules)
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
        "cut_card": cut_card_effect(rules),
        "chart": printed_chart(analysis.chart, rules),
        "side_bets": [_pay_table(bet, analysis) for bet in offered(rules)],
    }


def _pay_table(bet: SideBet, analysis: Analysis) -> dict[str, object]:
    game = SIDE_GAMES[bet]
    pays = {hand.replace("_", " ").capitalize(): odds for hand, odds in game.pays.items()}
    return {"title": game.title, "pays": pays, "edge": analysis.side_bet_edges_pct[bet]}


@never_cache
@require_safe
def edges(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    rules = table.rules
    analysis = _analysis(request, table, rules)
    if analysis is None:
        return _refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    return JsonResponse(
        {
            "house_edge_pct": analysis.house_edge_pct,
            "side_bet_edges_pct": {bet: analysis.side_bet_edges_pct[bet] for bet in offered(rules)},
        }
    )


@never_cache
@require_safe
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    """For a host's form: the edge of the saved rules as changed by the query."""
    table = get_object_or_404(Table, slug=slug)
    changes = {name: request.GET[name] for name in PREVIEWED_RULES if name in request.GET}
    analyses = analyses_of(request)
    try:
        rules = Rules.parse(asdict(table.rules) | changes)
        if not may_ask(request, rules):
            return _figures({"problem": TOO_OFTEN}, HTTPStatus.TOO_MANY_REQUESTS)
        analysis = analyses.for_page(rules, Priority.GUEST_PAGE)
    except InvalidRule as error:
        return _figures({"problem": error.worded(label_of)})
    except AnalysisFailed:
        return _figures({"problem": "The odds for these rules could not be worked out."})
    if analysis is None:
        return _refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    edge, saved = analysis.house_edge_pct, analyses.edge_if_ready(table.rules)
    return _figures({"edge": edge, "saved": None if saved == edge else saved})


def _figures(context: dict[str, object], status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    html = render_to_string("odds/preview_figures.html", context)
    return JsonResponse({"html": html}, status=status)


@never_cache
@require_safe
def coach(request: HttpRequest, slug: str) -> HttpResponse:
    """Advice on the decision that the asker faces now. It sees the public view, and no more."""
    table = get_object_or_404(Table.objects.select_related("live"), slug=slug)
    if not table.coach:
        return _refuse(
            HTTPStatus.FORBIDDEN, ErrorCode.NOT_ALLOWED, "The coach is off at this table."
        )
    view = table.live.view()
    seat = view and next((seat for seat in view.seats if seat.player == request.user.pk), None)
    if not (view and seat):
        return _refuse(
            HTTPStatus.FORBIDDEN, ErrorCode.NOT_SEATED, "The coach is for seated players."
        )
    if not (seat.actions and view.dealer and (upcard := view.dealer.cards[0])):
        return _refuse(
            HTTPStatus.CONFLICT, ErrorCode.NOT_YOUR_TURN, "You have no decision to make."
        )

    analysis = _analysis(request, table, view.rules, Priority.PRIVATE_PLAY)
    if analysis is None:
        return _refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    hand = seat.hands[view.turn.hand if view.turn else 0]
    cards = [card for card in hand.cards if card]
    decision = cards, upcard, seat.actions, len(seat.hands)
    system = system_at(table.pk, view.round) if table.mode.teaches else None
    indices = indices_for(request, view.rules, system) if system else None
    if system and not indices:
        return _refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    try:
        if indices:
            earlier = shown_before(table.pk, view.shoe.number, view.round)
            unseen = unseen_now(view.rules.decks, earlier, on_table(view))
            count = indices.system.count_of(unseen)
            judgement, index = judge_by_count(analysis, indices, count, *decision)
        else:
            judgement, index = judge(analysis, *decision), None
    except NoAdvice as error:
        return _refuse(HTTPStatus.CONFLICT, ErrorCode.BAD_INPUT, str(error))
    return JsonResponse(
        {
            "decision": view.decision,
            **_names(judgement, cards, upcard, view.rules),
            **_worth(judgement, hand.stake),
            **({"counting": system.key, "index": index and rule(index)} if system else {}),
        }
    )


def _names(judgement: Judgement, cards: list[Card], upcard: Card, rules: Rules) -> dict[str, str]:
    against = points_name(POINTS[upcard])
    held = ",".join(points_name(POINTS[card]) for card in cards)
    count = f"{len(cards)}-card " if rules.charlie and len(cards) > 2 else ""
    return {"hand": f"{count}{judgement.row} v {against}", "cards": f"{held} v {against}"}


def _worth(judgement: Judgement, stake: int) -> dict[str, object]:
    best, chart = judgement.advice.best, judgement.chart
    values = {action: round(value * stake) for action, value in judgement.advice.values.items()}
    verdicts = {action: judgement.cost(action).verdict for action in values}
    # From the rounded values, so that a cost is the difference between two figures on the buttons.
    costs = {
        action: values[chart if verdict is Verdict.MISTAKE else best] - values[action]
        for action, verdict in verdicts.items()
    }
    return {"best": best, "chart": chart, "values": values, "verdicts": verdicts, "costs": costs}


def _analysis(
    request: HttpRequest, table: Table, rules: Rules, if_private: Priority = Priority.GUEST_PAGE
) -> Analysis | None:
    try:
        if table.mode.listed:
            return analyses_of(request).for_page(rules)
        return analyses_of(request).for_page(rules, if_private) if may_ask(request, rules) else None
    except AnalysisFailed:
        return None  # the cause is in the log, and it will be tried again


def _refuse(status: HTTPStatus, code: str, message: str) -> HttpResponse:
    return JsonResponse({"error": {"code": code, "message": message}}, status=status)
