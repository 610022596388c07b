"""The ledger in Django admin, to read and search."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from tables.admin.lists import SEARCH_HELP, LobbyTableFilter, RecordAdmin
from tables.chips.grants import is_grant, taken_back
from tables.chips.models import LedgerEntry
from tables.engine.text import chips


class SourceFilter(admin.ChoicesFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "source"  # its column's heading would make it "By from"


@admin.register(LedgerEntry)
class LedgerAdmin(RecordAdmin[LedgerEntry]):
    list_display = ["at", "who", "chips", "source", "target", "why", "where", "played"]
    fields = ["at", "player", "chips", "source", "target", "why", "table", "played"]
    list_select_related = ["player", "table"]
    list_filter = [("table", LobbyTableFilter), ("source", SourceFilter)]
    search_help_text = SEARCH_HELP.format("")

    def prepare_rows(self, rows: list[Any]) -> None:
        super().prepare_rows(rows)
        undone = taken_back([entry for entry in rows if is_grant(entry)])
        for entry in rows:
            entry.is_taken_back = entry.pk in undone

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> LedgerEntry | None:
        if entry := super().get_object(request, *args, **kwargs):
            self.prepare_rows([entry])
        return entry

    @admin.display(description="reason")
    def why(self, entry: Any) -> str:
        if not is_grant(entry):
            return str(entry.reason)
        if entry.is_taken_back:
            return f"{entry.reason} (taken back)"
        url = reverse("admin:accounts_player_take_back", args=[entry.player_id, entry.pk])
        return format_html('{}<br><a href="{}">Take back</a>', entry.reason, url)

    def chips(self, entry: LedgerEntry) -> str:
        return str(chips(entry.amount))

    @admin.display(description="round")
    def played(self, entry: LedgerEntry) -> int | str:
        return self.get_empty_value_display() if entry.round is None else entry.round
