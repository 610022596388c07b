"""What happens in a round, in the order in which it is shown."""

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.results import SeatResult, SideResult
from tables.engine.blackjack.view import HandView
from tables.engine.cards import Card
from tables.engine.events import Event
from tables.engine.text import Fact


class RoundStarted(Event, frozen=True, tag="round_started"):
    round: int


class Dealt(Event, frozen=True, tag="dealt"):
    """A card lands. `seat` is None for the dealer, and `card` is None when it is face down."""

    seat: int | None
    hand: int
    card: Card | None
    shows: HandView


class SideBetDecided(Event, frozen=True, tag="side_bet_decided"):
    seat: int
    result: SideResult


class InsuranceOffered(Event, frozen=True, tag="insurance_offered"):
    seats: list[int]


class SurrenderOffered(Event, frozen=True, tag="surrender_offered"):
    """Early surrender, before the peek."""

    seats: list[int]


class Peeked(Event, frozen=True, tag="peeked"):
    natural: bool


class TurnStarted(Event, frozen=True, tag="turn_started"):
    seat: int
    hand: int


class Acted(Event, frozen=True, tag="acted"):
    """A decision, with the seat as it stands before any card that follows."""

    seat: int
    hand: int
    action: Action
    by: DecidedBy
    hands: list[HandView]
    insurance: int
    stack: int


class HoleShown(Event, frozen=True, tag="hole_shown"):
    card: Card
    shows: HandView


class Settled(Event, frozen=True, tag="settled"):
    seat: int
    result: SeatResult
    stack: int


class RoundEnded(Event, frozen=True, tag="round_ended"):
    round: int
    void: Fact | None


RoundEvent = (
    RoundStarted
    | Dealt
    | SideBetDecided
    | InsuranceOffered
    | SurrenderOffered
    | Peeked
    | TurnStarted
    | Acted
    | HoleShown
    | Settled
    | RoundEnded
)
