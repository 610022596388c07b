"""A table's shoes: the list, the page that checks one, and its record as a file."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Max, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from tables.access.rules import is_shut_out, rounds_open_to
from tables.access.visitor import visitor_of
from tables.accounts.names import isolate, tell_apart
from tables.engine.table.shoe_record import ShoeRecord, first_illegal_round
from tables.engine.table.state import RetireReason
from tables.engine.text import ENGLISH, Text, msg
from tables.history.downloads import json_download
from tables.history.models import Shoe
from tables.language.words import current_language, say
from tables.live.models.table import Table

SHOES_PER_PAGE = 20
WHY_RETIRED = {
    RetireReason.CUT_CARD: msg("The cut card came out."),
    RetireReason.RULES_CHANGED: msg("The table's rules changed."),
    RetireReason.TABLE_EMPTIED: msg("Everyone left the table."),
    RetireReason.TABLE_CLOSED: msg("The table closed."),
    RetireReason.ROUND_VOID: msg("A round was void."),
    RetireReason.RESTORED: msg("The room was restored from a backup."),
    RetireReason.RESTARTED: msg("The room was restarted."),
}


class ShownShoe(NamedTuple):
    """What a page may say of a shoe. Templates never get the row, which holds its secrets."""

    number: int
    decks: int
    commitment: str
    player_seeds: list[str] | None
    server_seed: str | None
    why_retired: Text | None
    committed_at: datetime
    retired_at: datetime | None

    @classmethod
    def of(cls, shoe: Shoe) -> "ShownShoe":
        retired = shoe.retired_at is not None
        return cls(
            number=shoe.number,
            decks=shoe.decks,
            commitment=shoe.commitment,
            player_seeds=shoe.player_seeds,
            server_seed=shoe.server_seed if retired else None,
            why_retired=WHY_RETIRED[RetireReason(shoe.retired_reason)] if retired else None,
            committed_at=shoe.committed_at,
            retired_at=shoe.retired_at,
        )


@require_safe
@never_cache
def shoes(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    visitor = visitor_of(request)
    shown = rounds_open_to(visitor, table)
    listed: Sequence[int]
    if only_theirs := is_shut_out(visitor, table):
        listed = sorted(set(shown.values_list("shoe_number", flat=True)), reverse=True)
    else:  # numbers, not rows, so that a deleted shoe shows as a gap
        listed = range(table.shoes.aggregate(latest=Max("number"))["latest"] or 0, 0, -1)
    page = Paginator(listed, SHOES_PER_PAGE).get_page(request.GET.get("page"))
    numbers = list(page)
    found = {shoe.number: ShownShoe.of(shoe) for shoe in table.shoes.filter(number__in=numbers)}
    rounds = shown.filter(shoe_number__in=numbers).values("shoe_number")
    spans = {
        span["shoe_number"]: span
        for span in rounds.annotate(first=Min("number"), last=Max("number"))
    }
    rows = [(number, found.get(number), spans.get(number)) for number in numbers]
    context = {**_about(table), "page_obj": page, "rows": rows, "only_theirs": only_theirs}
    return render(request, "fairness/shoes.html", context)


@require_safe
@never_cache
def shoe(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    shoe = _find(slug, number)
    context = {**_about(shoe.table), "shoe": ShownShoe.of(shoe)}
    if record := _record_for(request, shoe):
        seats = [seat for round_ in record.rounds_dealt or () for seat in round_.seats]
        context |= {
            "record": _as_file(shoe, record),
            "names": tell_apart((seat.player, seat.name) for seat in seats),
            # The browser holds no rules to find it with.
            "illegal": _illegal_round_in(record),
        }
        return render(request, "fairness/check.html", context)
    rounds = sorted(_open_rounds(request, shoe))
    return render(request, "fairness/live_shoe.html", {**context, "rounds": rounds})


@require_safe
@never_cache
def shoe_file(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    shoe = _find(slug, number)
    record = _record_for(request, shoe)
    if record is None:
        raise Http404("A shoe has no record until it is retired.")
    return json_download(_as_file(shoe, record), shoe.table, f"shoe-{number}")


def _find(slug: str, number: int) -> Shoe:
    return get_object_or_404(Shoe.objects.select_related("table"), table__slug=slug, number=number)


def _open_rounds(request: HttpRequest, shoe: Shoe) -> set[int]:
    rounds = rounds_open_to(visitor_of(request), shoe.table).filter(shoe_number=shoe.number)
    return set(rounds.values_list("number", flat=True))


def _record_for(request: HttpRequest, shoe: Shoe) -> ShoeRecord | None:
    """A round that the visitor may not open keeps only its cards, which the check has to count."""
    record = shoe.reveal()
    if record is None:
        return None
    may_open = _open_rounds(request, shoe)
    rounds = tuple(
        round_ if round_.round in may_open else round_.cards_only()
        for round_ in record.rounds_dealt or ()
    )
    return replace(record, rounds_dealt=rounds)


def _about(table: Table) -> dict[str, Any]:
    return {"table": table, "table_title": isolate(say(table.title))}


def _as_file(shoe: Shoe, record: ShoeRecord) -> dict[str, Any]:
    about = {"table": shoe.table.name, "shoe": shoe.number, "retired": shoe.retired_reason}
    return {**about, **record.to_json()}


def _illegal_round_in(record: ShoeRecord) -> str:
    """The diagnosis exists only in English, so other readers are told where to get it."""
    if (illegal := first_illegal_round(record)) is None:
        return ""
    if current_language() is ENGLISH:
        return str(illegal)
    return say(
        # Translators: "soft17 verify" is a command, and stays as it is.
        msg(
            "Round %(number)s is not legal. To see why, download the record and run"
            " “soft17 verify”.",
            number=str(illegal.number),
        )
    )
