"""What an organiser types: a club's name and its next date."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.accounts.forms import NameField
from tables.clubs.models import LONGEST_NAME
from tables.engine.text import nmsg
from tables.forms.fields import OneLineField
from tables.language.words import say_later

FURTHEST = timedelta(days=366)


class ClubNameForm(forms.Form):
    name = OneLineField(
        label=_("The club’s name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
        error_messages={
            "required": _("Type a name that others can read."),
            "max_length": say_later(
                nmsg(
                    "A name can be at most %(count)s character.",
                    "A name can be at most %(count)s characters.",
                    LONGEST_NAME,
                )
            ),
        },
    )


class NewcomersClubForm(ClubNameForm):
    your_name = NameField(label=_("Your name"))


@cache
def _zones() -> list[tuple[str, str]]:
    """With the old aliases, which some browsers still report."""
    return [(name, name) for name in available_timezones()]


class DateForm(forms.Form):
    """static/clubs/date-form.js fills in the browser's zone."""

    when = forms.CharField(
        label=_("Day and time"),
        help_text=_("Each member sees it in their own time zone."),
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    # Translators: A tick box under a club's next date.
    weekly = forms.BooleanField(label=_("Every week"), required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, widget=forms.HiddenInput)

    def clean_when(self) -> datetime:
        """Django's own field would put it in the server's zone."""
        try:
            when = datetime.fromisoformat(self.cleaned_data["when"])
        except ValueError:
            raise forms.ValidationError(_("Choose a day and a time.")) from None
        return when.replace(second=0, microsecond=0, tzinfo=None)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["when"] = data["when"].replace(tzinfo=ZoneInfo(data["time_zone"]))
            now = timezone.now()
            if not (now - FURTHEST if data["weekly"] else now) < data["when"] < now + FURTHEST:
                self.add_error("when", _("Choose a time in the next twelve months."))
        return data
