"""What a tournament's table keeps: its stage, its button and a scorecard for each player."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP

LEFT_BY_KNOCK_OUTS = 3


class Exit(StrEnum):
    """Why a player is out of a tournament."""

    SHORT = "out"  # they cannot cover the minimum bet, or were knocked out
    LEFT = "left"
    REMOVED = "removed"


class ForcedOut(StrEnum):
    """The rule that put out a player who still had chips."""

    MINIMUM = "minimum"  # it had risen above their stack
    KNOCK_OUT = "knock_out"


class StageFormat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one stage of a tournament is played."""

    final: bool  # bets are made in turn, and the stage ends early if one player is left
    rounds: int
    chips: int  # everyone starts the stage with this stack
    min_doubles_every: int = 0  # rounds
    knock_outs: bool = False
    rebuy_chips: int = 0

    def minimums(self, rules: Rules) -> tuple[int, ...]:
        """The minimum bet of each round, at a table that opens with these rules."""
        every = self.min_doubles_every or self.rounds
        doubled = (rules.min_bet * 2 ** (played // every) for played in range(self.rounds))
        return tuple(min(each, rules.max_bet) * CHIP for each in doubled)

    def knocks_out_after(self, round_: int) -> bool:
        return self.knock_outs and round_ % 2 == 0 and round_ < self.rounds


class Scorecard(Struct, frozen=True, omit_defaults=True):
    """One player's chips through a stage. Void rounds are left out."""

    stacks: tuple[int, ...]  # the starting stack, then the stack after each round that they played
    missed: int = 0  # rounds that the table played before they joined it
    exit: Exit | None = None
    absent: bool = False  # the clock was still playing for them when the table closed
    no_show: bool = False  # they have made no bet or decision of their own
    forced_out: ForcedOut | None = None
    earlier: "Scorecard | None" = None  # up to their rebuy, with which this one starts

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

    @property
    def result(self) -> tuple[int, ...]:
        """A sort key. Everyone who played ranks above every no-show.

        Then those who are still in rank first, by their chips. The rest rank by how long they
        lasted, then by any chips that they were forced out with, or else by their stack before.
        """
        played = not self.no_show
        if self.exit is None:
            return played, True, self.chips
        if self.forced_out:
            return played, False, self.last_round, self.chips, 0
        return played, False, self.last_round, 0, self.stack_after(self.last_round - 1)

    def stack_after(self, round_: int) -> int:
        if self.earlier and round_ < self.missed:
            return self.earlier.stack_after(round_)
        return self.stacks[min(max(round_ - self.missed, 0), self.rounds)]

    def after(self, round_: int) -> "Scorecard":
        """This scorecard as it stood when the table had played `round_` rounds."""
        if round_ >= self.last_round:
            return self
        if self.earlier and round_ < self.missed:
            return self.earlier.after(round_)
        stacks, missed = self.stacks[: max(round_ - self.missed, 0) + 1], min(self.missed, round_)
        return Scorecard(stacks, missed, no_show=self.no_show, earlier=self.earlier)

    def after_rebuy(self, chips: int, played: int) -> "Scorecard":
        return Scorecard((chips,), missed=played, earlier=self)


class Rebuyer(Struct, frozen=True):
    """Someone who will be seated again once their stake as a fan has been paid."""

    player: int
    name: str
    bot: bool = False


class Scoresheet(Struct, frozen=True, kw_only=True):
    tournament: str  # its slug
    stage: StageFormat
    paused: bool = False
    stopped: bool = False  # the round in play, if any, is the last
    no_final: bool = False  # so this stage decides the tournament
    opens_at: int = 0  # no countdown starts before this
    button: int = 0  # the seat that bets, is dealt to and plays first
    scorecards: dict[int, Scorecard] = {}  # by player
    shown_at: tuple[int, ...] = ()  # when each scored round's result appears on the screens
    minimums: tuple[int, ...] = ()  # the minimum bet of each round
    awaits_rebuy: tuple[int, ...] = ()  # the players who have just gone out, and have yet to answer
    rebuyers: tuple[Rebuyer, ...] = ()

    @property
    def played(self) -> int:
        return len(self.shown_at)

    @property
    def is_decided(self) -> bool:
        """Whether no further round will be dealt."""
        may_play = self._still_in + len(self.awaits_rebuy) + len(self.rebuyers)
        too_few = may_play < (2 if self.stage.final else 1)
        return too_few or self.stopped or self.played >= self.stage.rounds

    @property
    def ends_in_a_knock_out(self) -> bool:
        """Of the round that is being bet on or played."""
        return self.stage.knocks_out_after(self.played + 1) and self._still_in > LEFT_BY_KNOCK_OUTS

    @property
    def _still_in(self) -> int:
        return sum(scorecard.exit is None for scorecard in self.scorecards.values())

    def minimum_after(self, round_: int) -> int:
        """What it takes to stay in after that round. The minimum does not rise after the last.

        It is 0 at a table that was opened before minimums were kept, where it never rises.
        """
        rounds = min(self.played + 1, self.stage.rounds) if self.stopped else self.stage.rounds
        return self.minimums[min(round_, rounds - 1)] if self.minimums else 0

    def with_scorecard(self, player: int, scorecard: Scorecard) -> "Scoresheet":
        return replace(self, scorecards={**self.scorecards, player: scorecard})

    def with_player_replaced(self, old: int, new: int) -> "Scoresheet":
        scorecards = {new if p == old else p: each for p, each in self.scorecards.items()}
        return replace(
            self,
            scorecards=scorecards,
            awaits_rebuy=tuple(new if each == old else each for each in self.awaits_rebuy),
            rebuyers=tuple(replace(r, player=new) if r.player == old else r for r in self.rebuyers),
        )

    def with_round(self, result: RoundResult, shown_at: int) -> "Scoresheet":
        scorecards = dict(self.scorecards)
        for seat in result.seats:
            before = scorecards[seat.player]
            stacks = (*before.stacks, seat.stack_before + seat.net)
            scorecards[seat.player] = replace(
                before, stacks=stacks, missed=self.played - before.rounds
            )
        return replace(self, scorecards=scorecards, shown_at=(*self.shown_at, shown_at))
