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
    Backed,
    Backer,
    Backing,
    CommittedShoe,
    Countdown,
    Lease,
    LeaveReason,
    NoticeKind,
    Options,
    Player,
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
    players: dict[int, Player]
    backers: dict[int, Backer]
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
    bet: Bet | None
    last_bet: Bet | None
    stand_ahead: bool


class StakeholderChanges(TypedDict, total=False):
    name: str
    stack: int
    net: int
    leaving: LeaveReason | None


class BackerChanges(StakeholderChanges, total=False):
    bet: Backing | None
    last: Backed | None
    away_since: int | None


class PlayerChanges(StakeholderChanges, total=False):
    seat: int
    seed: str | None
    ready: bool
    sitting_out: bool
    rounds_missed: int
    idle_since: int
    break_until: int
    frees_at: int | None
    absent: bool
    away: bool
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
        self.timed_out: tuple[int, ...] = ()  # the players whose time to decide ran out in it

    @property
    def scoresheet(self) -> Scoresheet:
        """Only for a table that has had an `Assignment`."""
        assert self.state.scoresheet is not None
        return self.state.scoresheet

    def seated(self, player: int) -> Player:
        if player not in self.state.players:
            raise _not_seated()
        return self.state.players[player]

    def stakeholder(self, player: int) -> Player | Backer:
        if holder := self.state.stakeholder(player):
            return holder
        raise _not_seated()

    def seats_named(self, player: int, number: int | None) -> list[Seat]:
        """The player's seat with this number or, given no number, all their seats."""
        self.seated(player)
        if number is None:
            return self.state.seats_of(player)
        seat = self.state.seats.get(number)
        if seat is None or seat.player != player:
            raise Refusal(ErrorCode.NOT_SEATED, msg("Seat %(seat)s is not yours.", seat=number))
        return [seat]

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

    def update_player(self, id_: int, /, **changes: Unpack[PlayerChanges]) -> Player:
        player = replace(self.state.players[id_], **changes)
        self.state = replace(self.state, players={**self.state.players, id_: player})
        return player

    def update_backer(self, id_: int, /, **changes: Unpack[BackerChanges]) -> Backer:
        backer = replace(self.state.backers[id_], **changes)
        self.state = replace(self.state, backers={**self.state.backers, id_: backer})
        return backer

    def update_stakeholder(self, id_: int, /, **changes: Unpack[StakeholderChanges]) -> None:
        if id_ in self.state.players:
            self.update_player(id_, **changes)
        else:
            self.update_backer(id_, **changes)

    def note_sign_of_life(self, id_: int) -> None:
        """The table waits for them as usual again, and their idle time starts over."""
        if player := self.state.players.get(id_):
            self.update_player(id_, idle_since=self.now, absent=False, frees_at=None)
            if player.absent or player.frees_at:
                self.emit(SeatChanged(player.seat))

    def move(self, player: int, source: Account, target: Account, amount: int, why: str) -> int:
        """Gives the new stack. It and the ledger change together, so they cannot differ."""
        stack = self.stakeholder(player).stack
        if amount:
            round_ = self.state.round_number if Account.STAKE in (source, target) else None
            transfer = Transfer(player, source, target, amount, why, round_)
            self.transfers.append(transfer)
            stack += transfer.change_to(Account.STACK)
            self.update_stakeholder(player, stack=stack)
        return stack


def _not_seated() -> Refusal:
    return Refusal(ErrorCode.NOT_SEATED, msg("That takes a seat at this table."))
