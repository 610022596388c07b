"""A learner's own table: its chips are worth nothing, and it waits for them however long."""

from tables.engine.table.mode import Wait
from tables.engine.table.modes.lobby import LobbyMode
from tables.engine.table.state import State
from tables.engine.text import msg


class PracticeMode(LobbyMode):
    chips_apart = True
    chips_name = msg("Practice chips")
    resets = True
    listed = False
    host_only = True
    has_backers = False
    host_sets_rules = True
    has_clocks = False
    frees_idle_seats = False
    teaches = True

    def wait(self, state: State) -> Wait | None:
        """The learner's decisions are timed only when the table is closing."""
        awaits_a_bot = any(player.bot for player in state.players_at(state.awaited))
        if state.round and state.options.open and not awaits_a_bot:
            return None
        return super().wait(state)
