"""Sums a batch of graded rounds in memory, and then adds the sums to the stored stats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import add
from typing import Any

from django.db.models import Model

from casino.accounts.models import PRUNED, Player
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.odds.grades import Mistake, RoundGrade, Tally
from tables.engine.blackjack.results import SeatResult
from tables.live.store import sql
from tables.models.stats import ALL_TIME, Career, Habit, Milestone, Standing, TableTally, week_of
from tables.models.timestamps import to_datetime

Key = tuple[Any, ...]

# A round that had to wait for its odds is added after later ones.
_KEEP_THE_LATER = (
    "{0} = CASE WHEN excluded.dealt_at < kept.dealt_at THEN kept.{0} ELSE excluded.{0} END"
)


class Sums:
    """Amounts to add to some rows of one model. A row that is missing starts from zero."""

    def __init__(self, model: type[Model], keys: Sequence[str], columns: Sequence[str]) -> None:
        self.table, self.keys, self.columns = model._meta.db_table, keys, columns
        self.rows: dict[Key, Sequence[float]] = {}

    def add(self, key: Key, amounts: Sequence[float]) -> None:
        before = self.rows.get(key)
        self.rows[key] = tuple(map(add, before, amounts)) if before else amounts

    def save(self, rows: Iterable[Sequence[Any]], latest: Sequence[str] = ()) -> None:
        """Each row holds the keys, the columns, and then values that replace the `latest` ones.

        This runs for every round played, while tables wait for SQLite's write lock. The ORM's
        upsert cannot add to a column, and reading the rows to write them back with `bulk_create`
        makes grading five times as costly.
        """
        columns = sql.Columns(self.table, ", ".join([*self.keys, *self.columns, *latest]))
        changes = [f"{name} = kept.{name} + excluded.{name}" for name in self.columns]
        changes += [_KEEP_THE_LATER.format(name) for name in latest]
        upsert = f"ON CONFLICT ({', '.join(self.keys)}) DO UPDATE SET {', '.join(changes)}"
        sql.insert(columns, list(rows), upsert)


class Totals:
    def __init__(self) -> None:
        self._tables = Sums(TableTally, ["table_id"], Tally._fields)
        self._players = Sums(Career, ["player_id"], [*Tally._fields, "wins", "pushes", "naturals"])
        self._standings = Sums(
            Standing,
            ["player_id", "since"],
            ["rounds", "net", "decisions", "best_decisions"],
        )
        self._habits = Sums(Habit, ["player_id", *Mistake._fields], ["times", "cost"])
        self._chips: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def add(
        self, grade: RoundGrade, table_id: int, public: bool, dealt_at: int, ended_at: int
    ) -> None:
        """Add each player's rounds in the order in which they were played."""
        self._tables.add((table_id,), grade.tally)
        periods = [str(ALL_TIME), str(week_of(to_datetime(ended_at).date()))] if public else []
        for seat, tally, _, costs in grade.seats:
            if seat.bot:
                continue
            player = seat.player
            self._players.add((player,), (*tally, *_outcome(seat)))
            self._chips[player].append((seat.stack_before + seat.net, dealt_at))
            for since in periods:
                self._standings.add(
                    (player, since), (1, tally.net, tally.decisions, tally.best_decisions)
                )
            for (chosen, better, holding, total, upcard), cost in costs:
                habit = (player, chosen.value, better.value, holding.value, total, upcard)
                self._habits.add(habit, (1, cost))

    def add_apart(self, grade: RoundGrade, table_id: int) -> None:
        """For a round whose chips were apart from balances."""
        self._tables.add((table_id,), grade.tally)

    def save(self) -> None:
        """Call it in a transaction, and in one process at a time."""
        self._tables.save((key + tuple(row) for key, row in self._tables.rows.items()))
        played = _rounds_played(list(self._chips))
        players = ((p, *self._players.rows[p,], *self._chips[p][-1]) for p in played)
        self._players.save(players, latest=["chips", "dealt_at"])
        for sums in (self._standings, self._habits):
            sums.save(((*key, *row) for key, row in sums.rows.items() if key[0] in played))
        milestones = (
            (player, rounds, *chips)
            for player, before in played.items()
            for rounds, chips in enumerate(self._chips[player], before + 1)
            if rounds % Milestone.spacing(rounds) == 0
        )
        Sums(Milestone, ["player_id", "rounds"], []).save(milestones, latest=["chips", "dealt_at"])


def _outcome(seat: SeatResult) -> tuple[int, int, int]:
    """Whether the round was a win, a push and a natural. It goes by the net that History shows."""
    first = seat.hands[0]
    natural = first.total == 21 and len(seat.hands) == 1 and score(first.cards).natural
    return int(seat.net > 0), int(seat.net == 0), int(natural)


def _rounds_played(players: list[int]) -> dict[int, int]:
    """How many rounds each player's stats hold so far. Deleted and pruned players are left out."""
    # The lock keeps a guest from being pruned meanwhile. Tables do not wait for this kind of lock.
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=players).order_by("pk")
    kept = locked.exclude(is_guest=True, username__startswith=PRUNED).values_list("pk", flat=True)
    played = dict.fromkeys(kept, 0)
    return played | dict(Career.objects.filter(pk__in=played).values_list("pk", "rounds"))
