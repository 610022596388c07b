"""Everything that a tournament keeps. While a stage is played, its chips are at its tables.

Amounts are hundredths of a chip. Times are milliseconds since the epoch.
"""

from enum import StrEnum
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import MOST_SEATS, Rules, rules_in
from tables.engine.chips import CHIP
from tables.engine.table.scoresheet import LEFT_BY_KNOCK_OUTS, Exit, Scorecard, StageFormat

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 200
TOURNAMENT_RULES = Rules(min_bet=10, max_bet=500, bet_behind=True)
# No host can change these.
FIXED_RULES = ["seat_count", "max_spots", "bet_behind", *rules_in(Group.SIDE_BETS)]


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
    min_doubles_every: int = 0  # rounds, in each stage
    knock_outs: bool = False  # in the final
    rebuys: int = 0

    @property
    def fewest_for_a_final(self) -> int:
        """Knock-outs need a final, so a field that would fit in it sends all but one."""
        return min(self.final_seats, LEFT_BY_KNOCK_OUTS + 1 if self.knock_outs else MOST_SEATS) + 1

    def finalists(self, entrants: int) -> int:
        return min(self.final_seats, entrants - 1)

    def stages(self, entrants: int) -> list[StageFormat]:
        """The stages that a field of this size plays, in order."""
        stage = partial(StageFormat, chips=self.chips, min_doubles_every=self.min_doubles_every)
        rebuy_chips = self.chips // 2 if self.rebuys else 0
        stages = [stage(final=False, rounds=self.rounds, rebuy_chips=rebuy_chips)]
        if self.final_rounds > 0 and entrants >= self.fewest_for_a_final:
            stages.append(stage(final=True, rounds=self.final_rounds, knock_outs=self.knock_outs))
        return stages


class Entry(Struct, frozen=True, omit_defaults=True):
    bot: bool = False
    exit: Exit | None = None  # they left on the tournament's own page, or were removed
    won_tie: TieBreak | None = None  # for a seat in the final
    formerly: tuple[int, ...] = ()  # the guests that they were before signing in, earliest first


class DrawnTable(Struct, frozen=True, kw_only=True):
    """Who was drawn to play at one table."""

    number: int  # counted on through all the stages
    players: tuple[int, ...]  # in the order in which they are seated
    button: int  # the player who has it first
    played: int = 0  # rounds; set when the stage ends


class Stage(Struct, frozen=True):
    """A stage that has begun."""

    format: StageFormat
    tables: tuple[DrawnTable, ...]
    scorecards: dict[int, Scorecard] = {}  # by player; copied from the tables when the stage ends


class TournamentState(Struct, frozen=True, kw_only=True):
    format: int = 2  # of the stored JSON; see stored.py
    plan: Format
    since: int  # when it was made, when its latest stage began, or when it ended
    entries: dict[int, Entry] = {}  # by player, in order of arrival
    barred: frozenset[int] = frozenset()  # removed before the start, or from the last tournament
    stages: tuple[Stage, ...] = ()
    paused_at: int | None = None
    ends_at: int | None = None  # qualifying's time limit, which a pause puts off
    time_up: bool = False
    ending: Ending | None = None  # set once it has finished
    check_at: int | None = None  # if it has bots or a time limit: see checks.py
    bots_wait: bool = False  # no person was there, so tables with only bots are paused

    def has_removed(self, player: int) -> bool:
        entry = self.entries.get(player)
        return player in self.barred or (entry is not None and entry.exit is Exit.REMOVED)

    @property
    def is_finished(self) -> bool:
        return self.ending is not None

    @property
    def ended_early(self) -> bool:
        return self.ending not in (None, Ending.PLAYED)

    @property
    def is_waiting(self) -> bool:
        return not (self.stages or self.is_finished)

    @property
    def is_running(self) -> bool:
        """True in a pause as well."""
        return bool(self.stages) and not self.is_finished

    @property
    def progress(self) -> Status:
        """The status, leaving out any pause."""
        if self.is_running:
            return Status.FINAL if self.final else Status.QUALIFYING
        return Status.FINISHED if self.is_finished else Status.WAITING

    @property
    def status(self) -> Status:
        return self.progress if self.paused_at is None else Status.PAUSED

    @property
    def tables(self) -> tuple[DrawnTable, ...]:
        """The tables of the latest stage."""
        return self.stages[-1].tables if self.stages else ()

    @property
    def final(self) -> DrawnTable | None:
        """The final's table, once it has been drawn."""
        return self.tables[0] if self.stages and self.stages[-1].format.final else None

    @property
    def stages_to_come(self) -> list[StageFormat]:
        return [] if self.is_finished else self.plan.stages(len(self.entries))[len(self.stages) :]

    def with_latest_stage(self, stage: Stage) -> "TournamentState":
        return replace(self, stages=(*self.stages[:-1], stage))
