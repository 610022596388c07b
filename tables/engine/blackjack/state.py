"""Everything there is to know about a table, secrets included. `view` decides what is shown.

Amounts are hundredths of a chip. Times are milliseconds since the epoch.
"""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from tables.engine.blackjack.results import Decision, RoundResult, SideResult
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.cards import Card
from tables.engine.shoe import Shoe

STATE_FORMAT = 1


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    CLOSED = "closed"


class HandStatus(StrEnum):
    OPEN = "open"
    STOOD = "stood"
    DOUBLED = "doubled"
    SURRENDERED = "surrendered"


class LeaveReason(StrEnum):
    LEFT = "left"
    IDLE = "idle"
    REMOVED = "removed"
    NO_ROOM = "no_room"
    CLOSED = "closed"


class RetireReason(StrEnum):
    CUT_CARD = "cut_card"
    RULES_CHANGED = "rules_changed"
    TABLE_EMPTIED = "table_emptied"
    TABLE_CLOSED = "table_closed"
    ROUND_VOID = "round_void"


class Options(Struct, frozen=True, kw_only=True):
    """Settings that are not rules of the game, and so change at once."""

    name: str = ""
    open: bool = True
    clocks: bool = True
    chat: bool = True
    coach: bool = True
    bots: int = 0
    host: int | None = None


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    stake: int
    status: HandStatus = HandStatus.OPEN


class Bet(Struct, frozen=True):
    amount: int
    side_bets: dict[SideBet, int] = {}

    @property
    def total(self) -> int:
        return self.amount + sum(self.side_bets.values())


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    player: int
    name: str
    bot: bool = False
    stack: int = 0
    arriving: int = 0  # granted mid-round; it joins the stack afterwards, so the round replays
    bet: Bet | None = None
    last_bet: Bet | None = None
    seed: str | None = None
    hands: tuple[Hand, ...] = ()
    insurance: int = 0
    side_results: tuple[SideResult, ...] = ()
    stand_ahead: bool = False
    sitting_out: bool = False
    leaving: LeaveReason | None = None
    rounds_missed: int = 0
    idle_since: int = 0
    away: bool = False

    @property
    def has_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def staked(self) -> int:
        if self.bet is None:
            return 0
        main = sum(hand.stake for hand in self.hands) or self.bet.amount
        return main + self.insurance + sum(self.bet.side_bets.values())


class Turn(NamedTuple):
    seat: int
    hand: int


class Round(Struct, frozen=True, kw_only=True):
    """A round whose bets have closed."""

    started_at: int
    first_card: int
    dealer: tuple[Card, ...] = ()
    hole_hidden: bool = False
    peeked: bool = False
    asked_insurance: frozenset[int] = frozenset()  # seats yet to answer
    turn: Turn | None = None
    decisions: tuple[Decision, ...] = ()


class CommittedShoe(Struct, frozen=True, kw_only=True):
    """A shoe whose seed is promised. It has no cards until its first round's bets close."""

    number: int
    decks: int
    cut: int  # how many cards lie before the cut card
    server_seed: bytes
    commitment: str
    player_seeds: tuple[str, ...] | None = None
    shoe: Shoe = Shoe(())
    discards_reshuffled: int = 0
    retired: RetireReason | None = None

    @property
    def shuffled(self) -> bool:
        return self.player_seeds is not None

    @property
    def cut_card_out(self) -> bool:
        return self.shuffled and self.shoe.position >= self.cut


class Clock(Struct, frozen=True):
    starts: int
    ends: int
    shown: bool  # a table without clocks still has a long, unseen one


class Audience(Struct, frozen=True):
    """One server's word on who is connected. It lapses, since a dying server says nothing."""

    players: frozenset[int]
    strangers: int  # not signed in
    until: int


class State(Struct, frozen=True, kw_only=True):
    format: int = STATE_FORMAT
    version: int = 0  # counts the changes that anyone could see
    rules: Rules
    next_rules: Rules | None = None
    options: Options
    shoe: CommittedShoe
    seats: dict[int, Seat] = {}  # by number, in order
    round_number: int = 1  # being bet on or played
    round: Round | None = None
    decision: int = 0  # counts the questions asked, so that an answer can name one
    last: RoundResult | None = None  # on the felt until the next deal
    clock: Clock | None = None
    busy_until: int = 0  # when the last card will have landed on every screen
    grace_until: int = 0  # after an outage, nothing times out before this
    audiences: dict[str, Audience] = {}
    barred: frozenset[int] = frozenset()

    @property
    def phase(self) -> Phase:
        if self.round:
            return Phase.INSURANCE if self.round.asked_insurance else Phase.PLAYING
        return Phase.BETTING if self.options.open else Phase.CLOSED

    @property
    def bettors(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.bet]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot]

    @property
    def connected(self) -> set[int]:
        return {player for audience in self.audiences.values() for player in audience.players}

    @property
    def awaited(self) -> list[Seat]:
        """The seats that owe a decision."""
        if self.round is None:
            return []
        if self.round.turn:
            return [self.seats[self.round.turn.seat]]
        return [self.seats[number] for number in sorted(self.round.asked_insurance)]

    def seat_of(self, player: int) -> Seat | None:
        for seat in self.seats.values():
            if seat.player == player:
                return seat
        return None
