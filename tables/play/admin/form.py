"""A table's form, which warns before anyone loses a seat."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables.accounts.names import isolate, tell_apart
from tables.admin.editing import EditForm
from tables.engine.text import AllOf, Text, msg
from tables.language.words import say
from tables.live.models.table import Table
from tables.rules_form.fields import LABELS


class TableForm(EditForm[Table]):
    class Meta:
        labels = LABELS
        error_messages = {"slug": {"unique": _("Another table already has this address.")}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound and self.instance.pk is None:
            self.fields["name"].widget.attrs["autofocus"] = True

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if twin := Table.objects.filter(slug__iexact=slug).exclude(slug=slug).first():
            reason = msg(
                "Another table has this address, written as %(address)s.", address=twin.slug
            )
            raise ValidationError(say(reason))
        return slug

    def warning(self) -> Text | None:
        seats = self.instance.seat_rows.seated().filter(player__is_bot=False).order_by("number")
        people = list(tell_apart(seats.values_list("player", "player__name")).values())
        names = tuple(map(isolate, people))
        if names and "is_open" in self.changed_data and not self.instance.is_open:
            return msg("Closing the table unseats %(names)s.", names=AllOf(names))
        # People move up to the seats that remain, lowest seat first.
        count = self.cleaned_data["seat_count"]
        if "seat_count" in self.changed_data and names[count:]:
            unseated = AllOf(names[count:])
            # Translators: "Seats" is the label of a field.
            return msg(
                "Lowering Seats to %(seats)s unseats %(names)s.", seats=count, names=unseated
            )
        return None
