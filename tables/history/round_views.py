"""A finished round: its replay on the felt, and its round file."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from tables.access.rules import rounds_open_to
from tables.access.visitor import visitor_of
from tables.accounts.emblems import emblems_of
from tables.accounts.names import isolate, tell_apart
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.round_file import to_round_file
from tables.history.downloads import json_download
from tables.history.mistakes import Marks, marks_of
from tables.history.models import Round
from tables.history.player_story import PlayerStory
from tables.history.replay import felt_replay
from tables.history.seat_story import Choice, SeatStory
from tables.language.words import say
from tables.odds.cache import analyses_of


@require_safe
def round_(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    round_ = _find(slug, number)
    record = _with_distinct_names(round_.record)
    numbers = rounds_open_to(visitor_of(request), round_.table).values_list("number", flat=True)
    shoe = round_.table.shoes.filter(number=record.shoe)
    people = [seat.player for seat in record.result.seats if not seat.bot]
    marks = marks_of([round_], people, analyses_of(request)).get(round_.pk)
    lessons = {
        place: say(lesson)
        for place, mark in (marks or {}).items()
        if (lesson := Choice.of(record.decisions[place], mark).lesson)
    }
    replay = {**felt_replay(record)._asdict(), "player": request.user.pk, "lessons": lessons}
    replay["emblems"] = emblems_of([seat.player for seat in record.result.seats])
    context = {
        "table": round_.table,
        "table_title": isolate(say(round_.table.title)),
        "round": round_,
        "parts": _by_player(record, marks),
        "backers": record.behind,
        "replay": msgspec.to_builtins(replay, enc_hook=say),
        "shoe_retired": shoe.filter(retired_at__isnull=False).exists(),
        "earlier": numbers.filter(number__lt=number).order_by("-number").first(),
        "later": numbers.filter(number__gt=number).order_by("number").first(),
    }
    return render(request, "history/round.html", context)


@require_safe
def round_file(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    round_ = _find(slug, number)
    named = {"name": f"{round_.table.name}, round {number}", **to_round_file(round_.record)}
    return json_download(named, round_.table, f"round-{number}")


def _by_player(record: RoundRecord, marks: Marks | None) -> list[PlayerStory]:
    parts: dict[int, PlayerStory] = {}
    for seat in record.result.seats:
        part = parts.setdefault(seat.player, PlayerStory([]))
        part.spots.append(SeatStory.of(record, seat.seat, marks))
    return list(parts.values())


def _with_distinct_names(record: RoundRecord) -> RoundRecord:
    labels = tell_apart(record.names)
    behind = tuple(replace(each, name=labels[each.player]) for each in record.behind)
    seats = tuple(replace(seat, name=labels[seat.player]) for seat in record.result.seats)
    return replace(record, result=replace(record.result, seats=seats), behind=behind)


def _find(slug: str, number: int) -> Round:
    return get_object_or_404(Round.objects.select_related("table"), table__slug=slug, number=number)
