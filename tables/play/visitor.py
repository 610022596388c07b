"""Whether a visitor may see a table, and where their chips are."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.access.routes import why_refused
from tables.access.visitor import visitor_of
from tables.chips.bankroll import bankroll_of
from tables.clubs.models import tables_of_the_same_night
from tables.language.words import say
from tables.live.models.members import Notice
from tables.live.models.state import LiveState
from tables.live.models.table import Table


def about_visitor(request: HttpRequest, table: Table) -> dict[str, object]:
    player = request.user.pk
    refusal = why_refused(visitor_of(request), "table", {"slug": table.slug})
    bankroll = bankroll_of(player) if player else None
    other = bankroll.table if bankroll and bankroll.table != table and not bankroll.behind else None
    if table.mode.chips_apart:  # sitting here gives up no other seat
        other = None
    # Anyone who is let in gets their notices from the socket.
    notices = Notice.objects.filter(table=table, player=player) if refusal and player else ()
    return {
        "player": player,
        "shut_out": say(refusal.text) if refusal else None,
        "chips": bankroll.total if bankroll and bankroll.known else None,
        "stack": _stack_waiting(table, player) if table.mode.keeps_stacks else None,
        "seated_at": {"name": say(other.title), "url": other.get_absolute_url()} if other else None,
        "notices": [say(notice.text) for notice in notices],
    }


def _stack_waiting(table: Table, player: int | None) -> int:
    """What they would sit down with."""
    tables = tables_of_the_same_night(table.pk) if table.mode.shares_stacks else [table.pk]
    views = filter(None, map(LiveState.view, LiveState.objects.filter(pk__in=tables)))
    theirs = (each for view in views for each in view.players if each.player == player)
    return next((each.chips for each in theirs), table.options.refill)


@never_cache
@require_safe
def visitor(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(about_visitor(request, get_object_or_404(Table, slug=slug)))
