"""A round as one command changes it, with the events and chip transfers that this causes."""

from collections.abc import Callable
from typing import TypedDict, Unpack

from msgspec.structs import replace

from tables.engine.blackjack.results import Decision, RoundResult, SideResult
from tables.engine.blackjack.round import Box, Hand, HandStatus, Round, Turn
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.chips import Account, Transfer
from tables.engine.events import Event


# mypy cannot check the arguments of `replace`, so these list what may change, with its type.
class RoundChanges(TypedDict, total=False):
    dealer: tuple[Card, ...]
    hole_hidden: bool
    peeked: bool
    asked_insurance: frozenset[int]
    turn: Turn | None
    decisions: tuple[Decision, ...]


class BoxChanges(TypedDict, total=False):
    stack: int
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
    ) -> None:
        self.rules = rules
        self.round = round_
        self.draw = draw
        self.emit = emit
        self.transfers: list[Transfer] = []
        self.questions = 0  # how many turns and offers this step has opened
        self.result: RoundResult | None = None  # once the round is over

    def update(self, **changes: Unpack[RoundChanges]) -> None:
        self.round = replace(self.round, **changes)

    def update_box(self, seat: int, /, **changes: Unpack[BoxChanges]) -> Box:
        box = replace(self.round.boxes[seat], **changes)
        self.round = replace(self.round, boxes={**self.round.boxes, seat: box})
        return box

    def update_hand(self, seat: int, index: int, /, **changes: Unpack[HandChanges]) -> Box:
        hands = list(self.round.boxes[seat].hands)
        hands[index] = replace(hands[index], **changes)
        return self.update_box(seat, hands=tuple(hands))

    def move(self, seat: int, source: Account, target: Account, amount: int, why: str) -> Box:
        """Move a box's chips. The stack and the ledger change together, so they cannot differ."""
        box = self.round.boxes[seat]
        if not amount:
            return box
        transfer = Transfer(box.player, source, target, amount, why, self.round.number)
        self.transfers.append(transfer)
        return self.update_box(seat, stack=box.stack + transfer.change_to(Account.STACK))
