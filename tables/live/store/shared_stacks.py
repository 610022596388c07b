"""Finding a player's stack among the tables of a club's night."""

import os
from collections.abc import Mapping

from tables.clubs.models import tables_of_the_same_night
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.shared_stacks import Arrival, steps_before
from tables.engine.table.shoes import SEED_BYTES
from tables.engine.table.state import State
from tables.engine.table.step import Step
from tables.engine.text import msg
from tables.live.store.purses import tables_keeping_a_stack


def steps_to_bring_stack(
    table_id: int, command: Arrival, locked: Mapping[int, State], now: int
) -> list[tuple[int, Step]]:
    """Call it with the ledger written up to date. Raises `Refusal`."""
    tables = set(tables_of_the_same_night(table_id))
    # A table is missing if it is damaged, or was opened since the others were locked.
    if tables_keeping_a_stack(command.player).filter(pk__in=tables - locked.keys()).exists():
        reason = msg("Your chips are at a table that cannot be reached just now. Try again.")
        raise Refusal(ErrorCode.SEATED_ELSEWHERE, reason)
    states = {pk: state for pk, state in locked.items() if pk in tables}
    return steps_before(command, table_id, states, now, lambda: os.urandom(SEED_BYTES))
