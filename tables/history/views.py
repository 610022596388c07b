"""A player's own rounds, a page at a time or as a spreadsheet."""

from collections.abc import Iterator

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import BigIntegerField, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.history import spreadsheet
from tables.history.seat_story import SeatStory
from tables.models import RoundSeat

ROUNDS_PER_PAGE = 20
ROUNDS_PER_CHUNK = 50


class PageForm(forms.Form):
    """The id of the round that a page comes before or after."""

    before = forms.IntegerField(required=False, min_value=0, max_value=BigIntegerField.MAX_BIGINT)
    after = forms.IntegerField(required=False, min_value=0, max_value=BigIntegerField.MAX_BIGINT)


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    """Pages start from a round, not an offset, so the oldest is as quick as the newest."""
    mine = RoundSeat.objects.filter(player=request.user.pk or 0)
    page = PageForm(request.GET)
    if not page.is_valid():
        raise Http404("There is no such page of history.")
    before, after = page.cleaned_data["before"], page.cleaned_data["after"]
    # One round more than a page tells whether another page follows.
    if after is None:
        seats = _older(mine, before, ROUNDS_PER_PAGE + 1)
        newer, older = bool(before), len(seats) > ROUNDS_PER_PAGE
        seats = seats[:ROUNDS_PER_PAGE]
    else:
        seats = _load(mine.filter(round__gt=after).order_by("round_id"), ROUNDS_PER_PAGE + 1)
        newer, older = len(seats) > ROUNDS_PER_PAGE, bool(after)
        seats = seats[:ROUNDS_PER_PAGE][::-1]
    context = {
        "rows": [(seat.round, SeatStory.of(seat.round.record, seat.number)) for seat in seats],
        "newer": seats[0].round_id if seats and newer else None,
        "older": seats[-1].round_id if seats and older else None,
    }
    return render(request, "history/history.html", context)


@require_safe
@never_cache
@login_required
def export(request: HttpRequest) -> StreamingHttpResponse:
    mine = RoundSeat.objects.filter(player=request.user.pk or 0)
    site = request.build_absolute_uri("/").rstrip("/")

    # A query for each chunk, since the database connection is given back between them.
    def chunks() -> Iterator[str]:
        yield spreadsheet.HEADING
        before = None
        while seats := _older(mine, before, ROUNDS_PER_CHUNK):
            yield spreadsheet.lines(seats, site)
            before = seats[-1].round_id

    headers = {
        "Content-Disposition": 'attachment; filename="soft17-history.csv"',
        # Gzip would take many chunks in one go, and a table plays between chunks.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks(), "text/csv; charset=utf-8", headers=headers)


def _older(seats: QuerySet[RoundSeat], before: int | None, count: int) -> list[RoundSeat]:
    if before is not None:
        seats = seats.filter(round__lt=before)
    return _load(seats.order_by("-round_id"), count)


def _load(seats: QuerySet[RoundSeat], count: int) -> list[RoundSeat]:
    # Prefetched, because with a join PostgreSQL would scan every round that is newer than these.
    return list(seats.prefetch_related("round__table")[:count])
