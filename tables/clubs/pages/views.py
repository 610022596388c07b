"""A club's page, its seasons and nights, and its files."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts import links
from tables.clubs import dates
from tables.clubs.models import Club, Membership, Season
from tables.clubs.pages import summary
from tables.clubs.pages.feed import revision_of
from tables.clubs.pages.requests import club_at, membership
from tables.engine.season import POINT, half_points
from tables.history.spreadsheet import heading, rows_as_csv

NIGHTS_ON_A_PAGE = 30
COLUMNS = ["place", "name", "points", "nights", "wins"]


@never_cache
@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    """An open page fetches itself again whenever the club's revision changes."""
    club = club_at(slug)
    if slug != club.slug:
        return redirect(club)
    me, link = membership(request, club), _link(request, club)
    context = {
        "club": club,
        "me": me,
        "revision": revision_of(club),
        "night": club.night,
        "date": dates.next_date(club),
        "member_count": club.present_members.count(),
        "invite_url": link,
        "invite_is_local": links.is_loopback(link),
    }
    return render(request, "clubs/page.html", context | (summary.summary(club, me) if me else {}))


@never_cache
@require_safe
def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    club = club_at(slug)
    shown = get_object_or_404(club.seasons, number=number)
    pages = Paginator(summary.played(shown.nights.all()), NIGHTS_ON_A_PAGE)
    page_obj = pages.get_page(request.GET.get("page"))
    nights, rows = summary.past_nights(page_obj), summary.whole_table(shown)
    summary.label(*(row.member for row in rows), *(one for each in nights for one in each.winners))
    context = {
        "club": club,
        "me": membership(request, club),
        "season": shown,
        "rows": rows,
        "reigning": [row for row in rows if row.place == 1 and shown.ended_at],
        "nights": nights,
        "page_obj": page_obj,
    }
    return render(request, "clubs/season.html", context)


@never_cache
@require_safe
def result(request: HttpRequest, slug: str, night: int) -> HttpResponse:
    club = club_at(slug)
    shown = get_object_or_404(summary.played(club.nights.select_related("season")), pk=night)
    results = list(shown.results.select_related("member__player").order_by("place", "member_id"))
    summary.label(*(each.member for each in results))
    earned = half_points({each.pk: each.place for each in results})
    context = {
        "club": club,
        "me": membership(request, club),
        "night": shown,
        "has_points": bool(earned),
        "rows": [(each, earned.get(each.pk, 0) / POINT) for each in results],
    }
    return render(request, "clubs/result.html", context)


@never_cache
@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    listed = club.members.exclude(status=Membership.LEFT).select_related("player")
    everyone = sorted(listed, key=lambda each: (not each.is_organiser, each.player.name.casefold()))
    summary.label(*everyone)
    context = {
        "club": club,
        "me": membership(request, club),
        "date": dates.next_date(club),
        "members": [each for each in everyone if each.is_present],
        "visitors": [each for each in everyone if each.status == Membership.VISITOR],
        "removed": [each for each in everyone if each.status == Membership.REMOVED],
    }
    return render(request, "clubs/members.html", context)


@never_cache
@require_safe
def standings_file(request: HttpRequest, slug: str) -> HttpResponse:
    asked = _season_asked_for(request, club_at(slug))
    return JsonResponse({"season": asked.number, "standings": _standings(asked)})


@never_cache
@require_safe
def spreadsheet(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    asked = _season_asked_for(request, club)
    lines = rows_as_csv([row[name] for name in COLUMNS] for row in _standings(asked))
    return _download(club, f"-season-{asked.number}.csv", heading(COLUMNS) + lines, "text/csv")


@never_cache
@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    # Here, because its library would add a quarter of a second to every start of the room.
    from tables.clubs.pages.calendar_file import calendar_file

    club = club_at(slug)
    if (date := dates.next_local_date(club)) is None:
        raise Http404("This club has no next date.")
    return _download(club, ".ics", calendar_file(club, date, _link(request, club)), "text/calendar")


@never_cache
@require_safe
def qr_code(request: HttpRequest, slug: str) -> HttpResponse:
    return links.qr_response(request, _link(request, club_at(slug)))


def _link(request: HttpRequest, club: Club) -> str:
    """It needs no invitation in it, and so outlasts a change of passcode."""
    return links.public_url(request, club.get_absolute_url())


def _season_asked_for(request: HttpRequest, club: Club) -> Season:
    if "season" not in request.GET:
        return club.season
    try:
        return club.seasons.get(number=int(request.GET["season"]))
    except (ValueError, Season.DoesNotExist):
        raise Http404("This club has no such season.") from None


def _standings(season: Season) -> list[dict[str, Any]]:
    return [
        {
            "player": row.member.player_id,
            "name": row.member.player.name,
            "place": row.place,
            "points": row.points,
            "nights": row.nights,
            "wins": row.wins,
        }
        for row in summary.whole_table(season)
    ]


def _download(club: Club, ending: str, content: str | bytes, kind: str) -> HttpResponse:
    # Named for its name: the slug is its key, and files get passed on.
    name = f"{slugify(club.name, allow_unicode=True) or 'club'}{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)
