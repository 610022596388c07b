"""The game, with no Django, clock, I/O or randomness of its own.

The names exported here are for other programs to use. The rest may move.
"""

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.game import Game, Question
from tables.engine.blackjack.hand import Score, score, totals
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.odds.lookup import chart_play, house_edge_pct
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.results import (
    BehindResult,
    Decision,
    HandResult,
    Outcome,
    RoundRecord,
    RoundResult,
    SeatResult,
    SideResult,
)
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rule_values import (
    BlackjackPays,
    DealerRule,
    DoubleOn,
    HoleCard,
    NaturalTakes,
    Surrender,
)
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.cards import DECK, Card, InvalidCard, Rank, Suit, parse_cards
from tables.engine.poker.five_card import PokerHand, PokerHandKind, poker_hand
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import EmptyShoe, Shoe
from tables.engine.shuffle import DrawBelow
from tables.engine.text import AllOf, Fact, Language, Number, OneOf, Text

__all__ = [
    "DECK",
    "Action",
    "AllOf",
    "BehindResult",
    "BlackjackPays",
    "Card",
    "DealerRule",
    "DecidedBy",
    "Decision",
    "DoubleOn",
    "DrawBelow",
    "EmptyShoe",
    "ErrorCode",
    "Fact",
    "Game",
    "HandResult",
    "HoleCard",
    "InvalidCard",
    "InvalidRule",
    "Language",
    "NaturalTakes",
    "NoAdvice",
    "Number",
    "OneOf",
    "Outcome",
    "PokerHand",
    "PokerHandKind",
    "Question",
    "Rank",
    "Refusal",
    "RoundRecord",
    "RoundResult",
    "Rules",
    "Score",
    "SeatResult",
    "Shoe",
    "SideBet",
    "SideResult",
    "Suit",
    "Surrender",
    "Text",
    "chart_play",
    "dealer_draws",
    "house_edge_pct",
    "parse_cards",
    "poker_hand",
    "replay_round",
    "score",
    "totals",
]
