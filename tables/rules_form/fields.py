"""A form's field for each of a table's settings, made from the model's."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from tables.engine.blackjack.rules import RULE_TYPES, SPECS
from tables.engine.typed_numbers import InvalidNumber, Range, Unit, read_number, read_whole_number
from tables.live.models.table import MAX_BOTS, Table


class NumberField(forms.Field):
    """A text box, because a browser's number box would itself guess at 1.000 or 2,50."""

    def __init__(
        self, *, within: Range, unit: Unit = Unit.NONE, whole: bool = True, **options: Any
    ) -> None:
        attributes = {"inputmode": "decimal", "size": 10, "autocomplete": "off"}
        super().__init__(**{**options, "widget": forms.TextInput(attributes)})
        self._within, self._unit, self._whole = within, unit, whole

    def to_python(self, value: Any) -> float | None:
        if value is None or not str(value).strip():
            return None
        try:
            if self._whole:
                return read_whole_number(value, self._unit, self._within)
            return float(read_number(value, self._unit, self._within))
        except InvalidNumber as error:
            raise ValidationError(f"{self.label} {error}") from None


def field_for(name: str, **options: Any) -> forms.Field:
    column = Table._meta.get_field(name)
    assert isinstance(column, models.Field)
    field = number_field(column) or column.formfield(**options)
    assert field is not None
    return field


def number_field(column: "models.Field[Any, Any]") -> NumberField | None:
    """None unless a number is typed into it."""
    shown = {
        "label": capfirst(column.verbose_name),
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
