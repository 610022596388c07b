"""What happens at a table, besides the round itself."""

from msgspec import Struct

from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.events import RoundEvent
from tables.engine.blackjack.rules import Rules
from tables.engine.events import Event
from tables.engine.table.state import (
    Backed,
    Backing,
    LeaveReason,
    NoticeKind,
    Options,
    RetireReason,
)
from tables.engine.text import Fact


class Sat(Event, frozen=True, tag="sat"):
    seat: int
    player: int
    name: str


class Left(Event, frozen=True, tag="left"):
    seat: int
    player: int
    name: str
    reason: LeaveReason


class SpotAdded(Event, frozen=True, tag="spot_added"):
    seat: int
    player: int


class SpotDropped(Event, frozen=True, tag="spot_dropped"):
    """The player has given up this seat, and still has another."""

    seat: int
    player: int


class StakesView(Struct, frozen=True):
    seat: int
    amount: int  # the bet, before any double or split
    stakes: tuple[int, ...]  # on each of its hands


class PurseView(Struct, frozen=True):
    chips: int
    net: int
    refills: int


class BackerView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    player: int
    name: str
    stack: int
    net: int
    bet: Backing | None = None
    playing: StakesView | None = None
    last: Backed | None = None
    can_refill: bool = False
    leaving: bool = False
    purse: PurseView | None = None
    left: bool = False  # the table keeps their stack


class BackersChanged(Event, frozen=True, tag="backers_changed"):
    """Backers are not in the view, where a crowd of them would swell every frame."""

    backers: list[BackerView]
    gone: list[int]


class Barred(Event, frozen=True, tag="barred"):
    """The host has removed a player or a watcher, who can no longer see this table."""

    player: int


class WasLetBack(Event, frozen=True, tag="let_back"):
    player: int


class Renamed(Event, frozen=True, tag="renamed"):
    player: int
    name: str


class NoticeGiven(Event, frozen=True, tag="notice"):
    """Something that one player must be told, even if they are away. It is kept until dismissed."""

    player: int
    kind: NoticeKind
    text: Fact
    at: int


class NoticeWithdrawn(Event, frozen=True, tag="notice_withdrawn"):
    """The player's notice of this kind, if they still have one, is no longer true."""

    player: int
    kind: NoticeKind


class NoticesDismissed(Event, frozen=True, tag="notices_dismissed"):
    player: int
    up_to: int


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """A seat was moved, or one of its flags has changed. The view says which."""

    seat: int


class LineChanged(Event, frozen=True, tag="line_changed"):
    """Someone has joined or left the line, or has gone away or come back. The view says who."""


class ChipsAdded(Event, frozen=True, tag="chips_added"):
    seat: int
    amount: int
    refill: bool


class ChipsTaken(Event, frozen=True, tag="chips_taken"):
    seat: int
    amount: int


class StackPassed(Event, frozen=True, tag="stack_passed"):
    """A guest has signed in, and what the table keeps for them is now that player's."""

    guest: int
    player: int


class StackMoved(Event, frozen=True, tag="stack_moved"):
    """A player's stack has come from another table of a club's night, or has gone to one."""

    player: int


class AttendanceChanged(Event, frozen=True, tag="attendance_changed"):
    away: list[int]
    watching: int


class Said(Event, frozen=True, tag="said"):
    player: int
    name: str
    text: str
    reaction: bool
    at: int


class Unsaid(Event, frozen=True, tag="unsaid"):
    player: int
    at: int


class BetChanged(Event, frozen=True, tag="bet_changed"):
    seat: int
    bet: Bet | None
    stack: int


class Shuffled(Event, frozen=True, tag="shuffled"):
    shoe: int
    player_seeds: tuple[str, ...]


class CutCardOut(Event, frozen=True, tag="cut_card_out"):
    pass


class DiscardsReshuffled(Event, frozen=True, tag="discards_reshuffled"):
    count: int


class ShoeRetired(Event, frozen=True, tag="shoe_retired"):
    shoe: int
    reason: RetireReason
    server_seed: str


class ShoeCommitted(Event, frozen=True, tag="shoe_committed"):
    shoe: int
    commitment: str


class RulesAnnounced(Event, frozen=True, tag="rules_announced"):
    """These rules start with the next round. None: a change was called off."""

    rules: Rules | None


class RulesChanged(Event, frozen=True, tag="rules_changed"):
    rules: Rules


class OptionsChanged(Event, frozen=True, tag="options_changed"):
    options: Options


class TournamentChanged(Event, frozen=True, tag="tournament_changed"):
    """The table's tournament has paused, resumed or stopped it. The view says which."""


class ClockExtended(Event, frozen=True, tag="clock_extended"):
    """The room was down, so the open question was given more time."""


AnyEvent = (
    RoundEvent
    | Sat
    | Left
    | SpotAdded
    | SpotDropped
    | BackersChanged
    | Barred
    | WasLetBack
    | Renamed
    | NoticeGiven
    | NoticeWithdrawn
    | NoticesDismissed
    | ChipsTaken
    | Unsaid
    | SeatChanged
    | LineChanged
    | ChipsAdded
    | StackPassed
    | StackMoved
    | AttendanceChanged
    | Said
    | BetChanged
    | Shuffled
    | CutCardOut
    | DiscardsReshuffled
    | ShoeRetired
    | ShoeCommitted
    | RulesAnnounced
    | RulesChanged
    | OptionsChanged
    | TournamentChanged
    | ClockExtended
)
