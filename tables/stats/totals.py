"""Sums a batch of graded rounds in memory, and then adds the sums to the stored stats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import add
from typing import Any

from django.db.models import F, Model

from tables.accounts.models import FORMER_PLAYERS, Player
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.odds.grades import Mistake, RoundGrade, Tally, as_one_round
from tables.engine.blackjack.results import SeatResult
from tables.live.models.timestamps import to_datetime
from tables.live.store import sql
from tables.room.models.settings import RoomSettings
from tables.stats.models import (
    ALL_TIME,
    Career,
    Habit,
    Milestone,
    Standing,
    TableTally,
    habit_slug,
)

Key = tuple[Any, ...]

_NOTHING = Tally._make(0 for _ in Tally._fields)
_TALLIED = [*Tally._fields, "bets_behind", "net_behind"]
_NO_CHIPS = (0, 0)  # older than any round's, so it replaces none
_MISTAKES = sql.Columns("tables_roundmistake", "player_id, round_id, decision, habit, better, cost")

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
        self._week_at = RoomSettings.current().week_at  # read afresh for each batch
        self._tables = Sums(TableTally, ["table_id"], _TALLIED)
        self._players = Sums(Career, ["player_id"], [*_TALLIED, "wins", "pushes", "naturals"])
        self._standings = Sums(
            Standing,
            ["player_id", "since"],
            ["rounds", "net", "decisions", "best_decisions"],
        )
        self._habits = Sums(Habit, ["player_id", *Mistake._fields], ["times", "cost"])
        self._chips: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._mistakes: list[Key] = []
        self._last_made: dict[Key, int] = {}  # by habit

    def add(
        self, grade: RoundGrade, table_id: int, public: bool, dealt_at: int, ended_at: int
    ) -> None:
        """Add each player's rounds in the order in which they were played."""
        self._add_to_table(grade, table_id)
        periods = (
            [str(ALL_TIME), str(self._week_at(to_datetime(ended_at)).monday)] if public else []
        )
        for player, spots in grade.by_player().items():
            tally = as_one_round(spots)
            # It goes by the net that History shows.
            won, pushed = int(tally.net > 0), int(tally.net == 0)
            naturals = sum(1 for spot in spots if _is_natural(spot.result))
            self._players.add((player,), (*tally, 0, 0, won, pushed, naturals))
            self._chips[player].append((spots[0].result.stack_before + tally.net, dealt_at))
            unaided = [sum(each) for each in zip(*(spot.unaided for spot in spots), strict=True)]
            for since in periods:
                self._standings.add((player, since), (1, tally.net, *unaided))
        for backer in grade.behind:
            self._players.add((backer.player,), (*_NOTHING, 1, backer.net, 0, 0, 0))
            self._chips[backer.player].append((backer.stack_before + backer.net, dealt_at))
            for since in periods:
                self._standings.add((backer.player, since), (0, backer.net, 0, 0))

    def _add_to_table(self, grade: RoundGrade, table_id: int) -> None:
        net_behind = sum(backer.net for backer in grade.behind)
        self._tables.add((table_id,), (*grade.tally, len(grade.behind), net_behind))

    def add_mistakes(self, grade: RoundGrade, round_id: int, dealt_at: int) -> None:
        for seat, _, _, costs, _ in grade.seats:
            if seat.bot:
                continue
            for place, (chosen, better, holding, total, upcard, system, index), cost in costs:
                cell = holding.value, total, upcard
                habit = (seat.player, chosen.value, better.value, *cell, system, index)
                self._habits.add(habit, (1, cost))
                self._last_made[habit] = dealt_at
                slug = habit_slug(chosen, *cell, system)
                self._mistakes.append((seat.player, round_id, place, slug, better.value, cost))

    def add_apart(self, grade: RoundGrade, table_id: int) -> None:
        """For a round whose chips were apart from balances. Only its decisions go on a record."""
        self._add_to_table(grade, table_id)
        for seat, tally, *_ in grade.seats:
            if tally.decisions and not seat.bot:
                choices = _NOTHING._replace(
                    decisions=tally.decisions, best_decisions=tally.best_decisions
                )
                self._players.add((seat.player,), (*choices, 0, 0, 0, 0, 0))

    def save(self) -> None:
        """Call it in a transaction, and in one process at a time."""
        self._tables.save((key + tuple(row) for key, row in self._tables.rows.items()))
        played = _rounds_played([player for (player,) in self._players.rows])
        last = {player: chips[-1] for player, chips in self._chips.items() if chips}
        players = ((p, *self._players.rows[p,], *last.get(p, _NO_CHIPS)) for p in played)
        self._players.save(players, latest=["chips", "dealt_at"])
        standings, habits = self._standings.rows.items(), self._habits.rows.items()
        self._standings.save((*key, *row) for key, row in standings if key[0] in played)
        self._habits.save(
            ((*key, *row, self._last_made[key]) for key, row in habits if key[0] in played),
            latest=["dealt_at"],
        )
        sql.insert(_MISTAKES, [row for row in self._mistakes if row[0] in played])
        milestones = (
            (player, rounds, *chips)
            for player, before in played.items()
            for rounds, chips in enumerate(self._chips[player], before + 1)
            if rounds % Milestone.spacing(rounds) == 0
        )
        Sums(Milestone, ["player_id", "rounds"], []).save(milestones, latest=["chips", "dealt_at"])


def _is_natural(seat: SeatResult) -> bool:
    first = seat.hands[0]
    return first.total == 21 and len(seat.hands) == 1 and score(first.cards).natural


def _rounds_played(players: list[int]) -> dict[int, int]:
    """How many rounds each player's stats hold so far. Former players are left out."""
    # The lock keeps a player from being erased meanwhile. Tables do not wait for this kind of lock.
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=players).order_by("pk")
    kept = locked.exclude(FORMER_PLAYERS).values_list("pk", flat=True)
    played = dict.fromkeys(kept, 0)
    careers = Career.objects.filter(pk__in=played)
    return played | dict(careers.values_list("pk", F("rounds") + F("bets_behind")))
