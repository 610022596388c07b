"""A table's form: it reads the rules' numbers, and warns before anyone loses a seat."""

from typing import Any

from django.db import models
from django.utils.text import capfirst

from casino.accounts.names import isolate, tell_apart
from tables.admin.editing import EditForm
from tables.admin.fields import NumberField
from tables.engine.blackjack.rules import RULE_TYPES, SPECS
from tables.models import Table
from tables.models.table import MAX_BOTS

# The first release's form did not have these, so a post without them leaves them alone.
_OPTIONAL = ("pace", "natural_takes", "charlie")


def number_field(field: "models.Field[Any, Any]") -> NumberField | None:
    """The form's field for this one of the table's, if it holds a number."""
    shown = {
        "label": capfirst(field.verbose_name),
        "help_text": field.help_text,
        "initial": field.default,
    }
    if field.name == "bots":
        return NumberField(within=(0, MAX_BOTS), **shown)
    spec = SPECS.get(field.name)
    if spec and spec.range:
        whole = RULE_TYPES[field.name] is int
        return NumberField(within=spec.range, unit=spec.unit, whole=whole, **shown)
    return None


class TableForm(EditForm[Table]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            as_they_are = {name: self[name].initial for name in _OPTIONAL if name in self.fields}
            self.data = as_they_are | dict(self.data.items())

    def warning(self) -> str | None:
        seats = self.instance.seat_rows.filter(player__is_bot=False).order_by("number")
        people = list(tell_apart(seats.values_list("player", "player__name")).values())
        if "is_open" in self.changed_data and not self.instance.is_open:
            cause, unseated = "Closing the table", people
        elif "seat_count" in self.changed_data:
            # People move up to the seats that remain, lowest seat first.
            count = self.cleaned_data["seat_count"]
            cause, unseated = f"Lowering Seats to {count}", people[count:]
        else:
            return None
        return f"{cause} unseats {', '.join(map(isolate, unseated))}." if unseated else None
