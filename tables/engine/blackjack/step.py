"""A round as one command changes it, with the events and chip transfers that this causes."""

from collections.abc import Callable
from typing import TypedDict, Unpack

from msgspec.structs import replace

from tables.engine.blackjack.results import BehindResult, Decision, RoundResult, SideResult
from tables.engine.blackjack.round import Hand, HandStatus, Round, Spot, StakeBehind, Turn
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.chips import Account, Transfer
from tables.engine.events import Event


# mypy cannot check the arguments of `replace`, so these list what may change, with its type.
class RoundChanges(TypedDict, total=False):
    stacks: dict[int, int]
    behind: dict[int, StakeBehind]
    dealer: tuple[Card, ...]
    hole_hidden: bool
    peeked: bool
    asked_insurance: frozenset[int]
    turn: Turn | None
    decisions: tuple[Decision, ...]


class SpotChanges(TypedDict, total=False):
    hands: tuple[Hand, ...]
    insurance: int
    side_results: tuple[SideResult, ...]


class HandChanges(TypedDict, total=False):
    cards: tuple[Card, ...]
    stake: int
    status: HandStatus


class RoundStep:
    """The game knows no shoe: whoever runs it says how to `draw` a card."""

    def __init__(
        self,
        rules: Rules,
        round_: Round,
        draw: Callable[[], Card],
        emit: Callable[[Event], None],
        stops_for_dealer: Callable[[Round], bool] | None = None,
    ) -> None:
        self.rules = rules
        self.round = round_
        self.draw = draw
        self.emit = emit
        self.stops_for_dealer = stops_for_dealer  # if so, `play.dealer_move` plays the rest
        self.transfers: list[Transfer] = []
        self.questions = 0  # how many turns and offers this step has opened
        self.result: RoundResult | None = None  # once the round is over
        self.behind: tuple[BehindResult, ...] = ()  # likewise

    def update(self, **changes: Unpack[RoundChanges]) -> None:
        self.round = replace(self.round, **changes)

    def update_spot(self, seat: int, /, **changes: Unpack[SpotChanges]) -> Spot:
        spot = replace(self.round.spots[seat], **changes)
        self.round = replace(self.round, spots={**self.round.spots, seat: spot})
        return spot

    def update_hand(self, seat: int, index: int, /, **changes: Unpack[HandChanges]) -> Spot:
        hands = list(self.round.spots[seat].hands)
        hands[index] = replace(hands[index], **changes)
        return self.update_spot(seat, hands=tuple(hands))

    def move(self, player: int, source: Account, target: Account, amount: int, why: str) -> None:
        """The player's stack and the ledger change together, so they cannot differ."""
        if not amount:
            return
        transfer = Transfer(player, source, target, amount, why, self.round.number)
        self.transfers.append(transfer)
        if change := transfer.change_to(Account.STACK):
            stacks = self.round.stacks
            self.round = replace(self.round, stacks={**stacks, player: stacks[player] + change})
