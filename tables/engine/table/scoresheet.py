"""What a tournament's table keeps: its stage, its button and a scorecard for each player."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.results import RoundResult


class Exit(StrEnum):
    """Why a player is out of a tournament."""

    SHORT = "out"  # they cannot cover the minimum bet
    LEFT = "left"
    REMOVED = "removed"


class StageFormat(Struct, frozen=True, kw_only=True):
    """How one stage of a tournament is played."""

    final: bool  # bets are made in turn, and the stage ends early if one player is left
    rounds: int
    chips: int  # everyone starts the stage with this stack


class Scorecard(Struct, frozen=True, omit_defaults=True):
    """One player's chips through a stage. Void rounds are left out."""

    stacks: tuple[int, ...]  # the starting stack, then the stack after each round that they played
    missed: int = 0  # rounds that the table played before they joined it
    exit: Exit | None = None
    absent: bool = False  # the clock was still playing for them when the table closed
    no_show: bool = False  # they have made no bet or decision of their own

    @property
    def is_contending(self) -> bool:
        """Whether they could go through to another stage."""
        return self.exit is None and not self.no_show

    @property
    def chips(self) -> int:
        """A player who left or was removed forfeits their chips."""
        return 0 if self.exit in (Exit.LEFT, Exit.REMOVED) else self.stacks[-1]

    @property
    def rounds(self) -> int:
        return len(self.stacks) - 1

    @property
    def last_round(self) -> int:
        """The table's number for the last round that they played."""
        return self.missed + self.rounds

    def stack_after(self, round_: int) -> int:
        return self.stacks[min(max(round_ - self.missed, 0), self.rounds)]

    def after(self, round_: int) -> "Scorecard":
        """This scorecard as it stood when the table had played `round_` rounds."""
        if round_ >= self.last_round:
            return self
        stacks = self.stacks[: max(round_ - self.missed, 0) + 1]
        return Scorecard(stacks, min(self.missed, round_), no_show=self.no_show)


class Scoresheet(Struct, frozen=True, kw_only=True):
    tournament: str  # its slug
    stage: StageFormat
    paused: bool = False
    stopped: bool = False  # the round in play, if any, is the last
    opens_at: int = 0  # no countdown starts before this
    button: int = 0  # the seat that bets, is dealt to and plays first
    scorecards: dict[int, Scorecard] = {}  # by player
    shown_at: tuple[int, ...] = ()  # when each scored round's result appears on the screens

    @property
    def played(self) -> int:
        return len(self.shown_at)

    @property
    def is_decided(self) -> bool:
        """Whether no further round will be dealt."""
        still_in = sum(scorecard.exit is None for scorecard in self.scorecards.values())
        too_few = still_in < (2 if self.stage.final else 1)
        return too_few or self.stopped or self.played >= self.stage.rounds

    def with_scorecard(self, player: int, scorecard: Scorecard) -> "Scoresheet":
        return replace(self, scorecards={**self.scorecards, player: scorecard})

    def with_player_replaced(self, old: int, new: int) -> "Scoresheet":
        scorecards = {new if p == old else p: each for p, each in self.scorecards.items()}
        return replace(self, scorecards=scorecards)

    def with_round(self, result: RoundResult, shown_at: int) -> "Scoresheet":
        scorecards = dict(self.scorecards)
        for seat in result.seats:
            before = scorecards[seat.player]
            stacks = (*before.stacks, seat.stack_before + seat.net)
            scorecards[seat.player] = replace(
                before, stacks=stacks, missed=self.played - before.rounds
            )
        return replace(self, scorecards=scorecards, shown_at=(*self.shown_at, shown_at))
