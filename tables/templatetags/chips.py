"""`{% bankroll_of user as bankroll %}`, for the account pages, whose views know no tables."""

from django import template

from tables.accounts.models import Player
from tables.chips import bankroll

register = template.Library()


@register.simple_tag
def bankroll_of(player: Player) -> bankroll.Bankroll:
    return bankroll.bankroll_of(player.pk)
