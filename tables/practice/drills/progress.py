"""What a player knows: from their answers in the drills, and from their mistakes at tables."""

from collections.abc import Collection, Sequence
from typing import Annotated

from django.db import transaction
from msgspec import Meta, Struct

from tables.accounts.models import Player
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.practice.drills.chart_facts import ChartFact
from tables.practice.drills.index_deck import index_fact
from tables.practice.drills.models import DrillProgress
from tables.practice.drills.spacing import Memory, after_answer, after_table_mistake
from tables.stats.models import Habit


class DrillAnswer(Struct, frozen=True):
    fact: str
    right: bool
    serial: Annotated[int, Meta(gt=0, lt=2**53)]  # the time that it was given, and never repeated


def memories_of(player: int, facts: Collection[str] | None = None) -> dict[str, Memory]:
    """Of these facts, or of all."""
    drilled = DrillProgress.objects.filter(player=player)
    if facts is not None:
        drilled = drilled.filter(fact__in=facts)
    rows = drilled.values_list("fact", "level", "answered_at")
    memories = {fact: Memory(level, at) for fact, level, at in rows}
    columns = ("chosen", "better", "holding", "total", "upcard", "system", "index_key", "dealt_at")
    habits = Habit.objects.filter(player=player).values_list(*columns)
    for chosen, better, holding, total, upcard, system, index_key, at in habits:
        row = ChartRow(HandKind(holding), total)
        if system:
            fact = index_fact(system, index_key)
        else:
            fact = ChartFact.missed_by(Action(chosen), Action(better), row, upcard).key
        memories[fact] = after_table_mistake(memories.get(fact), at)
    return memories


def save_answers(player: int, answers: Sequence[DrillAnswer], now: int) -> None:
    """An answer no later than the last one saved for its fact is a copy, and changes nothing."""
    facts = {answer.fact for answer in answers}
    with transaction.atomic():
        # A copy that is sent at the same moment waits here.
        Player.objects.select_for_update(no_key=True).get(pk=player)
        stored = DrillProgress.objects.filter(player=player, fact__in=facts)
        serials, memories = dict(stored.values_list("fact", "serial")), memories_of(player, facts)
        changed = {}
        for answer in sorted(answers, key=lambda answer: answer.serial):
            fact = answer.fact
            if answer.serial > serials.get(fact, 0):
                serials[fact] = answer.serial
                memories[fact] = changed[fact] = after_answer(memories.get(fact), answer.right, now)
        DrillProgress.objects.bulk_create(
            [
                DrillProgress(
                    player_id=player, fact=fact, level=level, answered_at=at, serial=serials[fact]
                )
                for fact, (level, at) in changed.items()
            ],
            update_conflicts=True,
            unique_fields=["player", "fact"],
            update_fields=["level", "answered_at", "serial"],
        )
