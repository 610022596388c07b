"""The planner's figures in templates."""

from math import ceil, isfinite

from django import template

from tables.engine.blackjack.counting.run import Estimate
from tables.engine.text import Number, msg
from tables.language.words import say, with_true_minus
from tables.practice.planner import rounding

register = template.Library()


@register.filter
def money(amount: float) -> str:
    return with_true_minus(rounding.money(amount))


@register.filter
def signed_money(amount: float) -> str:
    return with_true_minus(rounding.money(amount, signed=True))


@register.filter
def give_or_take(amount: Estimate, signed: bool = False) -> str:
    """An amount and its margin, to the same decimal place."""
    places = 2 if amount.margin < 1 else 1 if amount.margin < 10 else 0
    value = with_true_minus(Number(amount.value, places, signed=signed))
    return f"{value} ± {say(Number(amount.margin, places))}"


@register.filter
def whole_money(amount: int) -> str:
    return with_true_minus(Number(amount, signed=True))


@register.filter
def signed_share(share: float, places: int = 1) -> str:
    return with_true_minus(Number(share, places, signed=True, share=True))


@register.filter
def share(share: float, places: int = 1) -> str:
    return say(Number(share, places, share=True))


@register.filter
def margin(part: float) -> str:
    """Rounded up, since no simulated figure is exact."""
    return share(ceil(part * 1000) / 1000)


@register.filter
def chance(share: float) -> str:
    return say(rounding.chance(share))


@register.filter
def interval(estimate: Estimate, kind: str) -> str:
    """Its two ends, each written by the filter of this name. Empty if they look the same."""
    write = register.filters[kind]
    if not isfinite(estimate.high):
        return say(msg("%(at)s or more", at=write(estimate.low))) if isfinite(estimate.low) else ""
    low, high = write(estimate.low), write(estimate.high)
    return "" if low == high else say(msg("%(low)s to %(high)s", low=low, high=high))
