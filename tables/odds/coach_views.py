"""The coach. Its answers depend on no card that the player has not been shown."""

from collections.abc import Sequence
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.counting.bets import judge_bet
from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.shown import unseen_now
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.blackjack.odds.judgement import Judgement, judge
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.blackjack.odds.words import holding, long_holding, versus
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.refusal import ErrorCode
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.engine.table.unfinished import record_so_far
from tables.engine.table.view import View
from tables.engine.text import msg
from tables.language.words import say
from tables.live.models.table import Table
from tables.odds.cache.turns import Priority
from tables.odds.cache.visitors import indices_for
from tables.odds.coach_words import Situation, bet_remark, brief_bet_remark, recommendation, remark
from tables.odds.counts import judgements_at, on_table, plans_in, shown_before, system_at
from tables.odds.models import CoachedDecision
from tables.odds.views import NOT_READY, analysis_for, refuse


@never_cache
@require_safe
def coach(request: HttpRequest, slug: str) -> HttpResponse:
    """Advice on the asker's open decision, or with `?made` on those they made in the last round.

    Insurance is asked of several spots at once. `?seat` picks one, and the default is the first.
    """
    table = get_object_or_404(Table.objects.select_related("live"), slug=slug)
    if not table.coach:
        return refuse(
            HTTPStatus.FORBIDDEN, ErrorCode.NOT_ALLOWED, msg("The coach is off at this table.")
        )
    view = table.live.view()
    spots = [seat for seat in view.seats if seat.player == request.user.pk] if view else []
    if not (view and spots):
        return refuse(
            HTTPStatus.FORBIDDEN, ErrorCode.NOT_SEATED, msg("The coach is for seated players.")
        )
    if "made" in request.GET:
        return _look_back(request, table, view)
    named = request.GET.get("seat")
    seat = next((each for each in spots if each.actions and named in (None, str(each.seat))), None)
    if not (seat and view.dealer and (upcard := view.dealer.cards[0])):
        return refuse(
            HTTPStatus.CONFLICT, ErrorCode.NOT_YOUR_TURN, msg("You have no decision to make.")
        )

    if (odds := _coach_odds(request, table, view.rules, view.round)) is None:
        return refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    analysis, indices = odds
    hand = seat.hands[view.turn.hand if view.turn else 0]
    cards = [card for card in hand.cards if card]
    decision = cards, upcard, seat.actions, len(seat.hands)
    try:
        if indices:
            earlier = shown_before(table.pk, view.shoe.number, view.round)
            unseen = unseen_now(view.rules.decks, earlier, on_table(view))
            judgement = judge_by_count(
                analysis, indices, indices.system.count_of(unseen), *decision
            )
        else:
            judgement = judge(analysis, *decision)
    except NoAdvice as error:  # only a program is told: the page shows no advice
        return refuse(HTTPStatus.CONFLICT, ErrorCode.BAD_INPUT, str(error))
    if table.mode.listed:
        _note_coached(table, STATES.decode(table.live.state), seat.seat)
    advice = _advice(judgement, cards, upcard, hand.stake, view.rules, indices)
    return JsonResponse({"decision": view.decision, "seat": seat.seat, **advice})


def _note_coached(table: Table, state: State, seat: int) -> None:
    assert state.round is not None
    earlier = sum(1 for decision in state.round.decisions if decision.seat == seat)
    coached = CoachedDecision(
        table=table, round_number=state.round_number, seat=seat, earlier=earlier
    )
    CoachedDecision.objects.bulk_create([coached], ignore_conflicts=True)


def _look_back(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    """At the round in play, or else the last one. It tells nothing of a decision that is open."""
    record = record_so_far(STATES.decode(table.live.state))
    if record is None:
        if (last := table.rounds.filter(number=view.round - 1).first()) is None:
            return JsonResponse({"round": None, "made": []})
        record = last.record
    if (odds := _coach_odds(request, table, record.rules, record.result.round)) is None:
        return refuse(HTTPStatus.SERVICE_UNAVAILABLE, ErrorCode.UNAVAILABLE, NOT_READY)
    analysis, indices = odds
    bets = {seat.seat: seat.bet for seat in record.result.seats if seat.player == request.user.pk}
    made = []
    for place, judgement in judgements_at(table.pk, record, analysis, indices).items():
        decision, upcard = record.decisions[place], record.result.dealer[0]
        if decision.seat in bets and decision.by is DecidedBy.PLAYER:
            bet = bets[decision.seat]
            advice = _advice(
                judgement, decision.cards, upcard, bet, record.rules, indices, decision.action
            )
            made.append({"seat": decision.seat, "chosen": decision.action, **advice})
    answer = {"round": record.result.round, "made": made}
    if indices and bets and (bet_advice := _on_the_bet(request, table, record, indices)):
        answer["bet"] = bet_advice
    return JsonResponse(answer)


def _on_the_bet(
    request: HttpRequest, table: Table, record: RoundRecord, indices: Indices
) -> dict[str, object] | None:
    """None unless the round was played under a ramp."""
    (plan,) = plans_in(table.pk, [record.result.round])
    if plan is None:
        return None
    earlier = shown_before(table.pk, record.shoe, record.result.round)
    unseen = unseen_after(record.rules.decks, earlier)
    judged = judge_bet(plan.ramp, indices, record, request.user.pk or 0, unseen)
    text = " ".join(map(say, bet_remark(judged, indices.system)))
    brief = "" if judged.followed else say(brief_bet_remark(judged))
    return {"text": text, "brief": brief, "planned": judged.planned, "cost": judged.cost}


def _coach_odds(
    request: HttpRequest, table: Table, rules: Rules, round_number: int
) -> tuple[Analysis, Indices | None] | None:
    """The indices come too if the round is counted. None until everything is ready."""
    analysis = analysis_for(request, table, rules, Priority.PRIVATE_PLAY)
    if analysis is None:
        return None
    system = system_at(table.pk, round_number) if table.mode.teaches else None
    indices = indices_for(request, rules, system) if system else None
    return None if system and not indices else (analysis, indices)


def _advice(
    judgement: Judgement,
    cards: Sequence[Card],
    upcard: Card,
    stake: int,
    rules: Rules,
    indices: Indices | None,
    chosen: Action | None = None,
) -> dict[str, object]:
    against, row = POINTS[upcard], judgement.row
    held = ",".join(points_name(POINTS[card]) for card in cards)
    hand = long_holding(row, len(cards)) if rules.charlie and len(cards) > 2 else holding(row)
    situation = Situation(
        judgement, stake, versus(hand, against), versus(held, against), bool(indices)
    )
    sentences = remark(situation, chosen) if chosen else recommendation(situation)
    legal, departure = judgement.advice.values, judgement.departure
    advice: dict[str, object] = {
        "text": " ".join(map(say, sentences)),
        "hand": say(situation.hand),
        "cards": say(situation.cards),
        "best": judgement.advice.best,
        "chart": judgement.chart,
        "values": {action: judgement.value_at(stake, action) for action in legal},
        "verdicts": {action: judgement.cost(action).verdict for action in legal},
        "costs": {action: judgement.cost_at(stake, action) for action in legal},
    }
    if indices:
        advice |= {"counting": indices.system_key, "index": departure and say(departure.words)}
    return advice
