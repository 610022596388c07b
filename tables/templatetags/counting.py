"""Counts and edges in templates, as counters write them."""

from django import template

from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.chart import UPCARDS
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.text import Number
from tables.language.words import say, with_true_minus

register = template.Library()
register.filter("situation", words.situation)
register.filter("index_rule", words.rule)


@register.filter
def signed(count: float, places: int = 0) -> str:
    return with_true_minus(Number(count, places, signed=True))


@register.filter
def edge_pct(edge: float | None, places: int = 2) -> str:
    """The player's edge, with its sign."""
    if edge is None:
        return "–"
    return with_true_minus(Number(edge / 100, places, signed=True, share=True))


@register.filter
def pct(edge: float, places: int = 2) -> str:
    return say(Number(edge / 100, places, share=True))


@register.filter
def tags(system: System) -> list[tuple[str, int]]:
    return [(points_name(points), system.tags[points - 1]) for points in UPCARDS]


@register.simple_tag
def counting_systems() -> list[System]:
    return list(SYSTEMS.values())
