"""Counts and edges in templates, as counters write them."""

from django import template

from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.chart import UPCARDS
from tables.engine.blackjack.odds.holdings import points_name

register = template.Library()
register.filter("signed", words.signed)
register.filter("situation", words.situation)
register.filter("index_rule", words.rule)


@register.filter
def edge_pct(edge: float | None) -> str:
    return "–" if edge is None else f"{words.signed(edge, 2)}%"


@register.filter
def tags(system: System) -> list[tuple[str, str]]:
    return [(points_name(points), words.signed(system.tags[points - 1])) for points in UPCARDS]


@register.simple_tag
def counting_systems() -> list[System]:
    return list(SYSTEMS.values())
