"""A tournament's deciding round. The table stops before the dealer's turn, so that screens can show
what hangs on it, and then its clock deals the dealer's cards one at a time.
"""

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.odds.showdown import KnownCards
from tables.engine.blackjack.round import Round
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.showdown import DealerHand, results_by_hand
from tables.engine.cards import DECK, Card
from tables.engine.table import pressure
from tables.engine.table.scoresheet import Scorecard
from tables.engine.table.state import Pace, State

# How long the table stops, and how long it then waits before each further card.
SECONDS = {Pace.NORMAL: (7, 2), Pace.FAST: (6, 1), Pace.INSTANT: (2, 0)}


class Showdown(Struct, frozen=True):
    """The round as it stood when the table stopped. It holds no hidden card."""

    rules: Rules
    round: Round
    shown: KnownCards
    outcomes: dict[DealerHand, pressure.Fate]
    scorecards: dict[DealerHand, dict[int, Scorecard]]  # to compare with any other tables


def is_on(state: State) -> bool:
    """Whether the table has stopped for the dealer: a round is in play, and awaits nobody."""
    return state.round is not None and not state.round.awaited


def is_unhurried(state: State) -> bool:
    """Whether the dealer's cards and the result take their full time, though the pace is fast."""
    return is_on(state) and state.options.pace is not Pace.INSTANT


def is_deciding(state: State, round_: Round) -> bool:
    """Whether a round in which everyone has acted could name the winner or put a finalist out."""
    if pressure.is_decisive(state):
        return True
    if state.scoresheet is None or not state.scoresheet.stage.final:
        return False
    outcomes = (pressure.outcome(state, stacks) for stacks in _stacks(state, round_).values())
    return any(each.out or each.winners for each in outcomes)


def seconds_to_next_card(state: State, round_: Round) -> int:
    stop, draw = SECONDS[state.options.pace]
    return stop if round_.hole_hidden or len(round_.dealer) == 1 else draw


def showdown_at(state: State) -> Showdown | None:
    """It stays the same while the dealer draws."""
    round_, order = state.round, state.shoe.order
    if round_ is None or not is_on(state):
        return None
    has_hole = state.rules.hole_card is HoleCard.PEEK
    drawn_since = len(round_.dealer) - (2 if has_hole else 1)
    cards: list[Card | None] = list(order.cards[round_.first_card : order.position - drawn_since])
    if has_hole:
        cards[2 * len(round_.spots) + 1] = None
    discards = order.cards[1 : round_.first_card]
    shown = KnownCards(
        DECK * state.shoe.decks, discards, tuple(cards), round_.dealer[0], round_.peeked
    )
    public = replace(round_, dealer=round_.dealer[:1], hole_hidden=has_hole)
    by_hand = _stacks(state, public).items()
    outcomes = {hand: pressure.outcome(state, stacks) for hand, stacks in by_hand}
    scorecards = {hand: pressure.scorecards_after(state, stacks) for hand, stacks in by_hand}
    return Showdown(state.rules, public, shown, outcomes, scorecards)


def _stacks(state: State, round_: Round) -> dict[DealerHand, dict[int, int]]:
    """What each of the dealer's hands would leave each player with."""
    return {
        hand: {seat.player: seat.stack_before + seat.net for seat in result.seats}
        for hand, result in results_by_hand(state.rules, round_).items()
    }
