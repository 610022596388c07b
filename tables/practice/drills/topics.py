"""The drills that the page offers, in order."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from tables.engine.blackjack.odds.chart import HandKind
from tables.odds.cache.visitors import indices_for
from tables.practice.drills import chart_decks
from tables.practice.drills.flash_cards import Deck, Game
from tables.practice.drills.index_deck import CountedGame, index_deck
from tables.practice.drills.system_choice import system_asked_for


class Topic(NamedTuple):
    title: str
    deck: Callable[[HttpRequest, Game], Deck | None]  # None while it is being worked out
    if_empty: str = "These rules leave nothing to drill here."


def _of_kind(kind: HandKind) -> Callable[[HttpRequest, Game], Deck]:
    return lambda _, game: chart_decks.one_kind(game, kind)


def _indices(request: HttpRequest, game: Game) -> Deck | None:
    indices = indices_for(request, game.rules, system_asked_for(request))
    return index_deck(CountedGame(game, indices.system_key, indices)) if indices else None


TOPICS = {
    "all": Topic("All", lambda _, game: chart_decks.whole_chart(game)),
    "hard": Topic("Hard", _of_kind(HandKind.HARD)),
    "soft": Topic("Soft", _of_kind(HandKind.SOFT)),
    "pairs": Topic("Pairs", _of_kind(HandKind.PAIR), "These rules do not allow splitting."),
    "surrender": Topic(
        "Surrender", lambda _, game: chart_decks.surrender(game), "These rules have no surrender."
    ),
    "indices": Topic("Indices", _indices),
}
