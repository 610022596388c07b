"""How often a visitor may have new rules analysed, in each process."""

from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from casino.accounts.addresses import AddressLimiter
from casino.accounts.rate_limits import Allowance
from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.rules import Rules
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority

PER_PLAYER = 15  # a minute
PER_ADDRESS = 30
INDICES_PER_PLAYER = 4
INDICES_PER_ADDRESS = 8
TOO_OFTEN = "That is a lot of new rules to work out the odds for. Try again in a minute."


def may_ask(request: HttpRequest, rules: Rules) -> bool:
    """Count these rules against the visitor and start on them, unless they are known already."""
    analyses = analyses_of(request)
    if analyses.knows(rules):
        return True
    if allowed := _spend(request, "analyses", PER_PLAYER, PER_ADDRESS):
        analyses.if_ready(rules, Priority.GUEST_PAGE)
    return allowed


def indices_for(request: HttpRequest, rules: Rules, system: System) -> Indices | None:
    """None until they are ready. It starts on them, if the visitor has not asked too often."""
    cache = analyses_of(request).indices
    if cache.knows(rules) or _spend(request, "indices", INDICES_PER_PLAYER, INDICES_PER_ADDRESS):
        every_system = cache.if_ready(rules, Priority.INDICES)
        return every_system[system.key] if every_system else None
    return None


def _spend(request: HttpRequest, what: str, per_player: int, per_address: int) -> bool:
    address = Allowance(request, what, per_address)
    if address.is_spent():
        return False
    limiter: AddressLimiter = cast(ASGIRequest, request).scope["address_limiter"]
    player = request.user.pk
    # The player comes first, so that their refusals do not use up the address's share.
    if player is not None and not limiter.hit((what, f"player {player}"), per_player, 60):
        return False
    return address.spend()
