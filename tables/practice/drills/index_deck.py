"""A deck of flash cards for the indices worth learning, each asked on both sides of its count."""

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.indices import ANY_HAND, Index, Indices
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.worth import Worths, by_worth, worth_learning
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.chart import ChartRow
from tables.engine.blackjack.odds.judgement import Judgement
from tables.engine.cards import Card
from tables.engine.text import msg
from tables.language.words import say
from tables.practice.drills.chart_facts import GAMES_KEPT, STAND_IN, Cards, facts_of, judgement_of
from tables.practice.drills.flash_cards import Deck, DrilledGame, FlashCard, flash_card, real_cards

FURTHEST = 3  # that a card's count is from its index


@dataclass(frozen=True)
class CountedGame:
    game: DrilledGame
    system_key: str
    indices: Indices = field(compare=False)
    ramp: Ramp | None = None

    @property
    def worths(self) -> Worths:
        return by_worth(self.indices, self.game.rules, self.ramp)


@lru_cache(GAMES_KEPT)
def index_deck(counted: CountedGame) -> Deck:
    return _deck(counted, worth_learning(counted.worths))


@lru_cache(GAMES_KEPT)
def around_an_index(counted: CountedGame, row: ChartRow, upcard: int) -> Deck:
    """The indices of a hand that was played against the count, starting with that upcard's."""
    near = {index: worth for index, worth in counted.worths.items() if index.row == row}
    deck = _deck(counted, near)
    if not deck.weights:
        return index_deck(counted)
    missed = (_fact(counted, index) for index in near if index.upcard == upcard)
    return deck._replace(first=next((fact for fact in missed if fact in deck.weights), None))


def index_fact(system_key: str, index_key: str) -> str:
    return f"{system_key}-{index_key}"


def _deck(counted: CountedGame, worths: Worths) -> Deck:
    asked = {
        _fact(counted, index): (index, hands)
        for index in worths
        if (hands := _hands_for(counted, index))
    }
    return Deck(
        {fact: worths[index] for fact, (index, _) in asked.items() if worths[index] > 0},
        lambda fact, chance: _deal(counted, *asked[fact], chance),
    )


def _fact(counted: CountedGame, index: Index) -> str:
    return index_fact(counted.system_key, index.key)


def _is_offer(index: Index) -> bool:
    return Action.DECLINE in (index.at_or_above, index.below)


def _hands_for(counted: CountedGame, index: Index) -> list[Cards]:
    """Those that this index decides. Two cards of 16 may be given up whatever the count."""
    upcard = STAND_IN[index.upcard]
    candidates = (
        hand
        for fact, hands in facts_of(counted.game).items()
        if (fact.upcard, fact.is_offer) == (index.upcard, _is_offer(index))
        if index.row in (fact.row, ANY_HAND)
        for hand in hands
    )
    return [
        hand
        for hand in candidates
        if _judge(counted, index, hand, upcard, index.count).chart is index.at_or_above
        if _judge(counted, index, hand, upcard, index.count - 1).chart is index.below
    ]


def _judge(counted: CountedGame, index: Index, hand: Cards, upcard: Card, count: int) -> Judgement:
    game, indices = counted.game, counted.indices
    usual = judgement_of(game, hand, upcard, _is_offer(index))
    assert usual is not None
    meant = indices.system.halfway(count, game.rules.decks)
    return judge_by_count(game.analysis, indices, meant, hand, upcard, usual.advice.values)


def _deal(counted: CountedGame, index: Index, hands: list[Cards], chance: Random) -> FlashCard:
    points = [POINTS[card] for card in chance.choice(hands)]
    upcard, *hand = real_cards([index.upcard, *points], counted.game.rules.decks, chance)
    count = index.count + chance.randrange(-FURTHEST, FURTHEST)
    judged = _judge(counted, index, tuple(hand), upcard, count)
    # Translators: An index is the count at which a card counter changes a play.
    lesson = [msg("Index: %(rule)s.", rule=words.rule(index))]
    if not any(judged.cost(play).mistake for play in (index.at_or_above, index.below)):
        lesson.append(msg("At this count, neither play is a mistake."))
    if counted.indices.system.balanced:
        note = msg("True count %(value)s", value=words.signed(count))
    else:
        note = msg("Running count %(value)s", value=words.signed(count))
    return flash_card(
        _fact(counted, index),
        hand,
        upcard,
        judged,
        note=say(note),
        lesson=" ".join(map(say, lesson)),
    )
