"""Filters that are built into every template."""

from django import template

from tables.engine.text import Number
from tables.language.words import say

register = template.Library()

register.filter("say", say)


@register.filter
def number(value: float, places: int | None = None) -> str:
    return say(Number(value, places))
