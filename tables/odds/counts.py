"""The count at a practice table, from its finished rounds and its public view."""

from collections.abc import Collection
from functools import lru_cache

from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.shown import shown_in, unseen_at_decisions
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import Card
from tables.engine.refusal import Refusal
from tables.engine.table.stored import RECORDS
from tables.engine.table.view import View
from tables.history.models import Round
from tables.practice.counting.models import CountingChoice


def system_at(table_id: int, round_number: int | None = None) -> System | None:
    """The one in use in that round, or else now."""
    choices = CountingChoice.objects.filter(table=table_id)
    if round_number is not None:
        choices = choices.filter(first_round__lte=round_number)
    latest = choices.order_by("first_round").values_list("system", flat=True).last()
    return SYSTEMS.get(latest or "")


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


def right_by_count(
    table_id: int, record: RoundRecord, analysis: Analysis, indices: Indices
) -> Collection[int]:
    """The places among a round's decisions of those that the count bore out."""
    earlier = shown_before(table_id, record.shoe, record.result.round)
    try:
        shoes = list(unseen_at_decisions(record, earlier))
    except Refusal:
        return ()
    upcard, right = record.result.dealer[0], set()
    for place, (decision, unseen) in enumerate(zip(record.decisions, shoes, strict=True)):
        hand = decision.cards, upcard, decision.legal, decision.hand_count
        try:
            judgement, _ = judge_by_count(analysis, indices, indices.system.count_of(unseen), *hand)
        except NoAdvice:
            continue
        if not judgement.cost(decision.action).mistake:
            right.add(place)
    return right
