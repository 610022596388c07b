"""A table's form, which warns before anyone loses a seat."""

from typing import Any

from django.core.exceptions import ValidationError

from tables.accounts.names import isolate, tell_apart
from tables.admin.editing import EditForm
from tables.live.models.table import Table


class TableForm(EditForm[Table]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound and self.instance.pk is None:
            self.fields["name"].widget.attrs["autofocus"] = True

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if twin := Table.objects.filter(slug__iexact=slug).exclude(slug=slug).first():
            raise ValidationError(f"Another table has this address, written as {twin.slug}.")
        return slug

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
