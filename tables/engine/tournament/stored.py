"""A tournament's state as JSON, and how each older format becomes today's."""

from typing import Any

from tables.engine.formats import StoredFormat
from tables.engine.tournament.state import TournamentState


def _1_to_2(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept the tables of both stages in one list, and scorecards in the entries."""
    plan, tables = state["plan"], state.pop("lineups")
    state["stages"] = []
    for name, rounds in (("qualifying", plan["rounds"]), ("final", plan["final_rounds"])):
        final = name == "final"
        stage = {
            "format": {"final": final, "rounds": rounds, "chips": plan["chips"]},
            "tables": [table for table in tables if table["final"] == final],
            "scorecards": {p: each[name] for p, each in state["entries"].items() if name in each},
        }
        if stage["tables"]:
            state["stages"].append(stage)
    return state


TOURNAMENTS: StoredFormat[TournamentState] = StoredFormat(TournamentState, [_1_to_2])
