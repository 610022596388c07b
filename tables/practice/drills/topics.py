"""The drills that the page offers, in order."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from tables.engine.blackjack.odds.chart import HandKind
from tables.practice.drills import chart_decks
from tables.practice.drills.flash_cards import Deck, Game


class Topic(NamedTuple):
    title: str
    deck: Callable[[HttpRequest, Game], Deck | None]  # None while it is being worked out
    if_empty: str = "These rules leave nothing to drill here."


def _of_kind(kind: HandKind) -> Callable[[HttpRequest, Game], Deck]:
    return lambda _, game: chart_decks.one_kind(game, kind)


TOPICS = {
    "all": Topic("All", lambda _, game: chart_decks.whole_chart(game)),
    "hard": Topic("Hard", _of_kind(HandKind.HARD)),
    "soft": Topic("Soft", _of_kind(HandKind.SOFT)),
    "pairs": Topic("Pairs", _of_kind(HandKind.PAIR), "These rules do not allow splitting."),
    "surrender": Topic(
        "Surrender", lambda _, game: chart_decks.surrender(game), "These rules have no surrender."
    ),
}
