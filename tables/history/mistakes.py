"""Which decisions of some finished rounds were mistakes. It never waits for the odds."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.grades import grade_round
from tables.history.models import Round
from tables.odds.cache import AnalysisCache
from tables.odds.counts import system_at
from tables.stats.models import RoundMistake


class Mark(NamedTuple):
    better: Action
    cost: int  # on average, in hundredths of a chip


Marks = dict[int, Mark]  # by the decision's place in the round's record


def marks_of(
    rounds: Iterable[Round], players: Collection[int], analyses: AnalysisCache
) -> dict[int, Marks]:
    """These players' mistakes, by round. A round that cannot be judged yet is left out.

    The grader has stored most. A round that it has not reached is judged here if its odds are in
    memory, so one that ended a moment ago is marked too.
    """
    found: dict[int, Marks] = {}
    graded = []
    for round_ in rounds:
        record = round_.record
        if record.result.void or not record.decisions:
            found[round_.pk] = {}
        elif round_.graded:
            found[round_.pk] = {}
            graded.append(round_.pk)
        elif system_at(round_.table_id, round_.number):
            continue  # the grader will see what the count called for
        elif analysis := analyses.if_ready(record.rules):
            found[round_.pk] = {
                place: Mark(mistake.better, round(cost))
                for seat in grade_round(record, analysis).seats
                if seat.result.player in players
                for place, mistake, cost in seat.costs
            }
    stored = RoundMistake.objects.filter(player__in=players, round__in=graded)
    for round_id, place, better, cost in stored.values_list("round", "decision", "better", "cost"):
        found[round_id][place] = Mark(Action(better), round(cost))
    return found
