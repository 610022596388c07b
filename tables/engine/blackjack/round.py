"""A round whose bets have closed, hole card included. Amounts are hundredths of a chip."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.results import Decision, SideResult
from tables.engine.cards import Card


class HandStatus(StrEnum):
    OPEN = "open"
    STOOD = "stood"
    DOUBLED = "doubled"
    SURRENDERED = "surrendered"
    CHARLIE = "charlie"


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    stake: int
    status: HandStatus = HandStatus.OPEN


class Spot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A seat that is dealt in: who plays it, their bet and their hands."""

    seat: int
    player: int
    name: str = ""
    bot: bool = False
    bet: Bet
    hands: tuple[Hand, ...] = ()
    insurance: int = 0
    side_results: tuple[SideResult, ...] = ()

    @property
    def has_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def has_split_or_doubled(self) -> bool:
        return self.has_split or self.hands[0].status is HandStatus.DOUBLED

    @property
    def staked(self) -> int:
        main = sum(hand.stake for hand in self.hands) or self.bet.amount
        return main + self.insurance + sum(self.bet.side_bets.values())


class StakeBehind(Struct, frozen=True):
    """A backer's bet on someone else's spot."""

    seat: int
    player: int
    name: str
    bet: int
    stakes: tuple[int, ...]  # on each of the spot's hands; 0 on a split that they could not follow


_Stake = TypeVar("_Stake", Spot, StakeBehind)


class Turn(NamedTuple):
    seat: int
    hand: int


def in_order_from(first_seat: int, seats: Iterable[int]) -> list[int]:
    """The order of play: upwards from that seat, and then from the lowest."""
    return sorted(seats, key=lambda seat: (seat < first_seat, seat))


class Round(Struct, frozen=True, kw_only=True):
    number: int
    spots: dict[int, Spot]  # by seat, in the order of play
    stacks: dict[int, int]  # by player, backers too: what is left to double, split or insure with
    behind: dict[int, StakeBehind] = {}  # by player
    first_seat: int = 1
    started_at: int = 0
    first_card: int = 0  # its place in the shoe
    dealer: tuple[Card, ...] = ()
    hole_hidden: bool = False
    peeked: bool = False
    asked_insurance: frozenset[int] = frozenset()  # seats yet to answer an offer, of any kind
    turn: Turn | None = None
    decisions: tuple[Decision, ...] = ()

    @property
    def awaited(self) -> list[int]:
        """The seats that owe a decision."""
        return [self.turn.seat] if self.turn else sorted(self.asked_insurance)

    def stack_at(self, seat: int) -> int:
        return self.stacks[self.spots[seat].player]

    def staked_by(self, player: int) -> int:
        if backing := self.behind.get(player):
            return sum(backing.stakes)
        return sum(spot.staked for spot in self.spots.values() if spot.player == player)

    def with_player_replaced(self, old: int, new: int, name: str) -> "Round":
        def passed(stake: _Stake) -> _Stake:
            return replace(stake, player=new, name=name) if stake.player == old else stake

        return replace(
            self,
            spots={seat: passed(spot) for seat, spot in self.spots.items()},
            stacks={new if each == old else each: stack for each, stack in self.stacks.items()},
            behind={stake.player: stake for stake in map(passed, self.behind.values())},
        )

    def hand_in_play(self, seat: int) -> int:
        """Which of an awaited seat's hands the decision is about."""
        return self.turn.hand if self.turn and self.turn.seat == seat else 0
