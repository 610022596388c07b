"""Tables: their rules, who changed them, and who is seated."""

from typing import Any

import msgspec
from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from simple_history.admin import SimpleHistoryAdmin

from tables.admin.lists import CappedPaginator, KindFilter, admin_link
from tables.admin.odds import OddsAdmin
from tables.admin.results import TableResults
from tables.admin.table_deeds import TableDeeds
from tables.bankroll import staked
from tables.engine.blackjack.rules import PRESETS, Rules
from tables.models import LedgerEntry, Seat, Table

# A preset is a game. The stakes, the pace and the side bets stay as the admin has them.
_NOT_IN_PRESETS = {"min_bet", "max_bet", "bet_seconds", "decision_seconds"}
_NOT_IN_PRESETS |= {"perfect_pairs", "twenty_one_plus_three"}


def _preset_fields(rules: Rules) -> dict[str, Any]:
    values = msgspec.to_builtins(rules)
    return {name: value for name, value in values.items() if name not in _NOT_IN_PRESETS}


class TableKindFilter(KindFilter):
    kinds = {
        "In the lobby": Q(host=None),
        "Private": ~Q(host=None),
        "Damaged": Q(live__damaged=True),
    }


@admin.register(Table)
class TableAdmin(OddsAdmin, TableResults, TableDeeds, SimpleHistoryAdmin):  # type: ignore[misc]
    list_display = ["name", "status", "kind", "seated", "game", "house_edge", "bets"]
    list_filter = [TableKindFilter, "is_open"]
    search_fields = ["name", "slug", "host__name"]
    ordering = ["-is_open", "id"]
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None
    object_history_list_template = "admin/tables/table/changes.html"
    fieldsets = [
        (None, {"fields": ["name", "slug", "is_open"]}),
        (
            "Stakes and seats",
            {
                "description": "Changes to the rules reach a table in play from its next round.",
                "fields": ["min_bet", "max_bet", "seat_count"],
            },
        ),
        ("The shoe", {"fields": ["decks", "penetration"]}),
        ("The dealer", {"fields": ["dealer_rule", "hole_card", "blackjack_pays", "insurance"]}),
        (
            "Doubling, splitting and surrender",
            {
                "fields": [
                    "double_on",
                    "double_after_split",
                    "max_hands",
                    "resplit_aces",
                    "hit_split_aces",
                    "surrender",
                ]
            },
        ),
        ("Side bets", {"fields": ["perfect_pairs", "twenty_one_plus_three"]}),
        ("Pace", {"fields": ["clocks", "bet_seconds", "decision_seconds"]}),
        ("Company", {"fields": ["chat", "coach", "bots"]}),
    ]

    class Media:
        js = ["office/presets.js"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = Table.objects.select_related("host", "live").defer("live__state")
        people = Seat.objects.filter(table=OuterRef("pk"), player__is_bot=False).order_by()
        counted = people.values("table").annotate(count=Count("pk")).values("count")
        return tables.annotate(people=Subquery(counted))

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        # Invitations and the permanent links to its rounds all hold the address.
        return [*super().get_readonly_fields(request, obj), *(["slug"] if obj else [])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def status(self, table: Table) -> str:
        if table.live.damaged:
            return mark_safe('<strong class="damaged">Damaged</strong>')
        return "Open" if table.is_open else "Closed"

    @admin.display(description="host")
    def kind(self, table: Table) -> str:
        return admin_link(table.host) or "The lobby"

    def seated(self, table: Any) -> str:
        return f"{table.people or 0} of {table.seat_count}"

    def game(self, table: Table) -> str:
        decks = f"{table.decks} deck{'s' * (table.decks != 1)}"
        return f"{decks}, {table.dealer_rule}, {table.blackjack_pays}"

    def bets(self, table: Table) -> str:
        return f"{table.min_bet:,} to {table.max_bet:,}"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["presets"] = {name: _preset_fields(rules) for name, rules in PRESETS.items()}
        if table := context["original"]:
            context["now"] = view = table.live.view()
            context["damaged"] = table.live.damaged or (view is None and table.live.revision > 0)
            context["seats"] = [(seat, staked(seat)) for seat in view.seats] if view else []
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own would load every round to list it, and would name the shoes."""
        (table,) = objs
        kept = (table.rounds, table.messages, table.seats, LedgerEntry.objects.filter(table=table))
        used = any(rows.exists() for rows in kept)
        reason = "The record of what was played and said there. Close the table instead."
        return [f"Table: {table}"], {"tables": 1}, set(), [reason] if used else []

    def revert_disabled(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return True

    def history_form_view(self, request: HttpRequest, *_: str) -> HttpResponse:
        """History is only read: reverting could bring back a deleted table, or an old host."""
        return redirect("../")
