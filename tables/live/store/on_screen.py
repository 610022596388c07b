"""Whose emblems a table's pages need: everyone's in a snapshot, and after that each newcomer's.

So no state or event holds an emblem, and the frames of play carry none.
"""

from collections.abc import Iterable

from tables.engine.events import Event
from tables.engine.table.events import Renamed, Said, Sat
from tables.engine.table.state import State
from tables.engine.table.step import Step

_INTRODUCTIONS = (Said, Sat, Renamed)  # a change of emblem comes as a `Renamed`


def everyone(state: State, events: Iterable[Event]) -> set[int]:
    in_line = (waiter.player for waiter in state.line)
    return {*state.players, *state.backers, *state.purses, *in_line, *_introduced(events)}


def newcomers(step: Step) -> set[int]:
    """It is asked at every step, so it skips what has not changed."""
    before, after = step.before, step.state
    found = _introduced(step.events) | (after.players.keys() - before.players.keys())
    if after.backers is not before.backers:
        found |= after.backers.keys() - before.backers.keys()
    if after.purses is not before.purses:
        found |= after.purses.keys() - before.purses.keys()
    if after.line is not before.line:
        found |= {waiter.player for waiter in after.line if waiter not in before.line}
    return found


def _introduced(events: Iterable[Event]) -> set[int]:
    return {event.player for event in events if isinstance(event, _INTRODUCTIONS)}
