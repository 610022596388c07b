"""A column that holds a fact: a key and its values, which each reader gets in their language."""

from typing import Any

from django.db import models
from msgspec import DecodeError

from tables.engine.facts import as_fact, read_fact
from tables.engine.text import Fact


class FactField(models.TextField[str, Fact]):
    """It takes a `Fact`, or words to be kept as they are. Show it with `say`."""

    def get_prep_value(self, value: str) -> str:
        return as_fact(value).stored.decode()

    def from_db_value(self, value: str | None, *_: Any) -> Fact | None:
        return None if value is None else fact_in_column(value)  # an outer join gives None


def tells_of_void(column: str) -> models.Q:
    """For stored events or a record. A void round's reason is a fact, or typed words."""
    contains = f"{column}__contains"
    return models.Q((contains, '"void":[')) | models.Q((contains, '"void":"'))


def fact_in_column(stored: str) -> Fact:
    """One that is damaged is shown as it stands, so that it cannot keep a player from a table."""
    try:
        return read_fact(stored.encode())
    except (DecodeError, ValueError):
        return as_fact(stored)
