"""The one public view of a table, the same for everyone.

The hole card, the burn card, the undealt shoe and the live seed stop here.
"""

from msgspec import Struct

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.legal import can_refill, can_stand_ahead, legal_actions
from tables.engine.blackjack.results import RoundResult, SideResult
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.state import (
    Bet,
    CommittedShoe,
    Hand,
    HandStatus,
    Options,
    Phase,
    Round,
    Seat,
    State,
)
from tables.engine.cards import DECK, Card


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...]
    total: int
    soft: bool
    natural: bool
    stake: int = 0
    status: HandStatus = HandStatus.OPEN


class SeatView(Struct, frozen=True, kw_only=True):
    seat: int
    player: int
    name: str
    bot: bool
    stack: int
    bet: Bet | None
    last_bet: Bet | None
    hands: list[HandView]
    insurance: int
    side_results: tuple[SideResult, ...]
    actions: tuple[Action, ...]
    can_refill: bool
    can_stand_ahead: bool
    stand_ahead: bool
    sitting_out: bool
    leaving: bool
    away: bool


class ShoeView(Struct, frozen=True, kw_only=True):
    number: int
    commitment: str
    player_seeds: tuple[str, ...] | None
    size: int
    remaining: int
    cut: int


class TurnView(Struct, frozen=True):
    seat: int
    hand: int


class ClockView(Struct, frozen=True):
    starts: int
    ends: int


class View(Struct, frozen=True, kw_only=True):
    phase: Phase
    round: int
    decision: int
    rules: Rules
    next_rules: Rules | None
    options: Options
    shoe: ShoeView
    dealer: HandView | None
    seats: list[SeatView]
    turn: TurnView | None
    clock: ClockView | None
    watching: int
    last: RoundResult | None


def view(state: State) -> View:
    round_, clock = state.round, state.clock
    return View(
        phase=state.phase,
        round=state.round_number,
        decision=state.decision,
        rules=state.rules,
        next_rules=state.next_rules,
        options=state.options,
        shoe=_shoe_view(state.shoe),
        dealer=dealer_view(round_) if round_ else None,
        seats=[_seat_view(state, seat) for seat in state.seats.values()],
        turn=TurnView(*round_.turn) if round_ and round_.turn else None,
        clock=ClockView(clock.starts, clock.ends) if clock and clock.shown else None,
        watching=watching(state),
        last=state.last,
    )


def dealer_view(round_: Round) -> HandView:
    if round_.hole_hidden:
        upcard = round_.dealer[:1]
        return HandView((*upcard, None), *score(upcard))
    return HandView(round_.dealer, *score(round_.dealer))


def hand_view(seat: Seat, hand: Hand) -> HandView:
    total, soft, natural = score(hand.cards)
    natural = natural and not seat.has_split
    return HandView(hand.cards, total, soft, natural, hand.stake, hand.status)


def watching(state: State) -> int:
    audiences = state.audiences.values()
    unseated = state.connected - {seat.player for seat in state.seats.values()}
    return len(unseated) + sum(audience.strangers for audience in audiences)


def _seat_view(state: State, seat: Seat) -> SeatView:
    return SeatView(
        seat=seat.number,
        player=seat.player,
        name=seat.name,
        bot=seat.bot,
        stack=seat.stack,
        bet=seat.bet,
        last_bet=seat.last_bet,
        hands=[hand_view(seat, hand) for hand in seat.hands],
        insurance=seat.insurance,
        side_results=seat.side_results,
        actions=legal_actions(state, seat),
        can_refill=can_refill(state, seat),
        can_stand_ahead=can_stand_ahead(state, seat),
        stand_ahead=seat.stand_ahead,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving is not None,
        away=seat.away,
    )


def _shoe_view(shoe: CommittedShoe) -> ShoeView:
    size = shoe.decks * len(DECK)
    return ShoeView(
        number=shoe.number,
        commitment=shoe.commitment,
        player_seeds=shoe.player_seeds,
        size=size,
        remaining=shoe.shoe.cards_left if shoe.shuffled else size,
        cut=shoe.cut,
    )
