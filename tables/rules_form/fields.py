"""A form's field for each of a table's settings, made from the model's.

A number is read in the language that its box was printed in.
"""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.engine.blackjack.rule_spec import problem_with
from tables.engine.blackjack.rules import RULE_TYPES, SPECS
from tables.engine.text import Language
from tables.engine.typed_numbers import (
    InvalidNumber,
    Range,
    Unit,
    read_number,
    read_whole_number,
    write_number,
)
from tables.language.words import PRINTED_IN, current_language, language_of_numbers, say, say_later
from tables.live.models.table import MAX_BOTS, Table

# The columns' own names are in migrations, and stay English.
LABELS = {
    **{name: say_later(spec.label) for name, spec in SPECS.items()},
    "name": _("Name"),
    # Translators: the end of a table's web address.
    "slug": _("Address"),
    # Translators: a tick box: the table is open for play.
    "is_open": pgettext_lazy("table setting", "Open"),
    # Translators: the time limits for betting and deciding.
    "clocks": _("Clocks"),
    "pace": _("Pace"),
    "chat": _("Chat"),
    "coach": _("Coach"),
    "bots": _("Bots"),
}


class TypedText(str):
    """What was in a box, with the language of its page."""

    language: Language


class NumberInput(forms.TextInput):
    """A text box, because a browser's number box would itself guess at 1.000 or 2,50."""

    def __init__(self) -> None:
        # Left to right, or an Arabic page would show 1 000 as 000 1.
        super().__init__({"inputmode": "decimal", "size": 10, "autocomplete": "off", "dir": "ltr"})

    def format_value(self, value: Any) -> str | None:
        if isinstance(value, int | float):
            return write_number(value, current_language())
        return super().format_value(value)

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        hidden = '<input type="hidden" name="{}" value="{}">'
        return format_html(hidden, PRINTED_IN, translation.get_language()) + super().render(
            *args, **kwargs
        )

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if not isinstance(value := data.get(name), str):
            return value
        typed = TypedText(value)
        typed.language = language_of_numbers(data)
        return typed


class NumberField(forms.Field):
    def __init__(
        self, *, within: Range, unit: Unit = Unit.NONE, whole: bool = True, **options: Any
    ) -> None:
        super().__init__(**{**options, "widget": NumberInput()})
        self._within, self._unit, self._whole = within, unit, whole

    def to_python(self, value: Any) -> float | None:
        if value is None or not str(value).strip():
            return None
        language = value.language if isinstance(value, TypedText) else current_language()
        try:
            if self._whole:
                return read_whole_number(value, self._unit, self._within, language)
            return float(read_number(value, self._unit, self._within, language))
        except InvalidNumber as error:
            raise ValidationError(say(problem_with(str(self.label), error.text))) from None


def field_for(name: str, **options: Any) -> forms.Field:
    column = Table._meta.get_field(name)
    assert isinstance(column, models.Field)
    field = number_field(column) or column.formfield(label=LABELS[name], **options)
    assert field is not None
    return field


def number_field(column: "models.Field[Any, Any]") -> NumberField | None:
    """None unless a number is typed into it."""
    shown = {
        "label": LABELS.get(column.name),
        "help_text": column.help_text,
        "initial": column.default,
    }
    if column.name == "bots":
        return NumberField(within=(0, MAX_BOTS), **shown)
    spec = SPECS.get(column.name)
    if spec and spec.range:
        whole = RULE_TYPES[column.name] is int
        return NumberField(within=spec.range, unit=spec.unit, whole=whole, **shown)
    return None
