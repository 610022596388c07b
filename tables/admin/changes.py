"""The History page: who changed a table or a player, or did something to one, and why."""

from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import capfirst

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.admin.names import admin_link, named
from tables.engine.blackjack.side_pays import SidePays, describe
from tables.live.models.actions import actions_on
from tables.live.models.table import Table

M = TypeVar("M", bound=Model)

CHANGES_PER_PAGE = 100
# How the admin's log starts a table's edits. Its own history has those too, with their values.
_IN_A_TABLES_OWN_HISTORY = ("[", "Closed ", "Reopened ")


class Edit(NamedTuple):
    label: str
    old: str
    new: str


class Change(NamedTuple):
    at: datetime
    who: Player | None  # None for the room itself
    what: str
    edits: Sequence[Edit] = ()

    def touches(self, label: str) -> bool:
        if self.edits:
            return any(edit.label == label for edit in self.edits)
        return self.what.startswith("Changed") and label.lower() in self.what.lower()


def changes_to(target: Model) -> list[Change]:
    """Newest first."""
    is_table = isinstance(target, Table)
    changes = [
        Change(entry.action_time, entry.user, entry.get_change_message())
        for entry in actions_on(target)
        if not (is_table and entry.change_message.startswith(_IN_A_TABLES_OWN_HISTORY))
    ]
    if isinstance(target, Table):
        records = list(target.history.select_related("history_user", "host"))
        changes += [_table_change(*pair) for pair in zip_longest(records, records[1:])]
    return sorted(changes, key=lambda change: change.at, reverse=True)


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):  # only pay tables are
        return str(describe(SidePays(value)))
    return named(value) if isinstance(value, Player) else str(value)


def _table_change(record: Any, before: Any) -> Change:
    edits = [
        Edit(
            capfirst(str(field.verbose_name)),
            in_words(getattr(before, field.name)),
            in_words(getattr(record, field.name)),
        )
        for field in (record.tracked_fields if before else ())
        if getattr(before, field.attname) != getattr(record, field.attname)
    ]
    what = record.history_change_reason or record.get_history_type_display()
    return Change(record.history_date, record.history_user, what, edits)


class HistoryAdmin(admin.ModelAdmin[M]):
    """History is only read: reverting could bring back a deleted table, or an old host."""

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        target: Any = self.get_object(request, unquote(object_id))
        if not self.has_view_or_change_permission(request, target):
            raise PermissionDenied
        if target is None:
            raise Http404
        page = Paginator(changes_to(target), CHANGES_PER_PAGE).get_page(request.GET.get("p"))
        labels = tell_apart((change.who.pk, change.who.name) for change in page if change.who)
        context = {
            **self.admin_site.each_context(request),
            "title": f"History of {named(target)}",
            "object": target,
            "opts": self.opts,
            "module_name": capfirst(str(self.opts.verbose_name_plural)),
            "page": page,
            "changes": [
                (change, change.who and admin_link(change.who, labels[change.who.pk]))
                for change in page
            ],
        }
        return TemplateResponse(request, "admin/changes.html", context)
