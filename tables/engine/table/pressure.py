"""Who goes out after a tournament's round: for want of chips, by a rising minimum, or knocked out.

The table follows these rules, and a screen can ask them about stacks that have not come about yet.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.chips import CHIP
from tables.engine.table.scoresheet import (
    LEFT_BY_KNOCK_OUTS,
    Exit,
    ForcedOut,
    Scorecard,
    Scoresheet,
)
from tables.engine.table.state import State


class Fate(NamedTuple):
    out: frozenset[int]
    winners: frozenset[int]  # at this table; empty unless the round is its last of the last stage


def is_decisive(state: State) -> bool:
    """Whether the round in hand is the tournament's last, or ends in a knock-out."""
    sheet = state.scoresheet
    return sheet is not None and (_is_last(sheet) or sheet.ends_in_a_knock_out)


def _is_last(sheet: Scoresheet) -> bool:
    ends_the_stage = sheet.played + 1 == sheet.stage.rounds or sheet.stopped
    return ends_the_stage and (sheet.stage.final or sheet.no_final)


def outcome(state: State, stacks: Mapping[int, int]) -> Fate:
    """Who would go out and who would win, if the round left these players with these stacks."""
    sheet = state.scoresheet
    assert sheet is not None
    out, left = going_out(state, stacks), scorecards_after(state, stacks)
    if not (_is_last(sheet) or (sheet.stage.final and len(left) - len(out) < 2)):
        return Fate(frozenset(out), frozenset())
    return Fate(frozenset(out), leaders(left))


def leaders(scorecards: Mapping[int, Scorecard]) -> frozenset[int]:
    best = max((each.result for each in scorecards.values()), default=None)
    return frozenset(player for player, each in scorecards.items() if each.result == best)


def scorecards_after(state: State, stacks: Mapping[int, int]) -> dict[int, Scorecard]:
    """Of those who are playing the round in hand, if it were to leave them with these stacks."""
    sheet, out = state.scoresheet, going_out(state, stacks)
    assert sheet is not None
    left: dict[int, Scorecard] = {}
    for player, stack in _staying(state, stacks).items():
        played = replace(sheet.scorecards[player], stacks=(*sheet.scorecards[player].stacks, stack))
        if player in out:
            played = replace(played, exit=Exit.SHORT, forced_out=out[player])
        left[player] = played
    return left


def going_out(state: State, stacks: Mapping[int, int]) -> dict[int, ForcedOut | None]:
    """Those who go out, each with the rule that forces it, or None if they lost their chips."""
    sheet, stacks = state.scoresheet, _staying(state, stacks)
    assert sheet is not None
    minimums, round_ = sheet.minimums or (state.rules.min_bet * CHIP,), sheet.played + 1
    needed = sheet.minimum_after(round_) or minimums[0]
    out = {
        player: None if stack < minimums[0] else ForcedOut.MINIMUM
        for player, stack in stacks.items()
        if stack < needed
    }
    if sheet.stage.final and len(out) == len(stacks):
        # The final is over, so its leader need not cover a rise.
        leader = _only_one_with(max(stacks.values(), default=0), stacks)
        if leader is not None and stacks[leader] >= state.rules.min_bet * CHIP:
            del out[leader]
    # Someone who is out already was the smallest stack.
    if not out and sheet.stage.knocks_out_after(round_) and len(stacks) > LEFT_BY_KNOCK_OUTS:
        smallest = _only_one_with(min(stacks.values()), stacks)
        return {} if smallest is None else {smallest: ForcedOut.KNOCK_OUT}
    return out


def _staying(state: State, stacks: Mapping[int, int]) -> dict[int, int]:
    """The stacks of all who are not leaving. A player who was not dealt in keeps their own."""
    players = state.players.values()
    return {each.id: stacks.get(each.id, each.stack) for each in players if not each.leaving}


def _only_one_with(stack: int, stacks: Mapping[int, int]) -> int | None:
    players = [player for player in stacks if stacks[player] == stack]
    return players[0] if len(players) == 1 else None
