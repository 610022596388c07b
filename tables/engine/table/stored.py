"""What a table stores as JSON, and how each older format becomes today's.

A new field with a default needs no upgrade. For any other change, add a function to the list, and
raise the default of the struct's own `format` field to match.
"""

from typing import Any

from tables.engine.blackjack.results import RoundRecord
from tables.engine.events import Event
from tables.engine.formats import StoredFormat
from tables.engine.table import (
    notice_facts,  # noqa: F401 (its facts can be read once it is imported)
    old_words,
)
from tables.engine.table.commands import Assignment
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


def _state_2_to_3(state: dict[str, Any]) -> dict[str, Any]:
    """Format 2 called a scoresheet a "heat", and held English where there are now facts.

    It kept each player in their one seat, and their stack in a round with that seat's "box".
    """
    state["players"] = {}
    for key, seat in state["seats"].items():
        state["players"][str(seat["player"])] = seat | {"seat": seat["number"]}
        kept = seat.keys() & {"number", "player", "bet", "last_bet", "stand_ahead"}
        state["seats"][key] = {name: seat[name] for name in kept}
    if round_ := state["round"]:
        round_["spots"] = spots = round_.pop("boxes")
        round_["stacks"] = {str(spot["player"]): spot.pop("stack") for spot in spots.values()}
    if state.get("last"):
        old_words.upgrade_result(state["last"])
    if heat := state.pop("heat", None):
        state["scoresheet"] = _from_terms(heat["terms"]) | {
            "opens_at": heat["opens_at"],
            "button": heat["button"],
            "scorecards": heat["cards"],
            "shown_at": heat["landings"],
        }
    return state


def _events_1_to_2(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Format 1 held English where there are now facts."""
    for event in events:
        match event["type"]:
            case "notice":
                event["text"] = old_words.old_notice(event["text"])
            case "settled":
                old_words.upgrade_seat_result(event["result"])
            case "round_ended":
                old_words.upgrade_void(event)
    return events


def _record_1_to_2(record: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held English where there are now facts."""
    old_words.upgrade_result(record["result"])
    return record


def _assignment_1_to_2(old: dict[str, Any]) -> dict[str, Any]:
    kept = {"players": old["field"], "button": old["button"], "at_once": old["at_once"]}
    return _from_terms(old["terms"]) | kept


def _from_terms(terms: dict[str, Any]) -> dict[str, Any]:
    stage = {name: terms.pop(name) for name in ("final", "rounds", "chips")}
    return terms | {"stage": stage}


STATES: StoredFormat[State] = StoredFormat(State, [_state_1_to_2, _state_2_to_3])
EVENTS: StoredFormat[list[Event]] = StoredFormat(list[AnyEvent], [_events_1_to_2])
ASSIGNMENTS: StoredFormat[Assignment] = StoredFormat(Assignment, [_assignment_1_to_2])
RECORDS: StoredFormat[RoundRecord] = StoredFormat(RoundRecord, [_record_1_to_2])
