"""How often a visitor may have new rules analysed, in each process."""

from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from limits import RateLimitItemPerMinute
from limits.strategies import RateLimiter

from tables.engine.blackjack.rules import Rules
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority

PER_PLAYER = RateLimitItemPerMinute(15)
PER_ADDRESS = RateLimitItemPerMinute(30)
TOO_OFTEN = "That is a lot of new rules to work out the odds for. Try again in a minute."


def may_ask(request: HttpRequest, rules: Rules) -> bool:
    """Count these rules against the visitor and start on them, unless they are known already."""
    analyses = analyses_of(request)
    if analyses.knows(rules):
        return True
    limiter: RateLimiter = cast(ASGIRequest, request).scope["address_limiter"]
    allowances = [(PER_ADDRESS, "analyses by address", request.META.get("REMOTE_ADDR", ""))]
    if request.user.pk:
        allowances.append((PER_PLAYER, "analyses by player", str(request.user.pk)))
    # Tested first, so that one player's refusals do not use up their address's share.
    if not all(limiter.test(*allowance) for allowance in allowances):
        return False
    if not all(limiter.hit(*allowance) for allowance in allowances):
        return False
    analyses.if_ready(rules, Priority.GUEST_PAGE)
    return True
