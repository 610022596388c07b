"""The count at a practice table, from its finished rounds and its public view."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.judgement import judge_round_by_count
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.shown import shown_in
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.judgement import Judgements, judge_round
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import Card
from tables.engine.refusal import Refusal
from tables.engine.table.stored import RECORDS
from tables.engine.table.view import View
from tables.history.models import Round
from tables.practice.counting.models import CountingChoice


class BetPlan(NamedTuple):
    system: System
    ramp: Ramp


def system_at(table_id: int, round_number: int | None = None) -> System | None:
    """The one in use in that round, or else now."""
    choices = CountingChoice.objects.filter(table=table_id)
    if round_number is not None:
        choices = choices.filter(first_round__lte=round_number)
    latest = choices.order_by("first_round").values_list("system", flat=True).last()
    return SYSTEMS.get(latest or "")


def plan_at(table_id: int) -> BetPlan | None:
    """The one that the learner chose last."""
    return plans_in(table_id, [inf])[0]


def plans_in(table_id: int, rounds: Sequence[float]) -> list[BetPlan | None]:
    choices = list(CountingChoice.objects.filter(table=table_id).order_by("-first_round"))
    chosen = (next((each for each in choices if each.first_round <= at), None) for at in rounds)
    return [
        BetPlan(SYSTEMS[each.system], Ramp.parse(each.ramp)) if each and each.ramp else None
        for each in chosen
    ]


def shown_before(table_id: int, shoe: int, round_number: int) -> list[Card]:
    """The cards of a shoe's earlier rounds, in no order."""
    rounds = Round.objects.filter(table=table_id, shoe_number=shoe)
    return [
        card
        for number, text in rounds.values_list("number", "record_json")
        if number < round_number
        for card in _shown(text)
    ]


@lru_cache(2048)  # every bet and decision asks about all of a shoe's rounds again
def _shown(record_json: str) -> list[Card]:
    return shown_in(RECORDS.decode(record_json).result)


def on_table(view: View) -> list[Card | None]:
    hands = [view.dealer, *(hand for seat in view.seats for hand in seat.hands)]
    return [card for hand in hands if hand for card in hand.cards]


def judgements_at(
    table_id: int, record: RoundRecord, analysis: Analysis, indices: Indices | None
) -> Judgements:
    """What the coach and the stats make of a round. `indices` are given if it was counted."""
    if indices:
        earlier = shown_before(table_id, record.shoe, record.result.round)
        with suppress(Refusal):  # a round that does not replay has no counts
            return judge_round_by_count(analysis, indices, record, earlier)
    return judge_round(analysis, record)
