"""Everything that can be asked of a table, by a player, an admin, a server or the clock."""

from msgspec import Struct

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.table.scoresheet import Exit, StageFormat
from tables.engine.table.state import NO_NAME, Options
from tables.engine.text import Fact


class Command(Struct, frozen=True):
    pass


class Sit(Command, frozen=True):
    """Take a seat (any, unless one is named), bringing `chips` as the stack."""

    player: int
    name: str = ""
    chips: int = 0
    seat: int | None = None
    bot: bool = False
    server: str | None = None  # that the player is connected to
    move: bool = False  # give up any seat at another table
    wait: bool = False  # sit near the middle or, with no seat to be had, join the line


class Leave(Command, frozen=True):
    """Give up every seat, a place in line, and betting behind."""

    player: int


class LeaveLine(Command, frozen=True):
    """Give up a place in line, and go on betting behind."""

    player: int


class AddSpot(Command, frozen=True):
    """Play another seat: the one named, or the nearest that is free."""

    player: int
    seat: int | None = None


class DropSpot(Command, frozen=True):
    player: int
    seat: int


class StandBehind(Command, frozen=True, kw_only=True):
    """Become a backer, bringing `chips` as the stack. A backer stays one."""

    player: int
    name: str = ""
    chips: int = 0
    net: int = 0  # what a tournament's fan has won at its other tables
    server: str | None = None  # that the player is connected to
    move: bool = False  # give up any seat at another table


class BetBehind(StandBehind, frozen=True, kw_only=True):
    """It replaces an earlier one. While a round is played, `round` is the next one's number."""

    round: int
    seat: int
    amount: int
    repeat: bool = False


class LosePlace(Command, frozen=True):
    """The turn of someone in line has come, and the room will not seat them."""

    player: int
    reason: Fact


class SitOut(Command, frozen=True):
    """Ask the table not to wait for this player's bet, or to wait again."""

    player: int
    on: bool = True


class Refill(Command, frozen=True):
    player: int


class Rebuy(Command, frozen=True):
    """Start again in a tournament, after going out."""

    player: int
    name: str = ""


class ResetChips(Command, frozen=True):
    """Go back to the starting stack, from above it or below."""

    player: int


class PlaceBet(Command, frozen=True):
    """Bet on one seat, their own unless another is named. It replaces an earlier bet there."""

    player: int
    round: int
    amount: int
    side_bets: dict[SideBet, int] = {}
    seed: str | None = None
    seat: int | None = None


class PlaceBets(Command, frozen=True):
    """All of a player's bets at once, by seat. Any other seat of theirs sits the round out."""

    player: int
    round: int
    bets: dict[int, Bet]
    seed: str | None = None


class WithdrawBet(Command, frozen=True):
    """The bet on one seat or, if none is named, all of them, or a bet behind."""

    player: int
    round: int
    seat: int | None = None


class AutoRebet(Command, frozen=True):
    player: int
    on: bool = True


class HoldRebet(Command, frozen=True):
    """The player will bet on this round by hand. Automatic rebet stays on for later ones."""

    player: int
    round: int


class SeedRebet(Command, frozen=True):
    """The seed for the rebet that is about to be placed."""

    player: int
    round: int
    seed: str


class Act(Command, frozen=True):
    player: int
    decision: int
    action: Action
    seat: int | None = None  # if not named, their first that is awaited


class StandAhead(Command, frozen=True):
    """Choose Stand before the turn comes, or take that back."""

    player: int
    round: int
    on: bool = True
    seat: int | None = None  # if not named, all of theirs that have a turn to come


class Say(Command, frozen=True):
    player: int
    text: str
    name: str = ""
    reaction: bool = False


class Remove(Command, frozen=True):
    """Unseat `player`. `by` is the host who asks, or None for an admin."""

    player: int
    by: int | None = None
    has_visited: bool = False  # so they can be removed although they are not here just now


class LetBack(Command, frozen=True):
    """Undo the host's `Remove`."""

    player: int
    by: int
    is_removed: bool = False  # though not barred: the account that a removed guest signed in to


class Here(Command, frozen=True):
    """The player is at the controls, though they have nothing else to send."""

    player: int


class Dismiss(Command, frozen=True):
    """The player has read their notices up to this time."""

    player: int
    up_to: int


class Rename(Command, frozen=True):
    player: int
    name: str


class CarryOver(Command, frozen=True):
    """`guest` has signed in as `player`. The room adds the rest."""

    guest: int
    player: int
    name: str = ""
    chips: int | None = None  # the player's balance, or None if they may not sit here


class Grant(Command, frozen=True):
    player: int
    amount: int
    reason: str


class TakeBack(Command, frozen=True):
    """Undo a `Grant`, from chips that are not in a round."""

    player: int
    amount: int
    reason: str


class Unsay(Command, frozen=True):
    """An admin has deleted the chat message that `player` sent at `at`."""

    player: int
    at: int


class Configure(Command, frozen=True):
    rules: Rules
    options: Options


class AssignedPlayer(Struct, frozen=True):
    player: int
    name: str
    bot: bool = False
    exit: Exit | None = None
    absent: bool = False  # they were at their last table, so this one waits only briefly for them
    formerly: tuple[int, ...] = ()  # the guests that they were before signing in, earliest first


class Assignment(Command, frozen=True, kw_only=True):
    """Everything that a tournament wants of one table, so sending it again is harmless."""

    format: int = 2  # of the stored JSON; see stored.py
    tournament: str  # its slug
    title: Fact = NO_NAME  # the table's name; if empty, it keeps the one that it has
    stage: StageFormat
    players: tuple[AssignedPlayer, ...]
    button: int  # the player who has it first
    gone: tuple[int, ...] = ()  # anyone removed, and guests who have signed in: they may be fans
    paused: bool = False
    stopped: bool = False  # deal no further round
    at_once: bool = False  # and void the round in play
    no_final: bool = False  # so this stage decides the tournament


class VoidRound(Command, frozen=True):
    reason: str  # a `Fact`, or what an admin typed
    round: int | None = None  # if given, no other round is voided


class Recover(Command, frozen=True):
    """Void the round at a table that has been rebuilt without it. `stakes` are by player."""

    reason: str
    stakes: dict[int, int] = {}


class Restored(Command, frozen=True):
    """The room has been restored from a backup, so the table's shoe is no longer secret."""


class Restarted(Command, frozen=True):
    """The room has been down since the shoe was committed, and may now be a copy of itself."""


class Attend(Command, frozen=True):
    """A server's report of the players connected to it, and how many others are."""

    server: str
    players: frozenset[int]
    strangers: int


class Tick(Command, frozen=True):
    """Do whatever is due. Harmless when nothing is."""


class Resume(Command, frozen=True):
    """The room was down: give everyone time to come back."""


class ClockSetBack(Command, frozen=True):
    """The system clock has stepped back by this many milliseconds."""

    by: int


_FROM_PLAYERS = (
    Act,
    PlaceBet,
    PlaceBets,
    AddSpot,
    DropSpot,
    WithdrawBet,
    StandAhead,
    SitOut,
    Refill,
    Rebuy,
    ResetChips,
    Say,
    Here,
    Dismiss,
    AutoRebet,
    HoldRebet,
)


def sender_of(command: Command) -> int | None:
    """The player who sent it, if a player did."""
    if isinstance(command, _FROM_PLAYERS):
        return command.player
    return command.by if isinstance(command, Remove | LetBack) else None
