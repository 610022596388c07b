"""Which of a player's rounds History lists: all, those with a mistake, or those with one habit."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tables.history.mistakes import marks_of
from tables.history.models import RoundSeat
from tables.history.player_story import Row, rows_of
from tables.odds.cache import AnalysisCache
from tables.stats.models import Habit, RoundMistake


class Selection(NamedTuple):
    """Each kind is a range of one index, so none gets slower as a history grows."""

    ids: list[int]  # that the player has played under
    analyses: AnalysisCache
    mistakes_only: bool = False
    habit: Habit | None = None

    @property
    def query(self) -> str:
        if self.habit:
            return f"habit={self.habit.slug}"
        return "mistakes=1" if self.mistakes_only else ""

    def behind_since(self) -> datetime | None:
        """When their last round ended, if the grader has yet to look for its mistakes."""
        if not self.query:
            return None
        seats = RoundSeat.objects.filter(player__in=self.ids).order_by("-round_id")
        last = seats.values("round__graded", "round__ended_at").first()
        return last["round__ended_at"] if last and not last["round__graded"] else None

    def older(self, before: int | None, count: int) -> list[int]:
        """The ids of rounds, newest first."""
        rounds = self._round_ids()
        if before is not None:
            rounds = rounds.filter(round__lt=before)
        return list(rounds.order_by("-round_id")[:count])

    def newer(self, after: int, count: int) -> list[int]:
        """The ids of rounds, oldest first."""
        return list(self._round_ids().filter(round__gt=after).order_by("round_id")[:count])

    def rows(self, round_ids: list[int]) -> list[Row]:
        """Newest first."""
        # Not joined to the search, or PostgreSQL would scan every round that is newer than these.
        seats = RoundSeat.objects.filter(player__in=self.ids, round__in=round_ids)
        loaded = list(seats.order_by("-round_id", "number").prefetch_related("round__table"))
        marks = marks_of({seat.round for seat in loaded}, self.ids, self.analyses)
        return rows_of(loaded, marks)

    def _round_ids(self) -> QuerySet[Any, int]:
        if not self.query:
            seats = RoundSeat.objects.filter(player__in=self.ids)
            return seats.values_list("round", flat=True).distinct()
        mistakes = RoundMistake.objects.filter(player__in=self.ids)
        if self.habit:
            mistakes = mistakes.filter(habit=self.habit.slug)
        return mistakes.values_list("round", flat=True).distinct()
