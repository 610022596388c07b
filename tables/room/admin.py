"""The room's one page of settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.changes import in_words
from tables.admin.editing import EditAdmin, EditForm
from tables.forms.fields import OneLineField
from tables.room.models.settings import MOST_STARTING_CHIPS, RoomSettings
from tables.rules_form.fields import NumberField

MOST_PRIVATE_TABLES = 32_767  # all that its column holds


def _help(name: str) -> str:
    return str(getattr(RoomSettings._meta.get_field(name), "help_text", ""))


class RoomSettingsForm(EditForm[RoomSettings]):
    name = OneLineField(max_length=30, help_text=_help("name"))
    welcome = OneLineField(
        max_length=200,
        required=False,
        help_text=_help("welcome"),
        widget=forms.TextInput({"size": 60}),
    )
    starting_chips = NumberField(
        label="Starting chips",
        help_text=_help("starting_chips"),
        within=(1, MOST_STARTING_CHIPS),
    )
    passcode = OneLineField(max_length=64, required=False, help_text=_help("passcode"))
    private_tables_per_player = NumberField(
        label="Private tables per player",
        help_text="How many a player may have open at once.",
        within=(0, MOST_PRIVATE_TABLES),
    )
    tournaments_per_player = NumberField(
        label="Tournaments per player",
        help_text=_help("tournaments_per_player"),
        within=(0, MOST_PRIVATE_TABLES),
    )


def _change_in_words(form: RoomSettingsForm, name: str) -> str:
    old, new = form.initial[name], form.cleaned_data[name]
    if name == "passcode":  # History outlasts it, and is part of an admin's own download
        old, new = "one" if old else "none", "a new one" if new else "none"
    elif isinstance(new, str):
        old, new = f"“{old}”", f"“{new}”"
    return f"Changed {form[name].label} from {in_words(old)} to {in_words(new)}."


@admin.register(RoomSettings)
class RoomSettingsAdmin(EditAdmin[RoomSettings]):
    form = RoomSettingsForm
    fields = [
        "name",
        "welcome",
        "starting_chips",
        "passcode",
        "private_tables",
        "private_tables_per_player",
        "hosts_choose_rules",
        "tournament_hosts",
        "tournaments_per_player",
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        room, _ = RoomSettings.objects.get_or_create(pk=RoomSettings.current().pk)
        return redirect("admin:tables_roomsettings_change", room.pk)

    def construct_change_message(self, request: HttpRequest, form: Any, *_: Any, **__: Any) -> Any:
        """Django's own names the fields, and not their values."""
        changed = (name for name in form.fields if form.initial[name] != form.cleaned_data[name])
        return " ".join(_change_in_words(form, name) for name in changed)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
