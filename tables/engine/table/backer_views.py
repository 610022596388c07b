"""What everyone sees of the backers: all of them in a snapshot, and after that each change.

They are not in the view, because a hundred backers would swell every frame.
"""

from collections.abc import Mapping

from tables.engine.blackjack.events import RoundEnded
from tables.engine.blackjack.round import StakeBehind
from tables.engine.table import purses
from tables.engine.table.events import BackersChanged, BackerView, PurseView, StakesView
from tables.engine.table.stacks import can_refill
from tables.engine.table.state import State
from tables.engine.table.step import Step


def backer_views(state: State) -> list[BackerView]:
    players = state.backers | _behind(state) | state.purses
    return [shown for player in players if (shown := _backer_view(state, player))]


def announce(step: Step) -> None:
    """After every command. A round's backers are paid on the screens when its players are."""
    before, after = step.before, step.state
    if not (before.backers or after.backers or _behind(before) or after.purses):
        return
    players = _changed(before.backers, after.backers)
    players |= _changed(_behind(before), _behind(after)) | _changed(before.purses, after.purses)
    if before.rules is not after.rules or before.options is not after.options:
        players |= after.backers.keys()  # who can refill depends on both
    event = BackersChanged([], [])
    for player in sorted(players):
        if (shown := _backer_view(after, player)) == _backer_view(before, player):
            continue
        if shown:
            event.backers.append(shown)
        else:
            event.gone.append(player)
    if event.backers or event.gone:
        endings = (place for place, each in enumerate(step.events) if isinstance(each, RoundEnded))
        step.events.insert(next(endings, len(step.events)), event)


def _backer_view(state: State, player: int) -> BackerView | None:
    """Someone who has just been seated is still shown, until their stake behind is paid."""
    backer, playing = state.backers.get(player), _behind(state).get(player)
    purse = state.purses.get(player)
    known = backer or playing or (purse if purse and not purse.has_sat else None)
    if known is None:
        return None
    return BackerView(
        player=player,
        name=known.name,
        stack=state.chips_of(player).stack,
        net=backer.net if backer else 0,
        bet=backer.bet if backer else None,
        playing=StakesView(playing.seat, playing.bet, playing.stakes) if playing else None,
        last=backer.last if backer else None,
        can_refill=backer is not None and can_refill(state, backer),
        leaving=backer is not None and backer.leaving is not None,
        purse=PurseView(purses.chips_in(state, purse), purses.net_of(state, purse), purse.refills)
        if purse
        else None,
        left=known is purse,
    )


def _behind(state: State) -> dict[int, StakeBehind]:
    return state.round.behind if state.round else {}


def _changed(old: Mapping[int, object], new: Mapping[int, object]) -> set[int]:
    if old is new:
        return set()
    return {key for key, value in new.items() if old.get(key) is not value} | (old.keys() - new)
