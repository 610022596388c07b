"""The counting system and the bet ramp that a page is for."""

from django.http import Http404, HttpRequest

from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.systems import HI_LO, System, UnknownSystem, find_system
from tables.odds.counts import plan_at, system_at
from tables.practice.own_table import practice_table_of


def system_asked_for(request: HttpRequest) -> System:
    """The one in the address, or else the one in use at the player's practice table."""
    if name := request.GET.get("system"):
        try:
            return find_system(name)
        except UnknownSystem as error:
            raise Http404(str(error)) from None
    table = practice_table_of(request.user.pk)
    return (system_at(table.pk) if table else None) or HI_LO


def ramp_asked_for(request: HttpRequest, system: System) -> Ramp | None:
    """The one in the address, where empty means none, or else the player's own for this system.

    Raises `InvalidRamp`.
    """
    if (steps := request.GET.get("ramp")) is not None:
        return Ramp.parse(steps) if steps.strip() else None
    table = practice_table_of(request.user.pk)
    plan = plan_at(table.pk) if table else None
    return plan.ramp if plan and plan.system is system else None
