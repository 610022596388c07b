"""Template filters that many pages share."""

from django import template

from tables.engine import text
from tables.engine.blackjack import words
from tables.engine.blackjack.rules import Rules
from tables.language.words import say

register = template.Library()


@register.filter
def headline(rules: Rules) -> list[str]:
    return [say(phrase) for phrase in words.headline(rules)]


@register.filter
def details(rules: Rules) -> list[str]:
    return [say(phrase) for phrase in words.details(rules)]


@register.filter
def chips(amount: int) -> str:
    return say(text.chips(amount))


@register.filter
def signed_chips(amount: int) -> str:
    return say(text.chips(amount, signed=True))
