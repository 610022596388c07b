"""A player's own rounds, a page at a time or as a spreadsheet."""

from collections.abc import Iterator
from datetime import timedelta

from django import forms
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.history import spreadsheet
from tables.history.selection import Selection
from tables.live.models.members import ids_of
from tables.odds.cache import analyses_of
from tables.room.models.settings import RoomSettings
from tables.stats.models import Habit

LONGEST_RELOADING = timedelta(minutes=1)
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
    selection = _selection(request)
    page = PageForm(request.GET)
    if not page.is_valid():
        raise Http404("There is no such page of history.")
    before, after = page.cleaned_data["before"], page.cleaned_data["after"]
    behind = selection.behind_since()  # first, or a round graded meanwhile would be missed
    # One round more than a page tells whether another page follows.
    if after is None:
        found = selection.older(before, ROUNDS_PER_PAGE + 1)
        newer, older = bool(before), len(found) > ROUNDS_PER_PAGE
    else:
        found = selection.newer(after, ROUNDS_PER_PAGE + 1)
        newer, older = len(found) > ROUNDS_PER_PAGE, bool(after)
    shown = found[:ROUNDS_PER_PAGE]
    context = {
        "selection": selection,
        "behind": behind,
        "rows": selection.rows(shown),
        "newer": max(shown) if shown and newer else None,
        "older": min(shown) if shown and older else None,
    }
    response = render(request, "history/history.html", context)
    if behind and not shown and timezone.now() - behind < LONGEST_RELOADING:
        response["Refresh"] = "2"
    return response


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    selection = _selection(request)
    site = request.build_absolute_uri("/").rstrip("/")
    zone = RoomSettings.current().zone

    # A query for each chunk, since the database connection is given back between them.
    def chunks() -> Iterator[str]:
        yield spreadsheet.heading(spreadsheet.COLUMNS)
        before = None
        while round_ids := selection.older(before, ROUNDS_PER_CHUNK):
            yield spreadsheet.lines(selection.rows(round_ids), site, zone)
            before = round_ids[-1]

    headers = {
        "Content-Disposition": 'attachment; filename="soft17-history.csv"',
        # Gzip would take many chunks in one go, and a table plays between chunks.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks(), "text/csv; charset=utf-8", headers=headers)


def _selection(request: HttpRequest) -> Selection:
    slug = request.GET.get("habit", "")
    habit = Habit.from_slug(slug)
    if slug and habit is None:
        raise Http404("There is no such habit.")
    mistakes_only = request.GET.get("mistakes", "").lower() not in ("", "0", "false", "no", "off")
    return Selection(ids_of(request.user.pk or 0), analyses_of(request), mistakes_only, habit)
