"""On a club's night a person has one stack, which follows them from table to table."""

from collections.abc import Callable, Mapping

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import line, purses
from tables.engine.table.apply import apply
from tables.engine.table.commands import CarryOver, Leave, Sit, StandBehind
from tables.engine.table.modes import mode_of
from tables.engine.table.state import State
from tables.engine.table.step import Step
from tables.engine.text import msg

Arrival = Sit | StandBehind | CarryOver


def steps_before(
    command: Arrival, here: int, tables: Mapping[int, State], now: int, seed: Callable[[], bytes]
) -> list[tuple[int, Step]]:
    """The steps that take the player from any other table and bring their stack to table `here`.

    It raises `Refusal` if the command would then be refused, so nobody loses a seat for nothing.
    """
    player, state = command.player, tables[here]
    if isinstance(command, CarryOver) and not _knows(state, command.guest):
        return []
    steps = []
    for table, other in tables.items():
        if table == here or not _knows(other, player):
            continue
        if other.is_in_round(player):
            reason = msg(
                "You are in a round at %(table)s. Move when it has ended.", table=other.options.name
            )
            raise Refusal(ErrorCode.SEATED_ELSEWHERE, reason)
        if other.stakeholder(player) or line.has(other, player):
            left = apply(other, Leave(player), now, seed())
            steps.append((table, left))
            other = left.state
        if player in other.purses:
            going, coming = (Step(each, mode_of(each.options), now, b"") for each in (other, state))
            purses.take_in(coming, purses.send_away(going, player))
            steps += [(table, going), (here, coming)]
            state = coming.state
    if steps:
        apply(state, command, now, seed())
    return steps


def _knows(state: State, player: int) -> bool:
    return player in state.purses or line.has(state, player)
