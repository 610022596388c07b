"""What a table stores as JSON, and how each older format becomes today's.

A new field with a default needs no upgrade. For any other change, add a function to the list, and
raise the default of the struct's own `format` field to match.
"""

from typing import Any

from tables.engine.blackjack.results import RoundRecord
from tables.engine.events import Event
from tables.engine.formats import StoredFormat
from tables.engine.table.commands import Direct
from tables.engine.table.events import AnyEvent
from tables.engine.table.state import State


def _state_1_to_2(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept a round's hands and chips in the seats. Format 2 keeps them in its boxes."""
    state["countdown"] = state.pop("clock")
    state["leases"] = state.pop("audiences")
    state["shoe"]["order"] = state["shoe"].pop("shoe")
    if round_ := state["round"]:
        round_["number"], round_["boxes"] = state["round_number"], {}
        for key, seat in state["seats"].items():
            if "hands" not in seat:
                continue
            box = {"seat": seat["number"], "stack": seat.get("stack", 0)}
            box |= {name: seat[name] for name in ("player", "name", "bot") if name in seat}
            for name in ("bet", "hands", "insurance", "side_results"):
                if name in seat:
                    box[name] = seat.pop(name)
            seat["stack"] = seat.pop("arriving", 0)
            round_["boxes"][key] = box
    return state


STATES: StoredFormat[State] = StoredFormat(State, [_state_1_to_2])
EVENTS: StoredFormat[list[Event]] = StoredFormat(list[AnyEvent])
ORDERS: StoredFormat[Direct] = StoredFormat(Direct)
RECORDS: StoredFormat[RoundRecord] = StoredFormat(RoundRecord)
