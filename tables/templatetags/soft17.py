"""Template filters that many pages share."""

from django import template

from tables.engine import text
from tables.engine.blackjack import words
from tables.language.words import say

register = template.Library()

register.filter("headline", words.headline)
register.filter("details", words.details)


@register.filter
def chips(amount: int) -> str:
    return say(text.chips(amount))


@register.filter
def signed_chips(amount: int) -> str:
    return say(text.chips(amount, signed=True))
