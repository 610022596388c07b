"""The name of a table or a tournament, which is either typed or one of the room's defaults."""

from typing import Any

from django.db import models

from tables.engine.facts import as_fact
from tables.engine.text import Fact, Text
from tables.live.models.fact_field import FactField


def name_columns(title: str) -> dict[str, str]:
    """For a name that was typed, or one from engine/default_names.py."""
    is_default = isinstance(as_fact(title).words, Text)
    return {"name": str(title), "default_name": title if is_default else ""}


def title_from(name: str, default_name: str) -> Fact:
    return as_fact(default_name if default_name == name else name)


class Titled(models.Model):
    """Show `title`, with `say`. `name` is its English, for the admin, searches and files."""

    name: Any
    default_name = FactField(default="", editable=False)  # counts while its English is `name`

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.default_name and self.default_name != self.name:
            self.default_name = ""
            if fields := kwargs.get("update_fields"):
                kwargs["update_fields"] = [*fields, "default_name"]
        super().save(*args, **kwargs)

    @property
    def title(self) -> Fact:
        return title_from(self.name, self.default_name)
