"""A stored table that plays for balances under a host's rules gets chips of its own instead.
It records the last ledger entry and the last round that were about balances."""

from django.db.models import Max

from tables.chips.models import LedgerEntry
from tables.engine.table import own_chips
from tables.engine.table.modes import mode_of
from tables.engine.table.state import State, TableKind
from tables.engine.table.step import Step
from tables.live.models.state import SeatApart
from tables.live.models.table import Table, starting_stack_for
from tables.live.store.ledger import write_ledger


def give_own_chips(table_id: int, state: State, now: int) -> Step:
    """Call it between rounds, with the ledger written up to date, and save the step."""
    step = Step(state, mode_of(state.options), now, seed=b"")  # the shoe stays
    own_chips.return_stacks(step)
    write_ledger([(table_id, transfer) for transfer in step.transfers], now)
    step.transfers.clear()
    table = Table.objects.get(pk=table_id)
    entries = LedgerEntry.objects.filter(table=table)
    table.change(
        by=None,
        why="Given its own chips, since an admin did not choose its rules",
        kind=TableKind.FRIENDS.value,
        starting_stack=starting_stack_for(table.rules),
        needs_own_chips=False,
        last_balance_entry=entries.aggregate(last=Max("pk", default=0))["last"],
        last_balance_round=state.round_number - 1,
    )
    seats = table.seats.values("player_id", "table_id", "number", "since")
    SeatApart.objects.bulk_create(SeatApart(**seat) for seat in seats)
    table.seats.all().delete()
    own_chips.issue_stacks(step, table.options)
    return step
