"""How often a visitor may have new rules analysed, in each process."""

from django.http import HttpRequest

from tables.accounts.addresses import PEOPLE_PER_ADDRESS, network_of
from tables.accounts.rate_limits import Allowance
from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.rules import Rules
from tables.engine.text import msg
from tables.language.words import say_later
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority, VisitorKey
from tables.odds.worker.run_order import RunOrder

PER_PLAYER = 15  # a minute
PER_ADDRESS = PEOPLE_PER_ADDRESS  # for those without a name
INDICES_PER_PLAYER = 4
RUNS_PER_PLAYER = 6
TOO_OFTEN = say_later(
    msg("That is a lot of new rules to work out the odds for. Try again in a minute.")
)


def may_ask(request: HttpRequest, rules: Rules) -> bool:
    """Start on these rules in the visitor's turn. Only new ones count against the visitor."""
    analyses = analyses_of(request)
    if allowed := analyses.knows(rules) or _spend(request, "analyses", PER_PLAYER):
        analyses.if_ready(rules, Priority.GUEST_PAGE, _visitor(request))
    return allowed


def indices_for(request: HttpRequest, rules: Rules, system: System) -> Indices | None:
    """None until they are ready. It starts on them, if the visitor has not asked too often."""
    cache = analyses_of(request).indices
    if cache.knows(rules) or _spend(request, "indices", INDICES_PER_PLAYER):
        every_system = cache.if_ready(rules, Priority.INDICES, _visitor(request))
        return every_system[system.key] if every_system else None
    return None


def run_for(request: HttpRequest, rules: Rules, indices: Indices) -> Run | None:
    """As `indices_for`, for a simulation of play by those indices."""
    cache, order = analyses_of(request).runs, RunOrder(rules, indices)
    if cache.knows(order) or _spend(request, "runs", RUNS_PER_PLAYER):
        return cache.if_ready(order, Priority.RUN, _visitor(request))
    return None


def _spend(request: HttpRequest, what: str, per_player: int) -> bool:
    return Allowance(request, what, PER_ADDRESS, per_player, request.user.pk).spend()


def _visitor(request: HttpRequest) -> VisitorKey:
    return VisitorKey(network_of(request.META.get("REMOTE_ADDR", "")), request.user.pk)
