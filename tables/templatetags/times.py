"""Dates and times, as the reader's language writes them."""

from datetime import date, datetime

from babel.dates import format_skeleton
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from tables.language.words import current_language

register = template.Library()


@register.filter
def time_element(at: datetime) -> str:
    """parts/time.html, for a blank in a message."""
    return mark_safe(render_to_string("parts/time.html", {"at": at}).strip())


@register.filter(expects_localtime=True)
def day(at: date, skeleton: str) -> str:
    """`skeleton` names the parts to show, as Unicode's do: "MMMd" gives "30 Dec" or "12月30日"."""
    return format_skeleton(skeleton, at, locale=current_language().locale)
