"""A finished round: its replay on the felt, and its round file."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from tables.engine.blackjack.events import RoundEnded, RoundStarted
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.view import view
from tables.engine.cards import DECK
from tables.engine.replay import replay_record
from tables.engine.round_file import to_round_file
from tables.models import Round
from tables.views.downloads import json_download
from tables.views.seat_story import SeatStory


@require_safe
def round_(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    round_ = _find(slug, number)
    record, numbers = round_.record, round_.table.rounds.values_list("number", flat=True)
    shoe = round_.table.shoes.filter(number=record.shoe)
    context = {
        "table": round_.table,
        "round": round_,
        "stories": [SeatStory.of(record, seat.seat) for seat in record.result.seats],
        "replay": {**_replay(record), "player": request.user.pk},
        "shoe_retired": shoe.filter(retired_at__isnull=False).exists(),
        "earlier": numbers.filter(number__lt=number).order_by("-number").first(),
        "later": numbers.filter(number__gt=number).order_by("number").first(),
    }
    return render(request, "fair/round.html", context)


@require_safe
def round_file(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    round_ = _find(slug, number)
    named = {"name": f"{round_.table.name}, round {number}", **to_round_file(round_.record)}
    return json_download(named, round_.table, f"round-{number}")


def _find(slug: str, number: int) -> Round:
    return get_object_or_404(Round.objects.select_related("table"), table__slug=slug, number=number)


def _replay(record: RoundRecord) -> dict[str, Any]:
    """The table with everyone seated, the bets, and the events from the deal to the payout."""
    steps = replay_record(record)
    seated = len(record.result.seats)
    start = view(steps[seated - 1].state)
    events = [event for step in steps[seated:] for event in step.events]
    kinds = [type(event) for event in events]
    deal, end = kinds.index(RoundStarted), kinds.index(RoundEnded)
    # The replay's own shoe holds only this round's cards.
    size = record.rules.decks * len(DECK)
    shoe = replace(
        start.shoe,
        number=record.shoe,
        commitment="",
        size=size,
        remaining=size - record.first_card,
        cut=round(size * record.rules.penetration),
    )
    replay = {"start": replace(start, shoe=shoe), "bets": events[:deal], "events": events[deal:end]}
    return dict(msgspec.to_builtins(replay))
