"""Decks of flash cards from the strategy chart: the whole of it, or a part."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from django.utils.translation import gettext as _

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.chart import UPCARDS, ChartRow, HandKind
from tables.engine.blackjack.odds.holdings import TEN
from tables.practice.drills.chart_facts import (
    GAMES_KEPT,
    STAND_IN,
    Cards,
    ChartFact,
    facts_of,
    judgement_of,
)
from tables.practice.drills.chart_map import chart_map
from tables.practice.drills.flash_cards import Deck, DrilledGame, FlashCard, flash_card, real_cards

RARELY = 0.15  # the weight of a fact that few people need to learn
TWO_CARDS_SHARE = 0.75  # of the cards for a fact that longer hands ask too


@lru_cache(GAMES_KEPT)
def whole_chart(game: DrilledGame) -> Deck:
    return _deck(game, facts_of(game))


@lru_cache(GAMES_KEPT)
def one_kind(game: DrilledGame, kind: HandKind) -> Deck:
    return _deck(game, (f for f in facts_of(game) if f.row.kind is kind and not f.is_offer))


@lru_cache(GAMES_KEPT)
def surrender(game: DrilledGame) -> Deck:
    """The hands to give up, with their neighbours on the chart, or every answer would be alike."""
    facts = facts_of(game)
    given_up = [fact for fact in facts if fact.play is Action.SURRENDER]
    return _deck(
        game,
        (
            fact
            for fact, hands in facts.items()
            if len(hands[0]) == 2 and any(_are_close(fact, other) for other in given_up)
        ),
    )


def around_a_habit(game: DrilledGame, chosen: Action, row: ChartRow, upcard: int) -> Deck:
    """Its hand against every upcard, starting where it goes wrong. Insurance has any hand.

    Where it can, it deals hands that allow the `chosen` action, as only they can test the habit.
    """
    facts = facts_of(game)
    if row.kind is HandKind.ANY:
        near = [fact for fact in facts if fact.upcard == upcard]
    else:
        near = [fact for fact in facts if fact.row == row] or list(facts)
    is_offer = chosen in (Action.INSURE, Action.DECLINE)
    wrong = [fact for fact in near if fact.upcard == upcard and fact.play is not chosen]
    wrong.sort(key=lambda fact: (fact.is_offer != is_offer, len(facts[fact][0])))
    return _deck(game, near, chosen)._replace(first=wrong[0].key if wrong else None)


def _are_close(fact: ChartFact, other: ChartFact) -> bool:
    columns = abs(UPCARDS.index(fact.upcard) - UPCARDS.index(other.upcard))
    alike = (fact.row.kind, fact.is_offer) == (other.row.kind, other.is_offer)
    return alike and columns <= 1 and abs(fact.row.total - other.row.total) <= 1


def _deck(game: DrilledGame, facts: Iterable[ChartFact], offering: Action | None = None) -> Deck:
    by_key, weights = {fact.key: fact for fact in facts}, _weights(game)
    return Deck(
        {key: weights[fact] for key, fact in by_key.items()},
        lambda key, chance: _deal(game, by_key[key], chance, offering),
        chart_map(game),
    )


@lru_cache(GAMES_KEPT)
def _weights(game: DrilledGame) -> dict[ChartFact, float]:
    """Tens are the commonest upcard. A total that is always played one way is soon learned."""
    facts, plays = facts_of(game), defaultdict(set)
    for fact in facts:
        plays[fact.row, fact.is_offer].add(fact.play)

    def weight(fact: ChartFact) -> float:
        varies = len(plays[fact.row, fact.is_offer]) > 1
        is_plain = fact.row.kind in (HandKind.HARD, HandKind.SOFT) and not varies
        is_or_else = len(facts[fact][0]) == 3
        return (2 if fact.upcard == TEN else 1) * (RARELY if is_plain or is_or_else else 1)

    return {fact: weight(fact) for fact in facts}


def _allows(game: DrilledGame, fact: ChartFact, hand: Cards, action: Action) -> bool:
    judged = judgement_of(game, hand, STAND_IN[fact.upcard], fact.is_offer)
    return judged is not None and action in judged.advice.values


def _deal(game: DrilledGame, fact: ChartFact, chance: Random, offering: Action | None) -> FlashCard:
    hands = facts_of(game)[fact]
    if offering:
        hands = [hand for hand in hands if _allows(game, fact, hand, offering)] or hands
    two_cards = [hand for hand in hands if len(hand) == 2]
    held = chance.choice(two_cards if two_cards and chance.random() < TWO_CARDS_SHARE else hands)
    points = [POINTS[card] for card in held]
    points[:2] = chance.sample(points[:2], 2)
    upcard, *hand = real_cards([fact.upcard, *points], game.rules.decks, chance)
    judged = judgement_of(game, tuple(hand), upcard, fact.is_offer)
    assert judged is not None
    best = judged.advice.best
    return flash_card(
        fact.key,
        hand,
        upcard,
        judged,
        note=_note(game, fact, len(hand)),
        lesson="" if best is fact.play else _("These exact cards narrowly favour another play."),
    )


def _note(game: DrilledGame, fact: ChartFact, card_count: int) -> str:
    if fact.is_offer:
        return _("Insurance?") if fact.row.kind is HandKind.ANY else _("Before the peek")
    # Translators: A Charlie is a hand that wins by holding a set number of cards without busting.
    return _("One more card is a Charlie") if card_count + 1 == game.rules.charlie else ""
