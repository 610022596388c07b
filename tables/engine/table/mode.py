"""All that differs between one kind of table and another. Each kind is a file in `modes/`.

Other code never asks which mode a table is in. It reads these attributes and calls these methods.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NamedTuple

from tables.engine.blackjack.round import Round
from tables.engine.table.commands import Command, Sit
from tables.engine.table.state import LeaveReason, Player, Seat, State
from tables.engine.text import Text

if TYPE_CHECKING:  # a step holds its table's mode
    from tables.engine.table.step import Step


class Wait(NamedTuple):
    """How long the table waits for the bets or the decision that it has asked for."""

    seconds: int
    shown: bool = True  # whether players see the countdown
    not_before: int = 0  # the earliest time at which it may start
    only_for_absent: bool = False  # it is cut short while this is true


class Mode(ABC):
    # Whose chips are played
    chips_apart = False  # stacks are issued for this table, and never touch a balance
    chips_name: Text | None = None  # what a player's history calls them, if they are apart
    keeps_stacks = False  # each person has a `Purse`, and finds their stack as they left it
    shares_stacks = False  # that purse follows them between the tables of a club's night
    refills = True  # a player who runs out may take more
    resets = False  # a player may go back to the starting stack at any time

    # Who may come
    listed = False  # the lobby shows it; otherwise its address is the key to it
    host_only = False  # nobody but the host may see it or sit
    host_tools = False  # the host may lock it, close it, remove players and hand it over
    host_sets_rules = False  # never where balances are played for
    has_backers = False  # if its rules allow betting behind
    assigned = False  # `Assignment` commands seat and name its players, and it closes itself

    # What the clock does
    has_clocks = True  # unless the table's own setting turns them off
    frees_idle_seats = False
    waits_for_absent = False  # an absent player gets a moment at each turn, to come back in
    plays_without_people = False  # otherwise the shoe is retired when the last person leaves

    # What a learner gets: counting, a coach who is on from the start, the last hand left on the
    # felt, and a shoe that outlasts a restart of the room
    teaches = False

    def check(self, state: State, command: Command) -> None:  # noqa: B027
        """Raise `Refusal` if this mode does not allow the command."""

    @abstractmethod
    def sit(self, step: "Step", command: Sit) -> None:
        """A player asks for a seat."""

    def reason_for_leaving(self, state: State) -> LeaveReason:
        """What to record for a player who stands up now."""
        return LeaveReason.LEFT

    @abstractmethod
    def after_leaving(self, step: "Step", player: Player, reason: LeaveReason) -> None:
        """A player's seats have just been freed."""

    @abstractmethod
    def yet_to_bet(self, state: State) -> list[Seat]:
        """Between rounds: the seats whose bets the table is waiting for."""

    @abstractmethod
    def deal_if_ready(self, step: "Step") -> None:
        """Called between rounds, after every command."""

    @abstractmethod
    def close_bets(self, step: "Step") -> None:
        """The time to bet has run out."""

    @abstractmethod
    def between_rounds(self, step: "Step") -> None:
        """Called when no round is in play. `step.record` is set if one has just ended."""

    @abstractmethod
    def wait(self, state: State) -> Wait | None:
        """None if no countdown should run."""

    def stops_for_dealer(self, state: State, round_: Round) -> bool:
        """Asked once every player has acted. If so, `wait` times each of the dealer's cards."""
        return False

    def due_at(self, state: State) -> int | None:
        """When `between_rounds` will have something to do although no command has come."""
        return None

    def finish(self, step: "Step", command: Command) -> None:  # noqa: B027
        """Called last, when it is known how long the step's events take to show."""
