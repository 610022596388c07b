"""A friends' table on a club's night. It has no host, so that all its tables play the same game."""

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import line
from tables.engine.table.commands import Sit
from tables.engine.table.modes.friends import FriendsMode
from tables.engine.table.step import Step
from tables.engine.text import msg


class NightMode(FriendsMode):
    shares_stacks = True
    host_tools = False
    host_sets_rules = False

    def sit(self, step: Step, command: Sit) -> None:
        """Nobody waits in line for a person to leave, since another table will open."""
        state = step.state
        taken = len(state.people) + line.ahead_of(state, command.player)
        if taken >= state.rules.seat_count and command.player not in state.players:
            raise Refusal(ErrorCode.SEAT_TAKEN, msg("Every seat is taken."))
        super().sit(step, command)
