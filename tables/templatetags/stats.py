"""How the stats pages write their figures."""

from datetime import datetime, timedelta
from math import floor

from django import template
from django.utils import timezone

from tables.engine.chips import CHIP
from tables.engine.text import Number, counted_chips, msg
from tables.history.models import Round
from tables.language.words import say

register = template.Library()

USUAL_WAIT = timedelta(minutes=1)  # far more than a round waits to be graded, without a backlog


@register.inclusion_tag("stats/backlog.html")
def grading_backlog() -> dict[str, datetime | None]:
    """Says so while the figures are behind, as they are for a time after some upgrades."""
    waiting = Round.objects.filter(graded=False).order_by("pk")
    oldest = waiting.values_list("ended_at", flat=True).first()
    return {"since": oldest if oldest and oldest < timezone.now() - USUAL_WAIT else None}


@register.filter
def percent(share: float) -> str:
    """Rounded down, so that 100% means every time."""
    return say(Number(floor(share * 1000 + 1e-9) / 1000, share=True))


@register.filter
def tone(amount: int) -> str:
    return "won" if amount > 0 else "lost" if amount < 0 else ""


@register.filter
def unsigned_chips(amount: int) -> str:
    """Like "12.5 chips"."""
    return say(counted_chips(abs(amount)))


@register.filter
def compact(number: float) -> str:
    """Short enough for an axis: 20,000 is "20k"."""
    if number >= 1_000_000 and number % 10_000 == 0:
        # Translators: Millions, on a chart's axis. Keep it as short. Never 万 or 亿.
        return say(msg("%(millions)sM", millions=Number(number / 1_000_000)))
    if number >= 10_000 and number % 100 == 0:
        # Translators: Thousands, on a chart's axis. Keep it as short. Never 万.
        return say(msg("%(thousands)sk", thousands=Number(number / 1000)))
    return say(Number(number, places=0))


@register.filter
def compact_chips(amount: int) -> str:
    return compact(amount // CHIP)
