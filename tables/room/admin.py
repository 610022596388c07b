"""The room's one page of settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.admin.changes import in_words
from tables.admin.editing import EditAdmin, EditForm
from tables.forms.fields import OneLineField
from tables.room.models.settings import MOST_STARTING_CHIPS, RoomSettings
from tables.room.time_zone import zone_choices
from tables.rules_form.fields import NumberField

MOST_PRIVATE_TABLES = 32_767  # all that its column holds


def _help(name: str) -> StrOrPromise:
    return getattr(RoomSettings._meta.get_field(name), "help_text", "")


class RoomSettingsForm(EditForm[RoomSettings]):
    # Translators: the room's name, in its settings.
    name = OneLineField(label=pgettext_lazy("room", "Name"), max_length=30, help_text=_help("name"))
    welcome = OneLineField(
        # Translators: the label of the room's welcoming line, in its settings.
        label=pgettext_lazy("room", "Welcome"),
        max_length=200,
        required=False,
        help_text=_help("welcome"),
        widget=forms.TextInput({"size": 60}),
    )
    starting_chips = NumberField(
        label=_("Starting chips"),
        help_text=_help("starting_chips"),
        within=(1, MOST_STARTING_CHIPS),
    )
    passcode = OneLineField(
        label=_("Passcode"), max_length=64, required=False, help_text=_help("passcode")
    )
    private_tables_per_player = NumberField(
        label=_("Private tables per player"),
        help_text=_help("private_tables_per_player"),
        within=(0, MOST_PRIVATE_TABLES),
    )
    tournaments_per_player = NumberField(
        label=_("Tournaments per player"),
        help_text=_help("tournaments_per_player"),
        within=(0, MOST_PRIVATE_TABLES),
    )
    clubs_per_player = NumberField(
        label=_("Clubs per player"),
        help_text=_help("clubs_per_player"),
        within=(0, MOST_PRIVATE_TABLES),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_help("time_zone"), choices=zone_choices
    )

    class Meta:
        labels = {
            "private_tables": _("Private tables"),
            "hosts_choose_rules": _("Hosts choose rules"),
        }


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
        "time_zone",
        "starting_chips",
        "passcode",
        "private_tables",
        "private_tables_per_player",
        "hosts_choose_rules",
        "tournament_hosts",
        "tournaments_per_player",
        "club_founders",
        "clubs_per_player",
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        room = RoomSettings.objects.get_or_create(pk=RoomSettings.current().pk)[0]
        return redirect("admin:tables_roomsettings_change", room.pk)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["subtitle"] = None  # it would repeat the title
        return super().render_change_form(request, context, *args, **kwargs)

    def construct_change_message(self, request: HttpRequest, form: Any, *_: Any, **__: Any) -> Any:
        """Django's own names the fields, and not their values."""
        changed = (name for name in form.fields if form.initial[name] != form.cleaned_data[name])
        with translation.override(None):  # History is kept in English
            return " ".join(_change_in_words(form, name) for name in changed)

    def log_change(self, request: HttpRequest, obj: RoomSettings, message: Any) -> Any:
        with translation.override(None):  # the entry stores `str(obj)`
            return super().log_change(request, obj, message)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
