"""How often a visitor may have new rules analysed, in each process."""

from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from casino.accounts.addresses import AddressLimiter
from casino.accounts.rate_limits import Allowance
from tables.engine.blackjack.rules import Rules
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority

PER_PLAYER = 15  # a minute
PER_ADDRESS = 30
TOO_OFTEN = "That is a lot of new rules to work out the odds for. Try again in a minute."


def may_ask(request: HttpRequest, rules: Rules) -> bool:
    """Count these rules against the visitor and start on them, unless they are known already."""
    analyses = analyses_of(request)
    if analyses.knows(rules):
        return True
    address = Allowance(request, "analyses", PER_ADDRESS)
    # The player comes first, so that their refusals do not use up the address's share.
    if address.is_spent() or not (_count_for_player(request) and address.spend()):
        return False
    analyses.if_ready(rules, Priority.GUEST_PAGE)
    return True


def _count_for_player(request: HttpRequest) -> bool:
    limiter: AddressLimiter = cast(ASGIRequest, request).scope["address_limiter"]
    player = request.user.pk
    return player is None or limiter.hit(("analyses", f"player {player}"), PER_PLAYER, 60)
