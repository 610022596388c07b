"""Tags and filters that are built into every template."""

from django import template
from django.conf import settings

from tables.engine import default_names
from tables.engine.text import Number, chips
from tables.language.words import current_language, say

register = template.Library()

register.filter("say", say)


@register.filter
def player_name(stored: str) -> str:
    """For a name that may be a stand-in, such as "Former player"."""
    return say(default_names.player_name(stored))


@register.filter
def number(value: float, places: int | None = None) -> str:
    return say(Number(value, places))


@register.filter
def chips_as_count(amount: int) -> int:
    """For `{% blocktranslate count %}`, which cannot take half a chip."""
    return current_language().whole_count(chips(amount))


@register.simple_tag
def languages_in_themselves() -> list[tuple[str, str]]:
    """Django's own `get_available_languages` would translate their names."""
    return list(settings.LANGUAGES)
