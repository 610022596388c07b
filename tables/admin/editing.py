"""Change forms that cannot undo newer work.

A form carries the values that it was opened with. Only the fields that its user altered are saved,
and one that someone else has altered since is refused. Saving again then goes through.
"""

from datetime import datetime
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.admin.changes import changes_to, in_words
from tables.admin.names import named
from tables.engine.blackjack.side_pays import SidePays, describe
from tables.engine.text import AllOf, Text, Value, msg, pmsg
from tables.engine.typed_numbers import write_number
from tables.language.words import current_language, say
from tables.live.models.table import Table

M = TypeVar("M", bound=Model)

OPENED = "opened"  # the hidden field


class Opened(Struct):
    at: datetime
    values: dict[str, Any]
    warning: str | None = None  # that its user has already been shown, in English


class EditForm(forms.ModelForm[M]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kept: list[str] = []  # the labels of newer changes that this form leaves alone
        self._conflicts: list[str] = []
        self._warning: str | None = None
        self._before = self._read_opened()
        if self._before:
            self._merge(self._before)

    def warning(self) -> Text | None:
        """What saving would do that its user should hear of first."""
        return None

    @property
    def opened(self) -> str:
        """The hidden field's value. A form that is shown again has caught up with the database."""
        values = {name: self.initial[name] for name in self.fields if name in self.initial}
        return encode(Opened(timezone.now(), values, self._warning)).decode()

    def full_clean(self) -> None:
        super().full_clean()
        if self._before is None:
            return
        for name in self._conflicts:
            # At the top, because the field may be far down a long form.
            self.add_error(None, self._conflict(name, self._before.at))
        if not self.errors:
            warning = self.warning()
            self._warning = str(warning) if warning else None
            if warning and self._warning != self._before.warning:
                advice = _("Nothing is saved yet. Save again to go on.")
                self.add_error(None, f"{say(warning)} {advice}")

    def _read_opened(self) -> Opened | None:
        if not self.instance.pk or OPENED not in self.data:
            return None
        try:
            return decode(self.data[OPENED], type=Opened)
        except DecodeError:
            return None

    def _merge(self, opened: Opened) -> None:
        data = dict(self.data.items())
        for name, field in self.fields.items():
            old, new = opened.values.get(name), self.initial.get(name)
            if old == new:
                continue
            typed = self[name].data
            # The page may have been opened without this field: a guest's has no roles.
            if name not in opened.values:
                data[name] = new
            elif not field.has_changed(old, typed):
                data[name] = new
                self.kept.append(str(self[name].label))
            elif field.has_changed(new, typed):
                self._conflicts.append(name)
        self.data = data

    def _conflict(self, name: str, since: datetime) -> str:
        with translation.override(None):  # History is in English
            label = str(self[name].label)
            newer = (each for each in changes_to(self.instance) if each.at >= since)
            who = next((each.who for each in newer if each.touches(label)), None)
        return say(
            msg(
                "%(name)s changed %(label)s to %(value)s after you opened this page."
                " Nothing is saved yet. Save again to use yours instead.",
                name=named(who) if who else self.someone_else(),
                label=str(self[name].label),
                value=_shown(self.initial[name]),
            )
        )

    def someone_else(self) -> str:
        """Who made a change that is in no history."""
        return _("Someone")


def _shown(value: object) -> Value:
    if isinstance(value, bool):
        # Translators: the value of a tick box, in "Ann changed Chat to on".
        return pmsg("setting", "on") if value else pmsg("setting", "off")
    if isinstance(value, int | float):
        return isolate(write_number(value, current_language()))
    if isinstance(value, dict):  # only pay tables are
        return describe(SidePays(value))
    return isolate(in_words(value))


class EditAdmin(admin.ModelAdmin[M]):
    """Its `form` must be an `EditForm`."""

    def get_form(self, request: HttpRequest, obj: M | None = None, *args: Any, **more: Any) -> Any:
        if obj and request.method == "POST" and more.get("change"):
            # Locked until it is saved, so that no change can come between the check and the save.
            locking = self.model._default_manager.select_for_update(no_key=True)
            obj.refresh_from_db(from_queryset=locking)
        return super().get_form(request, obj, *args, **more)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.kept:
            kept = AllOf(tuple(form.kept))
            news = msg("Changes made since you opened the page were kept: %(labels)s.", labels=kept)
            messages.info(request, say(news))

    def log_change(self, request: HttpRequest, obj: M, message: Any) -> Any:
        return super().log_change(request, obj, message) if message else None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if isinstance(context["original"], Player | Table):
            context["subtitle"] = named(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
