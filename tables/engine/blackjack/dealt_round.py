"""A round's hands as they lay on the felt, and the order in which they must have been dealt.

A shoe is checked against these, since they are what the players saw.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.results import BehindResult, RoundRecord, SeatResult
from tables.engine.blackjack.round import in_order_from
from tables.engine.blackjack.round_file import in_chips, to_round_file
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.cards import Card


class DealtSeat(Struct, frozen=True, kw_only=True):
    seat: int
    player: int = 0  # these two may be blanked before a record is shared
    name: str = ""
    hands: tuple[tuple[Card, ...], ...]
    splits: tuple[int, ...] = ()  # the hand, from 0, that each split was made on

    def __post_init__(self) -> None:
        in_turn = all(0 <= hand <= made for made, hand in enumerate(sorted(self.splits)))
        if len(self.hands) != len(self.splits) + 1 or not in_turn:
            raise ValueError(f"seat {self.seat}'s hands do not follow from its splits")
        if self.splits and not all(self.hands):
            raise ValueError(f"seat {self.seat} has a split hand with no card")

    def in_dealing_order(self) -> list[Card]:
        # A card that is split off was dealt to an earlier hand, so its place is kept for it.
        places: list[tuple[Card, ...]] = [()]
        kept = [0]
        for index, hand in enumerate(self.hands):
            places[kept.pop()] = hand[:1]
            for _ in range(self.splits.count(index)):
                kept.append(len(places))
                places.append(())
            places.append(hand[1:])
        return [card for cards in places for card in cards]


class Payout(Struct, frozen=True, kw_only=True):
    """What a seat won or lost, in chips: in all, and on each of its bets."""

    seat: int
    net: int | float
    hands: tuple[int | float, ...]
    insurance: int | float = 0
    side_bets: dict[str, int | float] = {}
    behind: tuple[int | float, ...] = ()  # each backer's net, which is no part of `net`

    @classmethod
    def of(cls, seat: SeatResult, behind: Iterable[BehindResult]) -> "Payout":
        return cls(
            seat=seat.seat,
            net=in_chips(seat.net),
            hands=tuple(in_chips(hand.net) for hand in seat.hands),
            insurance=in_chips(seat.insurance_net),
            side_bets={side.side_bet.value: in_chips(side.net) for side in seat.side_results},
            behind=tuple(in_chips(each.net) for each in behind if each.seat == seat.seat),
        )


class DealtRound(Struct, frozen=True, kw_only=True):
    round: int
    hole_card: HoleCard
    dealer: tuple[Card, ...]
    seats: tuple[DealtSeat, ...]
    first_seat: int = 1
    void: str | None = None  # in English, like all of a file
    round_file: dict[str, Any] | None = None  # its rules, bets and decisions; older records lack it
    payouts: tuple[Payout, ...] | None = None  # older records lack these too

    @classmethod
    def of(cls, record: RoundRecord) -> "DealtRound":
        result = record.result
        splits = [decision for decision in record.decisions if decision.action is Action.SPLIT]
        seats = tuple(
            DealtSeat(
                seat=seat.seat,
                player=seat.player,
                name=seat.name,
                hands=tuple(hand.cards for hand in seat.hands),
                splits=tuple(split.hand for split in splits if split.seat == seat.seat),
            )
            for seat in result.seats
        )
        return cls(
            round=result.round,
            hole_card=record.rules.hole_card,
            dealer=result.dealer,
            seats=seats,
            first_seat=record.first_seat,
            void=None if result.void is None else str(result.void),
            round_file=to_round_file(record),
            payouts=tuple(Payout.of(seat, record.behind) for seat in result.seats),
        )

    def cards_only(self) -> "DealtRound":
        """Enough to check the shoe by, without who played, their bets or their decisions."""
        seats = tuple(replace(seat, player=0, name="") for seat in self.seats)
        return replace(self, seats=seats, round_file=None, payouts=None)

    def seats_in_order(self) -> list[DealtSeat]:
        order = in_order_from(self.first_seat, (seat.seat for seat in self.seats))
        return sorted(self.seats, key=lambda seat: order.index(seat.seat))

    def in_dealing_order(self) -> list[Card]:
        seats = [seat.in_dealing_order() for seat in self.seats_in_order()]
        at_first = 2 if self.hole_card is HoleCard.PEEK else 1
        return [
            *(card for cards in seats for card in cards[:1]),
            *self.dealer[:1],
            *(card for cards in seats for card in cards[1:2]),
            *self.dealer[1:at_first],
            *(card for cards in seats for card in cards[2:]),
            *self.dealer[at_first:],
        ]
