"""Tables: their rules, who changed them, and who is seated."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.forms import Script
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from tables.accounts.names import tell_apart
from tables.admin.changes import HistoryAdmin
from tables.admin.editing import EditAdmin
from tables.admin.lists import KindFilter, ListAdmin
from tables.admin.names import admin_link
from tables.admin.search import containing, words_in
from tables.chips.bankroll import bankroll_of, staked
from tables.chips.models import LedgerEntry
from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import rules_in
from tables.engine.table.state import Backer, State
from tables.engine.table.stored import STATES
from tables.language.words import say_later
from tables.live.models.state import Seat, SeatApart
from tables.live.models.table import (
    FOR_PRACTICE,
    IN_LOBBY,
    IN_TOURNAMENT,
    PRIVATE,
    Table,
    whose_mode,
)
from tables.odds.admin import OddsAdmin
from tables.play.admin.actions import TableActions, is_damaged, view_of
from tables.play.admin.form import TableForm
from tables.rules_form.fields import number_field
from tables.rules_form.presets import preset_buttons, preset_fields
from tables.stats.admin import TableResults


def _rule_fieldsets() -> list[Any]:
    fieldsets: dict[Group, dict[str, Any]] = {group: {"fields": rules_in(group)} for group in Group}
    fieldsets[Group.STAKES]["description"] = _(
        "Changes to the rules reach a table in play from its next round."
    )
    fieldsets[Group.PACE]["fields"][:0] = ["pace", "clocks"]
    return [(say_later(group.value), fieldset) for group, fieldset in fieldsets.items()]


def _arriving(table: Table, player: int) -> int:
    bankroll = bankroll_of(player)
    return bankroll.arriving if bankroll.table == table else 0


def _backer_row(state: State, backer: Backer, label: str) -> tuple[int, str, int | None, Any]:
    """Their id and name, the seat that they are behind, and their chips."""
    stake = (state.round and state.round.behind.get(backer.id)) or backer.bet
    return backer.id, label, stake.seat if stake else None, state.chips_of(backer.id)


class TableKindFilter(KindFilter):
    kinds = {
        "In the lobby": IN_LOBBY,
        "Private": PRIVATE,
        "Club nights": whose_mode("shares_stacks"),
        "Practice": FOR_PRACTICE,
        "In a tournament": IN_TOURNAMENT,
        "Damaged": Q(live__damaged=True),
    }

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """Every player may have a practice table, so those are listed only when asked for."""
        if self.value() or request.GET.get("q"):
            return super().queryset(request, queryset)
        return queryset.exclude(FOR_PRACTICE)

    def choices(self, changelist: Any) -> Iterator[Any]:
        everything, *kinds = super().choices(changelist)
        yield {**everything, "display": "All but practice"}
        yield from kinds


@admin.register(Table)
class TableAdmin(
    OddsAdmin, TableResults, TableActions, EditAdmin[Table], HistoryAdmin[Table], ListAdmin[Table]
):
    list_display = ["name", "status", "hosted_by", "seated", "game", "house_edge", "bets"]
    list_filter = [TableKindFilter, "is_open"]
    ordering = ["-is_open", "id"]
    form = TableForm
    fieldsets = [
        (None, {"fields": ["name", "slug", "is_open"]}),
        *_rule_fieldsets(),
        # Translators: a heading for chat, the coach and bots: who keeps the players company.
        (_("Company"), {"fields": ["chat", "coach", "bots"]}),
    ]

    class Media:
        js = [Script("admin/presets.js", type="module")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = Table.objects.select_related("host", "live").defer("live__state")
        counts = (
            model.objects.seated()
            .filter(table=OuterRef("pk"), player__is_bot=False)
            .order_by()
            .values("table")
            .annotate(count=Count("pk"))
            .values("count")
            for model in (Seat, SeatApart)
        )
        return tables.annotate(people=Coalesce(*map(Subquery, counts)))

    def get_urls(self) -> list[URLPattern]:
        # An entry in History has no page of its own, from which it could be reverted.
        to_history = self.admin_site.admin_view(RedirectView.as_view(url="../"))
        return [path("<int:pk>/history/<int:entry>/", to_history), *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        for word in words_in(search_term):
            queryset = queryset.filter(containing(word, "name", "slug", "host__name"))
        return queryset, False

    def players_in(self, row: Table) -> list[Any]:
        return [row.host] if row.host else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return number_field(db_field) or super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        if not change:
            obj.change(by=request.user, why="Created")
        elif edits := {name: form.cleaned_data[name] for name in form.changed_data}:
            obj.change(by=request.user, why="Changed", **edits)

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        in_tournament = obj is not None and obj.mode.assigned
        return not in_tournament and super().has_change_permission(request, obj)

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
    def hosted_by(self, table: Table) -> str:
        return admin_link(table.host) or ("The lobby" if table.mode.listed else "A tournament")

    def seated(self, table: Any) -> str:
        return f"{table.people or 0} of {table.rules.seat_count}"

    def game(self, table: Table) -> str:
        rules = table.rules
        decks = f"{rules.decks} deck{pluralize(rules.decks)}"
        return f"{decks}, {rules.dealer_rule}, {rules.blackjack_pays}"

    def bets(self, table: Table) -> str:
        return f"{table.rules.min_bet:,} to {table.rules.max_bet:,}"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["presets"], context["preset_fields"] = preset_buttons(), preset_fields()
        # Django's own title would have the model's name in English.
        if context["original"] is None:
            context["title"] = _("Add table")
        elif self.has_change_permission(request, context["original"]):
            context["title"] = _("Change table")
        else:
            context["title"] = _("View table")
        if table := context["original"]:
            context["now"] = view = view_of(table)
            context["damaged"] = is_damaged(table)
            seats = view.seats if view else []
            state = STATES.decode(table.live.state) if view else None
            backers = list(state.backers.values()) if state else []
            names = [(seat.player, seat.name) for seat in seats]
            labels = tell_apart(names + [(backer.id, backer.name) for backer in backers])
            context["backers"] = state and [_backer_row(state, b, labels[b.id]) for b in backers]
            context["seats"] = [
                (seat, labels[seat.player], staked(seat), _arriving(table, seat.player))
                for seat in seats
            ]
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's version would load and list every round and shoe."""
        (table,) = objs
        kept = (
            table.rounds,
            table.messages,
            table.seat_rows,
            LedgerEntry.objects.filter(table=table),
        )
        used = table.mode.assigned or any(rows.exists() for rows in kept)
        reason = "The record of what was played and said there. Close the table instead."
        return [f"Table: {table}"], {"tables": 1}, set(), [reason] if used else []
