"""Everything that a tournament keeps. While a stage is played, its chips are at its tables.

Amounts are hundredths of a chip. Times are milliseconds since the epoch.
"""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.formats import StoredFormat
from tables.engine.table.heat_state import Exit, Scorecard
from tables.engine.table.state import State as TableState

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 200
TOURNAMENT_RULES = Rules(min_bet=10, max_bet=500)


class Status(StrEnum):
    WAITING = "waiting"
    QUALIFYING = "qualifying"
    FINAL = "final"
    PAUSED = "paused"  # during either stage of play
    FINISHED = "finished"


class Ending(StrEnum):
    PLAYED = "played"
    HOST = "host"
    ADMIN = "admin"
    EXPIRED = "expired"
    ONLY_BOTS = "only_bots"  # were left in it


class TieBreak(StrEnum):
    RECENT = "recent"
    DRAW = "draw"


class Format(Struct, frozen=True, kw_only=True):
    chips: int = 1000 * CHIP
    rounds: int = 12
    final_rounds: int = 8
    final_seats: int = 7
    minutes: int | None = None

    def has_final(self, entrants: int) -> bool:
        return self.final_rounds > 0 and entrants > self.final_seats


class Entry(Struct, frozen=True, omit_defaults=True):
    """A scorecard is copied here from its table when that stage ends."""

    bot: bool = False
    exit: Exit | None = None  # by the tournament's pages; their table has yet to hear, or has
    qualifying: Scorecard | None = None
    final: Scorecard | None = None
    won_tie: TieBreak | None = None  # for a seat in the final
    formerly: tuple[int, ...] = ()  # the guests that they were before signing in, earliest first


class Lineup(Struct, frozen=True, kw_only=True):
    """Who plays at one table."""

    number: int
    final: bool = False
    players: tuple[int, ...]  # in the order in which they are seated
    button: int  # the player who has it first
    played: int = 0  # set when its stage ends


class State(Struct, frozen=True, kw_only=True):
    format: int = 1  # of the stored JSON
    plan: Format
    stage: Status = Status.WAITING  # never PAUSED
    since: int  # when the stage began
    entries: dict[int, Entry] = {}  # by player, in order of arrival
    barred: frozenset[int] = frozenset()  # removed before the start, or from the last tournament
    lineups: tuple[Lineup, ...] = ()
    paused_at: int | None = None
    ends_at: int | None = None  # qualifying's time limit, which a pause puts off
    time_up: bool = False
    ending: Ending | None = None
    roll_call_at: int | None = None  # when to see next whether a person is there, if it has bots
    bots_wait: bool = False  # nobody was, so the tables that have only bots are paused

    def has_removed(self, player: int) -> bool:
        entry = self.entries.get(player)
        return player in self.barred or (entry is not None and entry.exit is Exit.REMOVED)

    @property
    def status(self) -> Status:
        return self.stage if self.paused_at is None else Status.PAUSED

    @property
    def is_running(self) -> bool:
        return self.stage in (Status.QUALIFYING, Status.FINAL)

    @property
    def final(self) -> Lineup | None:
        return self.lineups[-1] if self.lineups and self.lineups[-1].final else None

    @property
    def latest_lineups(self) -> tuple[Lineup, ...]:
        """Those of this stage or, once it has finished, of the last."""
        return (self.final,) if self.final else self.lineups


class Report(Struct, frozen=True, kw_only=True):
    """How one table stands. The defaults are those of a table that has yet to open."""

    cards: dict[int, Scorecard] = {}
    landings: tuple[int, ...] = ()
    connected: frozenset[int] = frozenset()
    in_round: bool = False
    decided: bool = False
    closed: bool = False  # it is decided, and its last results have been shown

    @classmethod
    def of(cls, table: TableState) -> "Report":
        if table.heat is None:
            return cls()
        return cls(
            cards=table.heat.cards,
            landings=table.heat.landings,
            connected=table.connected,
            in_round=table.round is not None,
            decided=table.heat.is_decided,
            closed=not table.options.open,
        )

    @property
    def played(self) -> int:
        return len(self.landings)

    def as_seen_at(self, now: int) -> "Report":
        """Without the rounds whose last cards are still on their way to the screens."""
        landed = sum(at <= now for at in self.landings)
        if landed == self.played:
            return self
        cards = {player: card.after(landed) for player, card in self.cards.items()}
        landings = self.landings[:landed]
        return Report(cards=cards, landings=landings, connected=self.connected, in_round=True)


# For each table of the stage that is being played, by its number.
Reports = Mapping[int, Report]

TOURNAMENTS: StoredFormat[State] = StoredFormat(State)
