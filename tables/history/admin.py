"""Finished rounds in Django admin, to read and search."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from tables.admin.lists import SEARCH_HELP, KindFilter, LobbyTableFilter, RecordAdmin
from tables.admin.names import labels_for
from tables.admin.search import containing, in_any_case, number_in
from tables.engine.blackjack.results import BehindResult, SeatResult
from tables.engine.text import chips
from tables.history.models import PlayedName, Round, RoundSeat
from tables.live.models.fact_field import tells_of_void

_ROUND_NUMBER = re.compile(r"\bround\s+#?([0-9]{1,15})\b", re.IGNORECASE)
_VOID = tells_of_void("record_json")
_BACKERS_LISTED = 3


class OutcomeFilter(KindFilter):
    title = parameter_name = "outcome"
    kinds = {"Played out": ~_VOID, "Void": _VOID}


@admin.register(Round)
class RoundAdmin(RecordAdmin[Round]):
    date_field = "ended_at"
    fields = ("replay", "where", "ended_at", "dealer", "players", "backers")
    list_display = ("replay", "where", "ended_at", "dealer", "players", "first_backers")
    list_select_related = ["table"]
    list_filter = [("table", LobbyTableFilter), OutcomeFilter, "ended_at"]
    search_help_text = SEARCH_HELP.format("a round’s number, ")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "seats__player" or super().lookup_allowed(lookup, value, request)

    def by_players(self, players: QuerySet[Any]) -> Q:
        return Q(pk__in=RoundSeat.objects.filter(player__in=players).values("round"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        if printed := _ROUND_NUMBER.search(search_term):
            queryset = queryset.filter(number=int(printed[1]))
        return super().get_search_results(request, queryset, _ROUND_NUMBER.sub(" ", search_term))

    def matching(self, word: str) -> Q:
        found = super().matching(word) | self._played_under(word)
        if word.lower() == "void":
            found |= _VOID
        number = number_in(word)
        return found if number is None else found | Q(number=number)

    def _played_under(self, word: str) -> Q:
        """For players since renamed. Only their own rounds' records are read."""
        former = PlayedName.objects.filter(containing(word, "name"))
        former = former.exclude(containing(word, "player__name"))
        if not former.exists():
            return Q(pk__in=[])
        as_stored = in_any_case(json.dumps(word, ensure_ascii=False)[1:-1])
        seats = RoundSeat.objects.filter(
            player__in=former.values("player"),
            round__record_json__iregex=rf'"name":"(?:[^"\\]|\\.)*{as_stored}',
        )
        return Q(pk__in=seats.values("round"))

    def prepare_rows(self, rows: list[Any]) -> None:
        labels = labels_for(named for round_ in rows for named in round_.record.names)
        for round_ in rows:
            round_.labels = labels

    @admin.display(description="round")
    def replay(self, round_: Round) -> str:
        return format_html('<a href="{}">{}</a>', round_.get_absolute_url(), round_)

    def dealer(self, round_: Round) -> str:
        result = round_.record.result
        return f"Void: {result.void}" if result.void else " ".join(result.dealer)

    def players(self, round_: Round) -> str:
        return _nets(round_, round_.record.result.seats)

    def backers(self, round_: Round) -> str:
        return _nets(round_, round_.record.behind) or self.get_empty_value_display()

    @admin.display(description="backers")
    def first_backers(self, round_: Round) -> str:
        behind = round_.record.behind
        if (others := len(behind) - _BACKERS_LISTED) > 0:
            return format_html("{} and {} more", _nets(round_, behind[:_BACKERS_LISTED]), others)
        return self.backers(round_)


def _nets(round_: Round, results: Iterable[SeatResult | BehindResult]) -> str:
    """Each player once, with their net over all their spots."""
    labels = getattr(round_, "labels", {})
    nets: Counter[tuple[int, str]] = Counter()
    for result in results:
        nets[result.player, result.name] += result.net
    links = [
        (
            reverse("admin:accounts_player_change", args=[player]),
            labels.get((player, name), name),
            str(chips(net, signed=True)),
        )
        for (player, name), net in nets.items()
    ]
    return format_html_join(", ", '<a href="{}"><bdi>{}</bdi></a> {}', links)
