"""Admin pages for what players run themselves, such as a club or a tournament."""

from collections.abc import Sequence
from typing import TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

from tables.admin.changes import HistoryAdmin
from tables.admin.confirmations import ConfirmingAdmin
from tables.admin.lists import LongListAdmin
from tables.admin.search import containing, words_in
from tables.players.roles import MODERATE

M = TypeVar("M", bound=Model)


class ChoosePlayerForm(forms.Form):
    def __init__(self, data: QueryDict | None, label: str, names: dict[int, str]) -> None:
        super().__init__(data)
        choices = sorted(names.items(), key=lambda each: each[1].casefold())
        self.fields["player"] = forms.ChoiceField(label=label, choices=choices)


class ModeratedAdmin(ConfirmingAdmin[M], HistoryAdmin[M], LongListAdmin[M]):
    """Moderators may look at these too. Only a confirmation changes one, never a form."""

    searched: Sequence[str]  # the columns that a search looks in

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        for word in words_in(search_term):
            queryset = queryset.filter(containing(word, *self.searched))
        return queryset, False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return request.user.has_perm(MODERATE) or super().has_view_permission(request, obj)
