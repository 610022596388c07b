"""Setting how a learner counts and bets at their practice table."""

from django.db import transaction

from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.table.stored import STATES
from tables.live.models.table import Table
from tables.practice.counting.models import CountingChoice


def choose_counting(table: Table, system_key: str, ramp: Ramp | None) -> None:
    """It never changes how a decision or a bet that has been made is judged."""
    if (view := table.live.view()) is None:
        first_round = table.rounds.count() + 1
    elif _has_decided(table) or (ramp and view.phase != "betting"):
        first_round = view.round + 1
    else:
        first_round = view.round
    choice = {"system": system_key, "ramp": str(ramp or "")}
    with transaction.atomic():
        CountingChoice.objects.filter(table=table, first_round__gt=first_round).delete()
        CountingChoice.objects.update_or_create(choice, table=table, first_round=first_round)


def _has_decided(table: Table) -> bool:
    round_ = STATES.decode(table.live.state).round
    return round_ is not None and any(not round_.spots[each.seat].bot for each in round_.decisions)
