"""Lists that stay quick however many rows there are."""

import re
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.admin.names import admin_link
from tables.admin.search import containing, dates_and_words_in, player_called
from tables.live.models.table import IN_LOBBY, Table

M = TypeVar("M", bound=Model)

MOST_COUNTED = 10_000
# What the filters and links ask for. Django would also run a `regex`, or fail on half a `range`.
PLAIN_LOOKUP = re.compile(r"[a-z]+(_[a-z0-9]+)*(__id)?(__(exact|isnull|gte?|lte?))?")
SEARCH_HELP = "Search by {}a player, a table or a date like 2026-03-14. Every word must match."


class CappedPaginator(Paginator[Any]):
    """Counting every row is what makes a long list slow. A search reaches the older ones."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_COUNTED].count())

    def page(self, number: int | str) -> Page[Any]:
        # Keys first: they can be sorted from an index, without reading every row that matches.
        page = super().page(number)
        rows: Any = self.object_list
        on_page: Any = page.object_list
        page.object_list = rows.filter(pk__in=list(on_page.values_list("pk", flat=True)))
        return page

    @property
    def capped(self) -> bool:
        return self.count == MOST_COUNTED


class ListAdmin(admin.ModelAdmin[M]):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None
    search_fields = ["pk"]  # turns the search box on; `get_search_results` does the work

    def players_in(self, row: Any) -> list[Any]:
        return []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        is_plain = bool(PLAIN_LOOKUP.fullmatch(lookup))
        return is_plain and super().lookup_allowed(lookup, value, request)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            changelist = super().get_changelist_instance(request)
        except OverflowError as error:  # a number or a date that the database cannot hold
            raise IncorrectLookupParameters(error) from error
        self.prepare_rows(list(changelist.result_list))
        return changelist

    def prepare_rows(self, rows: list[Any]) -> None:
        """A column's method sees only one row, so what depends on the others is set here."""
        players = [player for row in rows for player in self.players_in(row)]
        labels = tell_apart((player.pk, player.name) for player in players)
        for player in players:
            player.label = labels[player.pk]


class LongListAdmin(ListAdmin[M]):
    ordering = ["-pk"]
    list_per_page = 50
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class RecordAdmin(LongListAdmin[M]):
    """A record of what players did at tables. It can be searched, and never changed."""

    date_field = "at"
    list_display_links = None

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def players_in(self, row: Any) -> list[Any]:
        return [row.player]

    @admin.display(description="player")
    def who(self, row: Any) -> str | None:
        return admin_link(row.player)

    @admin.display(description="table")
    def where(self, row: Any) -> str | None:
        return admin_link(row.table)

    def by_players(self, players: QuerySet[Any]) -> Q:
        return Q(player__in=players)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        periods, words = dates_and_words_in(search_term)
        for start, end in periods:
            field = self.date_field
            queryset = queryset.filter(**{f"{field}__gte": start, f"{field}__lt": end})
        for word in words:
            queryset = queryset.filter(self.matching(word))
        return queryset, False

    def matching(self, word: str) -> Q:
        # Conditions that cannot match are left out, because an OR stops indexes being used.
        found = Q(pk__in=[])
        tables = Table.objects.filter(containing(word, "name") | Q(slug__iexact=word))
        if tables.exists():
            found |= Q(table__in=tables)
        players = Player.objects.filter(player_called(word))
        if players.exists():
            found |= self.by_players(players)
        return found


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"
    kinds: dict[str, Q]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, kind) for kind in self.kinds]

    def queryset(self, request: HttpRequest, queryset: QuerySet[M]) -> QuerySet[M]:
        return queryset.filter(self.kinds.get(self.value() or "", Q()))


class LobbyTableFilter(admin.RelatedFieldListFilter):
    """Offers the lobby's tables only. There may be thousands of private ones."""

    include_empty_choice = False

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return list(Table.objects.filter(IN_LOBBY).values_list("pk", "name"))

    def has_output(self) -> bool:
        return True  # or else Django would ignore a link to a private table's rows
