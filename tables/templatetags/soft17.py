"""Template filters that many pages share."""

from django import template

from tables.engine.blackjack import words
from tables.engine.chips import format_chips

register = template.Library()

register.filter("chips", format_chips)
register.filter("headline", words.headline)
register.filter("details", words.details)


@register.filter
def signed_chips(amount: int) -> str:
    return format_chips(amount, signed=True)
