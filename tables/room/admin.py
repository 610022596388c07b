"""The room's one page of settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.editing import EditAdmin, EditForm
from tables.forms.fields import OneLineField
from tables.room.models.settings import RoomSettings
from tables.rules_form.fields import NumberField

MOST_STARTING_CHIPS = 10_000_000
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

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
