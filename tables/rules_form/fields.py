"""A form's field for each of a table's settings, made from the model's."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.engine.blackjack.rule_spec import problem_with
from tables.engine.blackjack.rules import RULE_TYPES, SPECS
from tables.engine.typed_numbers import (
    InvalidNumber,
    Range,
    Unit,
    read_number,
    read_whole_number,
)
from tables.language.words import current_language, say, say_later
from tables.live.models.table import MAX_BOTS, Table
from tables.rules_form.number_input import NumberInput, TypedText
from tables.rules_form.pay_tables import PayTablesField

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


def number_field(column: "models.Field[Any, Any]") -> forms.Field | None:
    """None unless numbers are typed into it."""
    shown = {
        "label": LABELS.get(column.name),
        "help_text": column.help_text,
        "initial": column.default,
    }
    if column.name == "side_pays":
        return PayTablesField(**shown | {"initial": {}})
    if column.name == "bots":
        return NumberField(within=(0, MAX_BOTS), **shown)
    spec = SPECS.get(column.name)
    if spec and spec.range:
        whole = RULE_TYPES[column.name] is int
        return NumberField(within=spec.range, unit=spec.unit, whole=whole, **shown)
    return None
