"""One command's work in progress. A refusal throws it away, so nothing half-done escapes."""

from typing import TypedDict, Unpack

from msgspec.structs import replace

from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.results import RoundRecord, RoundResult
from tables.engine.blackjack.round import Round
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import Account, Transfer
from tables.engine.events import Event
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import Shoe
from tables.engine.table.events import SeatChanged
from tables.engine.table.mode import Mode
from tables.engine.table.scoresheet import Scoresheet
from tables.engine.table.state import (
    CommittedShoe,
    Countdown,
    Lease,
    LeaveReason,
    NoticeKind,
    Options,
    Purse,
    RetireReason,
    Seat,
    State,
    Waiter,
)
from tables.engine.text import msg


# mypy cannot check the arguments of `replace`, so these list what may change, with its type.
class StateChanges(TypedDict, total=False):
    version: int
    rules: Rules
    next_rules: Rules | None
    options: Options
    shoe: CommittedShoe
    seats: dict[int, Seat]
    line: tuple[Waiter, ...]
    purses: dict[int, Purse]
    round_number: int
    round: Round | None
    decision: int
    last: RoundResult | None
    countdown: Countdown | None
    busy_until: int
    grace_until: int
    leases: dict[str, Lease]
    barred: frozenset[int]
    host_away_since: int | None
    scoresheet: Scoresheet | None


class SeatChanges(TypedDict, total=False):
    player: int
    stack: int
    bet: Bet | None
    last_bet: Bet | None
    seed: str | None
    stand_ahead: bool
    sitting_out: bool
    leaving: LeaveReason | None
    rounds_missed: int
    name: str
    idle_since: int
    break_until: int
    frees_at: int | None
    absent: bool
    away: bool
    net: int
    auto_rebet: bool
    rebet_at: int | None
    notices: tuple[NoticeKind, ...]
    known_rules: Rules | None


class ShoeChanges(TypedDict, total=False):
    player_seeds: tuple[str, ...] | None
    order: Shoe
    discards_reshuffled: int
    retired: RetireReason | None


class Step:
    """The next state, and what led to it. `events` are public; the rest is only stored."""

    def __init__(self, state: State, mode: Mode, now: int, seed: bytes) -> None:
        self.before = self.state = state
        self.mode = mode
        self.now = now
        self.seed = seed  # for the next shoe, should this step retire one
        self.events: list[Event] = []
        self.transfers: list[Transfer] = []
        self.record: RoundRecord | None = None  # of the round that this step ended
        self.shoes: list[CommittedShoe] = []  # those that it committed, shuffled or retired
        self.timed_out: tuple[int, ...] = ()  # the seats whose time to decide ran out in it

    @property
    def scoresheet(self) -> Scoresheet:
        """Only for a table that has had an `Assignment`."""
        assert self.state.scoresheet is not None
        return self.state.scoresheet

    def seat_of(self, player: int) -> Seat:
        seat = self.state.seat_of(player)
        if seat is None:
            raise Refusal(ErrorCode.NOT_SEATED, msg("That takes a seat at this table."))
        return seat

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def update(self, **changes: Unpack[StateChanges]) -> None:
        self.state = replace(self.state, **changes)

    def update_shoe(self, **changes: Unpack[ShoeChanges]) -> CommittedShoe:
        self.state = replace(self.state, shoe=replace(self.state.shoe, **changes))
        return self.state.shoe

    def update_seat(self, number: int, /, **changes: Unpack[SeatChanges]) -> Seat:
        seat = replace(self.state.seats[number], **changes)
        self.state = replace(self.state, seats={**self.state.seats, number: seat})
        return seat

    def note_sign_of_life(self, player: int) -> None:
        """The table waits for them as usual again, and their seat's idle time starts over."""
        if seat := self.state.seat_of(player):
            self.update_seat(seat.number, idle_since=self.now, absent=False, frees_at=None)
            if seat.absent or seat.frees_at:
                self.emit(SeatChanged(seat.number))

    def move(self, number: int, source: Account, target: Account, amount: int, why: str) -> Seat:
        """Move a seat's chips. The stack and the ledger change together, so they cannot differ."""
        seat = self.state.seats[number]
        if not amount:
            return seat
        round_ = self.state.round_number if Account.STAKE in (source, target) else None
        transfer = Transfer(seat.player, source, target, amount, why, round_)
        self.transfers.append(transfer)
        return self.update_seat(number, stack=seat.stack + transfer.change_to(Account.STACK))
