"""One command's work in progress. A refusal throws it away, so nothing half-done escapes."""

from typing import Any

from msgspec.structs import replace

from tables.engine.blackjack.events import Event
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.state import CommittedShoe, Round, Seat, State
from tables.engine.chips import Account, Transfer


class Step:
    """The next state, and what led to it. `events` are public; the rest is for keeping."""

    def __init__(self, state: State, now: int, seed: bytes) -> None:
        self.state = state
        self.now = now
        self.seed = seed  # for the next shoe, should this step retire one
        self.events: list[Event] = []
        self.transfers: list[Transfer] = []
        self.record: RoundRecord | None = None  # of the round that this step ended
        self.shoes: list[CommittedShoe] = []  # those that it committed, shuffled or retired

    @property
    def round(self) -> Round:
        assert self.state.round is not None
        return self.state.round

    def seat_of(self, player: int) -> Seat:
        seat = self.state.seat_of(player)
        if seat is None:
            raise Refusal(Code.NOT_SEATED, "That takes a seat at this table.")
        return seat

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def update_round(self, **changes: Any) -> None:
        self.state = replace(self.state, round=replace(self.round, **changes))

    def update_shoe(self, **changes: Any) -> None:
        self.state = replace(self.state, shoe=replace(self.state.shoe, **changes))

    def update_seat(self, number: int, /, **changes: Any) -> Seat:
        seat = replace(self.state.seats[number], **changes)
        self.state = replace(self.state, seats={**self.state.seats, number: seat})
        return seat

    def update_hand(self, number: int, index: int, **changes: Any) -> Seat:
        hands = list(self.state.seats[number].hands)
        hands[index] = replace(hands[index], **changes)
        return self.update_seat(number, hands=tuple(hands))

    def move(self, number: int, source: Account, target: Account, amount: int, why: str) -> Seat:
        """Move a seat's chips. The stack and the ledger change together, so they cannot differ."""
        seat = self.state.seats[number]
        if not amount:
            return seat
        round_ = self.state.round_number if Account.STAKE in (source, target) else None
        self.transfers.append(Transfer(seat.player, source, target, amount, why, round_))
        change = amount * ((target is Account.STACK) - (source is Account.STACK))
        return self.update_seat(number, stack=seat.stack + change)

    def ask(self) -> None:
        """A new question is open: older answers are stale, and its clock starts afresh."""
        self.update(decision=self.state.decision + 1, clock=None)
