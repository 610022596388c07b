"""The form that sets up a tournament."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.accounts.forms import NameField
from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import SPECS
from tables.engine.text import nmsg
from tables.engine.tournament.named_formats import FIELDS, LEADING, NAMED_FORMATS, NamedFormat
from tables.engine.tournament.state import FIXED_RULES, TOURNAMENT_RULES
from tables.engine.typed_numbers import Unit
from tables.forms.fields import OneLineField
from tables.language.words import say_later
from tables.rules_form.fields import NumberField, field_for
from tables.rules_form.form import RulesForm
from tables.tournaments.models import Tournament

# The fields that take a number, with their labels.
NUMBERS = {
    "rounds": pgettext_lazy("how many", "Rounds"),
    "chips": _("Chips"),
    # Translators: How many rounds a tournament's final has.
    "final_rounds": _("Final rounds"),
    # Translators: How many players reach a tournament's final.
    "final_seats": _("Final seats"),
    "minutes": _("Minutes"),
    "bots": _("Bots"),
    # Translators: The minimum bet. It labels a box that takes a number of rounds.
    "min_doubles_every": _("Rising minimum"),
    "rebuys": _("Rebuys"),
}
SETTINGS = ["name", "pace", "knock_outs", *NUMBERS]
# A browser leaves out a box that is not ticked. Without this field, what is left out is a default.
WHOLE_FORM = "whole_form"
NAME_LENGTH = 40
NAME_TOO_LONG = nmsg(
    "The name can be at most %(count)s character.",
    "The name can be at most %(count)s characters.",
    NAME_LENGTH,
)


def _column(name: str) -> "models.Field[Any, Any]":
    column = Tournament._meta.get_field(name)
    assert isinstance(column, models.Field)
    return column


def _number_field(name: str) -> NumberField:
    column = _column(name)
    lows = [each.limit_value for each in column.validators if isinstance(each, MinValueValidator)]
    highs = [each.limit_value for each in column.validators if isinstance(each, MaxValueValidator)]
    return NumberField(
        within=(max(0, *lows), min(highs)),
        unit=Unit.CHIPS if name == "chips" else Unit.NONE,
        label=NUMBERS[name],
        help_text=column.help_text,
        required=False,
    )


class TournamentForm(RulesForm):
    """Whatever is left out, or left empty, takes its default."""

    fixed = FIXED_RULES
    also_in = {Group.PACE: ["pace"]}

    host_name = NameField(label=_("Your name"))
    name = OneLineField(
        label=_("Tournament name"),
        required=False,
        max_length=NAME_LENGTH,
        help_text=_("Leave it empty to have it named after you."),
        error_messages={"max_length": say_later(NAME_TOO_LONG)},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    format = forms.ChoiceField(
        # Translators: The label over the named kinds of tournament, such as Party and Quick.
        label=pgettext_lazy("of a tournament", "Format"),
        choices=[(key, key) for key in NAMED_FORMATS],
        required=False,
    )
    knock_outs = forms.BooleanField(
        label=_("Knock-outs"), help_text=_column("knock_outs").help_text, required=False
    )

    def __init__(
        self,
        sent: Mapping[str, Any] | None = None,
        *,
        newcomer: bool = False,
        like: Tournament | None = None,
        for_a_club: bool = False,
    ) -> None:
        """`like` gives the defaults, but not to a whole form, where an empty box is a choice."""
        if like and WHOLE_FORM not in (sent or {}):
            self.tournament = like.unsaved_copy()
        else:
            self.tournament = Tournament()
            self.tournament.rules = TOURNAMENT_RULES
        # The page leads with a format. What is sent has one only if it names one.
        key = LEADING if sent is None and like is None else (sent or {}).get("format", "")
        if key in NAMED_FORMATS:
            for name, value in NAMED_FORMATS[key].settings.items():
                setattr(self.tournament, name, value)
        defaults = {name: getattr(self.tournament, name) for name in [*SETTINGS, *SPECS]}
        data = None if sent is None else _filled_in(sent, defaults, newcomer)
        super().__init__(data, initial=defaults)
        self.fields |= {name: _number_field(name) for name in NUMBERS}
        # Translators: Under "Pace".
        self.fields["pace"] = field_for("pace", help_text=_("Of the dealer and any bots."))
        for name in FIXED_RULES:
            self.fields[name].disabled = True
        if for_a_club:
            self.fields["name"].help_text = _("Leave it empty to have the night numbered.")
        if not newcomer:
            del self.fields["host_name"]

    @property
    def numbers(self) -> list[forms.BoundField]:
        return [self[name] for name in NUMBERS]

    @property
    def formats(self) -> list[tuple[str, NamedFormat, bool]]:
        """Each with its key, and whether the boxes hold its settings."""
        shown = {name: str(self[name].value()) for name in FIELDS}
        return [
            (key, each, shown == {name: str(value) for name, value in each.settings.items()})
            for key, each in NAMED_FORMATS.items()
        ]

    @property
    def rules_have_errors(self) -> bool:
        return any(section.has_errors for section in self.sections)

    def clean(self) -> None:
        super().clean()
        if self.errors.keys() - {"host_name"}:
            return
        self.tournament.rules = self.cleaned_data["rules"]
        for name in SETTINGS:
            setattr(self.tournament, name, self.cleaned_data[name])
        try:
            self.tournament.clean()
        except ValidationError as error:
            self.add_error(None, error)


def _filled_in(sent: Mapping[str, Any], defaults: dict[str, Any], newcomer: bool) -> dict[str, Any]:
    data = {name: sent[name] for name in sent if str(sent[name]).strip()}
    if newcomer and "host_name" not in sent:  # as at a table, `name` is then the newcomer's own
        data["host_name"] = data.pop("name", "")
    unticked = {name: False for name, value in defaults.items() if isinstance(value, bool)}
    return defaults | (unticked if WHOLE_FORM in sent else {}) | data


class CodeForm(forms.Form):
    code = forms.CharField(
        # Translators: The letters and digits that lead to a tournament.
        label=_("Code"),
        max_length=100,
        error_messages={"required": _("Type the code that is on the host’s screen.")},
        widget=forms.TextInput(
            {
                "class": "code-box",
                "dir": "ltr",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
                "autofocus": True,
            }
        ),
    )
