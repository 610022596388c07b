"""A finished shoe's chart, for a dialog at the table."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from tables.engine.blackjack.counting.bets import judge_bet
from tables.engine.blackjack.counting.systems import HI_LO
from tables.engine.blackjack.counting.words import count_name
from tables.engine.table.view import View
from tables.live.models.table import Table
from tables.odds.cache import analyses_of
from tables.odds.cache.visitors import indices_for
from tables.odds.counts import plans_in, system_at
from tables.practice.counting.models import CountCheck
from tables.practice.counting.review import Point, final_count, plan_summary, summary, wagers
from tables.practice.counting.review_chart import chart_of
from tables.practice.counting.table_views import last_shoe, with_table_and_view

AGAIN_SECONDS = 1.5


@require_safe
@with_table_and_view
def review(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    """Of the last shoe that was dealt from and has ended. It fills in as the edges are found."""
    records, player = last_shoe(table, view), request.user.pk or 0
    made = list(wagers(records, player))
    if not made:
        return JsonResponse({"html": render_to_string("practice/review.html"), "again": 0})

    first, last = records[0].result.round, records[-1].result.round
    system = system_at(table.pk, last) or system_at(table.pk) or HI_LO
    jobs = [(wager.record.rules, wager.unseen) for wager in made]
    edges = analyses_of(request).shoes.for_review(table.pk, jobs)
    indices = {rules: indices_for(request, rules, system) for rules in {job[0] for job in jobs}}
    plans = plans_in(table.pk, [wager.record.result.round for wager in made])
    points = []
    for (record, amount, unseen), edge, plan in zip(made, edges, plans, strict=True):
        count, known = system.count_of(unseen), indices[record.rules]
        estimate = -known.estimate_pct(count.true) if known else None
        exact = None if edge.house_edge_pct is None else -edge.house_edge_pct
        judged = None
        if known and plan and plan.system is system:
            judged = judge_bet(plan.ramp, known, record, player, unseen)
        points.append(Point(record.result.round, amount, count.playing, estimate, exact, judged))

    awaited = sum(1 for edge in edges if edge.seconds)
    done = not awaited and all(indices.values())
    context = {
        "shoe": records[0].shoe,
        "final": final_count(system, records),
        "system": system,
        "count_name": count_name(system),
        "points": points,
        "chart": chart_of(points),
        "summary": summary(points) if done else None,
        "plan": plan_summary(points),
        "done": done,
        "too_few": sum(1 for point in points if point.exact is None) - awaited,
        "checks": _checks(table, first, last),
    }
    html = render_to_string("practice/review.html", context)
    return JsonResponse({"html": html, "again": 0 if done else AGAIN_SECONDS})


def _checks(table: Table, first: int, last: int) -> dict[str, int]:
    return CountCheck.objects.filter(table=table, round_number__range=(first, last)).aggregate(
        asked=Count("pk"),
        running=Count("pk", filter=Q(running_right=True)),
        asked_true=Count("true_right"),
        true=Count("pk", filter=Q(true_right=True)),
    )
