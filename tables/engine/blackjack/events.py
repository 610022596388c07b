"""What happened, in the order it is shown. Events are public, and are stored as they are sent."""

import re

from msgspec import Struct

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.results import SeatResult, SideResult
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.state import Bet, LeaveReason, Options, RetireReason
from tables.engine.blackjack.view import HandView
from tables.engine.cards import Card

EVENT_FORMAT = 1


def snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, kw_only=True, tag=snake_case):
    after: int = 0  # milliseconds that a screen waits before showing it


class Sat(Event, frozen=True):
    seat: int
    player: int
    name: str


class Left(Event, frozen=True):
    seat: int
    player: int
    name: str
    reason: LeaveReason


class Barred(Event, frozen=True):
    """The host has removed a player or a watcher, who can no longer sit or chat here."""

    player: int


class SeatChanged(Event, frozen=True):
    """A seat was moved, or is sitting out, standing ahead or leaving. The view says which."""

    seat: int


class ChipsAdded(Event, frozen=True):
    seat: int
    amount: int
    refill: bool


class AttendanceChanged(Event, frozen=True):
    away: list[int]
    watching: int


class Said(Event, frozen=True):
    player: int
    name: str
    text: str
    reaction: bool
    at: int


class BetChanged(Event, frozen=True):
    seat: int
    bet: Bet | None
    stack: int


class RoundStarted(Event, frozen=True):
    round: int


class Dealt(Event, frozen=True):
    """A card lands. `seat` is None for the dealer, and `card` is None when it is face down."""

    seat: int | None
    hand: int
    card: Card | None
    shows: HandView


class SideBetDecided(Event, frozen=True):
    seat: int
    result: SideResult


class InsuranceOffered(Event, frozen=True):
    seats: list[int]


class Peeked(Event, frozen=True):
    natural: bool


class TurnStarted(Event, frozen=True):
    seat: int
    hand: int


class Acted(Event, frozen=True):
    """A decision, with the seat as it stands before any card that follows."""

    seat: int
    hand: int
    action: Action
    by: DecidedBy
    hands: list[HandView]
    insurance: int
    stack: int


class HoleShown(Event, frozen=True):
    card: Card
    shows: HandView


class Settled(Event, frozen=True):
    seat: int
    result: SeatResult
    stack: int


class RoundEnded(Event, frozen=True):
    round: int
    void: str | None


class Shuffled(Event, frozen=True):
    shoe: int
    player_seeds: tuple[str, ...]


class CutCardOut(Event, frozen=True):
    pass


class DiscardsReshuffled(Event, frozen=True):
    count: int


class ShoeRetired(Event, frozen=True):
    shoe: int
    reason: RetireReason
    server_seed: str


class ShoeCommitted(Event, frozen=True):
    shoe: int
    commitment: str


class RulesAnnounced(Event, frozen=True):
    """These rules start with the next round. None: a change was called off."""

    rules: Rules | None


class RulesChanged(Event, frozen=True):
    rules: Rules


class OptionsChanged(Event, frozen=True):
    options: Options


class ClockExtended(Event, frozen=True):
    """The room was down, so the open question was given more time."""
