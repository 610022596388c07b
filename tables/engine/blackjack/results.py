"""What a finished round leaves behind. All of it is public."""

from enum import StrEnum

from msgspec import Struct

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.cards import Card
from tables.engine.text import Fact


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    VOID = "void"


class HandResult(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: int
    stake: int
    outcome: Outcome
    why: Fact
    net: int


class SideResult(Struct, frozen=True):
    side_bet: SideBet
    stake: int
    hand: str
    net: int


class SeatResult(Struct, frozen=True, kw_only=True):
    """One spot's result. A player may have several."""

    seat: int
    player: int
    name: str
    bot: bool
    stack_before: int  # the player's whole stack, before their bet on any spot
    bet: int
    hands: tuple[HandResult, ...]
    insurance: int
    insurance_net: int
    side_results: tuple[SideResult, ...]
    net: int

    @property
    def staked(self) -> int:
        main = sum(hand.stake for hand in self.hands)
        return main + self.insurance + sum(side.stake for side in self.side_results)


class BehindResult(Struct, frozen=True, kw_only=True):
    """A backer's result. `stakes` and `nets` have an amount for each of the spot's hands."""

    seat: int
    player: int
    name: str
    stack_before: int
    bet: int
    stakes: tuple[int, ...]
    nets: tuple[int, ...]

    @property
    def staked(self) -> int:
        return sum(self.stakes)

    @property
    def net(self) -> int:
        return sum(self.nets)


class RoundResult(Struct, frozen=True, kw_only=True):
    round: int
    dealer: tuple[Card, ...]
    dealer_total: int
    seats: tuple[SeatResult, ...]
    void: Fact | None = None  # why every stake was returned


class Decision(Struct, frozen=True):
    """One choice, with what was held and what else was allowed."""

    seat: int
    hand: int
    action: Action
    by: DecidedBy
    cards: tuple[Card, ...]
    legal: tuple[Action, ...]
    hand_count: int


class RoundRecord(Struct, frozen=True, kw_only=True):
    """Everything needed to play a round again, card for card."""

    format: int = 2  # of the stored JSON; see table/stored.py
    rules: Rules
    shoe: int
    first_card: int  # its place in the shoe, where the burn card is 0
    first_seat: int = 1  # where the deal and the turns began
    cards: tuple[Card, ...]
    decisions: tuple[Decision, ...]
    started_at: int
    ended_at: int
    result: RoundResult
    behind: tuple[BehindResult, ...] = ()  # not in `result`, which is in every frame
    void_in_showdown: bool = False  # every player had acted, but the dealer had not finished

    @property
    def names(self) -> list[tuple[int, str]]:
        """The id and name of everyone who had a stake."""
        return [(e.player, e.name) for part in (self.result.seats, self.behind) for e in part]
