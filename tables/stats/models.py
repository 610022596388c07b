"""Running totals of finished rounds, so that no page has to read them. Amounts are hundredths.

Only grading (`tables/stats/grading.py`) writes these.
"""

import re
from datetime import date

from django.conf import settings
from django.db import models
from django.db.models.functions import Cast, NullIf

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.systems import SYSTEMS
from tables.engine.blackjack.odds.breakdown import Breakdown, break_down
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.odds.words import mistake
from tables.engine.text import Text

ALL_TIME = date(1970, 1, 1)
MOST_MILESTONES = 128  # the most points that a balance chart shows


class Tallied(models.Model):
    """The sum of some rounds' `Tally`, from the players' side. Bets behind are kept apart."""

    rounds = models.BigIntegerField()
    bet = models.BigIntegerField()
    net = models.BigIntegerField()
    expected = models.FloatField()
    mistakes = models.FloatField()
    lapses = models.FloatField()
    fine_points = models.FloatField()
    variance = models.FloatField()
    decisions = models.BigIntegerField()
    best_decisions = models.BigIntegerField()
    bets_behind = models.BigIntegerField(db_default=0)  # how many
    net_behind = models.BigIntegerField(db_default=0)

    class Meta:
        abstract = True

    @property
    def accuracy(self) -> float | None:
        return self.best_decisions / self.decisions if self.decisions else None

    @property
    def breakdown(self) -> Breakdown:
        return break_down(
            self.net, self.expected, self.mistakes, self.lapses, self.variance, self.fine_points
        )


class TableTally(Tallied):
    """Every seat at one table, bots included."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Results at table {self.table_id}"


class Career(Tallied):
    """One person's rounds at every table, private ones included."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    wins = models.BigIntegerField()
    pushes = models.BigIntegerField()
    naturals = models.BigIntegerField()
    chips = models.BigIntegerField()  # after the latest round
    dealt_at = models.BigIntegerField()  # of the latest round

    def __str__(self) -> str:
        return f"Stats of player {self.player_id}"

    @property
    def losses(self) -> int:
        return self.rounds - self.wins - self.pushes

    @property
    def rounds_in_all(self) -> int:
        """Played or backed. Milestones count these."""
        return self.rounds + self.bets_behind

    @property
    def net_in_all(self) -> int:
        return self.net + self.net_behind


class Milestone(models.Model):
    """A person's chips after one of their rounds. The longer they play, the fewer are kept."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    rounds = models.BigIntegerField()
    chips = models.BigIntegerField()
    dealt_at = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rounds"], name="milestones")]

    def __str__(self) -> str:
        return f"Player {self.player_id} after {self.rounds} rounds"

    @staticmethod
    def spacing(rounds: int) -> int:
        """Rounds between a chart's points. It only doubles, so every point needed was stored."""
        return 1 << ((rounds - 1) // MOST_MILESTONES).bit_length()


def habit_slug(chosen: str, holding: str, total: int, upcard: int, system: str) -> str:
    """Like "stand-hard-16-10", or "hit-hard-16-10-ko" for a missed index.

    Mistakes that read the same share one, whatever was better.
    """
    if chosen == Action.INSURE:
        return "insure-any-0-1"
    return f"{chosen}-{holding}-{total}-{upcard}" + (f"-{system}" if system else "")


_SLUG = re.compile(
    f"({'|'.join(Action)})-({'|'.join(HandKind)})-([12]?[0-9])-(10|[1-9])"
    f"(?:-({'|'.join(SYSTEMS)}))?"
)


class Habit(models.Model):
    """How often a person has made one `Mistake`, and what it has cost."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    chosen = models.CharField(max_length=9)
    better = models.CharField(max_length=9)
    holding = models.CharField(max_length=4)
    total = models.PositiveSmallIntegerField()
    upcard = models.PositiveSmallIntegerField()
    # For a missed index, the keys of the counting system and of the index. Otherwise empty.
    system = models.CharField(max_length=20, db_default="", default="")
    index_key = models.CharField(max_length=60, db_default="", default="")
    times = models.BigIntegerField()
    cost = models.FloatField()
    dealt_at = models.BigIntegerField(default=0)  # of the latest round with this mistake

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=[
                    "player",
                    "chosen",
                    "better",
                    "holding",
                    "total",
                    "upcard",
                    "system",
                    "index_key",
                ],
                name="habits",
            )
        ]

    def __str__(self) -> str:
        return str(self.words)

    @property
    def words(self) -> Text:
        """Like "Standing on 16 against a 10"."""
        row = ChartRow(HandKind(self.holding), self.total)
        system_name = SYSTEMS[self.system].name if self.system else ""
        return mistake(Action(self.chosen), row, self.upcard, system_name)

    @classmethod
    def from_slug(cls, slug: str) -> "Habit | None":
        """One that is not stored, and knows only its name."""
        if not (match := _SLUG.fullmatch(slug)):
            return None
        chosen, holding, total, upcard, system = match.groups("")
        return cls(
            chosen=chosen, holding=holding, total=int(total), upcard=int(upcard), system=system
        )

    @property
    def slug(self) -> str:
        return habit_slug(self.chosen, self.holding, self.total, self.upcard, self.system)


class RoundMistake(models.Model):
    """One of a round's decisions that was a mistake, so that History needs no odds to mark it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    round = models.ForeignKey("Round", models.CASCADE, db_index=False, related_name="+")
    decision = models.PositiveSmallIntegerField()  # its place in the round's record
    habit = models.CharField(max_length=40)  # the slug
    better = models.CharField(max_length=9)
    cost = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "round"], name="mistakes_of_a_player"),
            models.Index(fields=["player", "habit", "round"], name="mistakes_of_a_habit"),
        ]

    def __str__(self) -> str:
        return f"Decision {self.decision} of round {self.round_id}"


class Standing(models.Model):
    """One person's rounds at public tables, in a week or in all time.

    Decisions that the coach showed first are left out. A bet behind counts only towards `net`.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    since = models.DateField()  # the week's Monday, or ALL_TIME
    rounds = models.BigIntegerField()
    net = models.BigIntegerField()
    decisions = models.BigIntegerField()
    best_decisions = models.BigIntegerField()
    accuracy = models.GeneratedField(
        expression=Cast("best_decisions", models.FloatField()) / NullIf("decisions", 0),
        output_field=models.FloatField(null=True),
        db_persist=True,
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "since"], name="standings")]
        # These hold every column that a rank depends on, so it is counted from the index alone.
        indexes = [
            models.Index(fields=["since", "net", "player", "rounds"], name="standings_by_net"),
            models.Index(
                fields=["since", "accuracy", "decisions", "player"], name="standings_by_accuracy"
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} since {self.since}"
