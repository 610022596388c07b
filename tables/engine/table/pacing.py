"""What each pace does to the pauses at a table. The game's own pauses are for the normal one."""

from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.blackjack.events import RoundEnded
from tables.engine.blackjack.pace import RESULTS
from tables.engine.table import showdown
from tables.engine.table.state import Pace
from tables.engine.table.step import Step


class Timing(NamedTuple):
    percent: int  # of the dealer's usual pauses, and of the bots'
    results_ms: int  # how long a round's results are shown
    rebet_ms: int  # and how long after that an automatic rebet is placed


TIMINGS = {
    Pace.NORMAL: Timing(percent=100, results_ms=RESULTS, rebet_ms=3000),
    Pace.FAST: Timing(percent=33, results_ms=1200, rebet_ms=2000),
    Pace.INSTANT: Timing(percent=0, results_ms=400, rebet_ms=1000),
}


def shorten_pauses(step: Step) -> None:
    pace = step.state.pace
    if pace is Pace.NORMAL or (step.state.scoresheet and showdown.is_unhurried(step.before)):
        return
    percent, results_ms, _ = TIMINGS[pace]
    for index, event in enumerate(step.events):
        if event.after:
            after = results_ms if isinstance(event, RoundEnded) else event.after * percent // 100
            step.events[index] = replace(event, after=after)
