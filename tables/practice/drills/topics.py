"""The drills that the page offers, in order."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from tables.engine.blackjack.odds.chart import HandKind
from tables.engine.text import Number, Text, msg, pmsg
from tables.odds.cache.visitors import indices_for
from tables.practice.drills import chart_decks, counting_decks
from tables.practice.drills.flash_cards import Deck, DrilledGame
from tables.practice.drills.index_deck import CountedGame, index_deck
from tables.practice.drills.system_choice import ramp_asked_for, system_asked_for


class Topic(NamedTuple):
    title: Text
    deck: Callable[[HttpRequest, DrilledGame], Deck | None]  # None while it is being worked out
    if_empty: Text = msg("These rules leave nothing to drill here.")
    how_to_answer: Text | None = None  # only for a deck of `NumberCard`s


def _of_kind(kind: HandKind) -> Callable[[HttpRequest, DrilledGame], Deck]:
    return lambda _, game: chart_decks.one_kind(game, kind)


def _indices(request: HttpRequest, game: DrilledGame) -> Deck | None:
    system = system_asked_for(request)
    if (indices := indices_for(request, game.rules, system)) is None:
        return None
    return index_deck(CountedGame(game, system.key, indices, ramp_asked_for(request, system)))


TOPICS = {
    # Translators: A small tab: the drill of every hand.
    "all": Topic(pmsg("drill", "All"), lambda _, game: chart_decks.whole_chart(game)),
    # Translators: A small tab: the drill of hands in which no ace counts 11.
    "hard": Topic(pmsg("drill", "Hard"), _of_kind(HandKind.HARD)),
    # Translators: A small tab: the drill of hands in which an ace counts 11.
    "soft": Topic(pmsg("drill", "Soft"), _of_kind(HandKind.SOFT)),
    "pairs": Topic(
        msg("Pairs"), _of_kind(HandKind.PAIR), msg("These rules do not allow splitting.")
    ),
    "surrender": Topic(
        # Translators: A small tab: the drill of hands to give up.
        pmsg("drill", "Surrender"),
        lambda _, game: chart_decks.surrender(game),
        msg("These rules have no surrender."),
    ),
    # Translators: A small tab. An index is the count at which a card counter changes a play.
    "indices": Topic(msg("Indices"), _indices),
    "tray": Topic(
        # Translators: A small tab: the drill of judging the pile of played cards.
        msg("Tray"),
        lambda _, game: counting_decks.tray_deck(game.rules.decks),
        how_to_answer=msg("Judge the pile by eye. The full tray would hold the whole shoe."),
    ),
    "true-count": Topic(
        msg("True count"),
        lambda _, game: counting_decks.true_count_deck(game.rules.decks),
        how_to_answer=msg(
            "What is the true count? Divide by the decks left, and round down: %(exact)s becomes"
            " %(rounded)s.",
            exact=Number(-1.5),
            rounded=-2,
        ),
    ),
}
