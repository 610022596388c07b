"""A table as its admin or host sets it. What is happening at it is in `LiveState`."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from simple_history.models import HistoricalRecords

from tables.engine.blackjack.rules import RANGES, RULE_TYPES, Rules
from tables.engine.blackjack.state import Options
from tables.models.live import LiveState

MAX_BOTS = 6
_DEFAULTS = Rules()


def _rule(name: str, help_text: str, **options: Any) -> dict[str, Any]:
    """A field's options, with the default and the range that the engine gives the rule."""
    default = getattr(_DEFAULTS, name)
    if name in RANGES:
        low, high = RANGES[name]
        options["validators"] = [MinValueValidator(low), MaxValueValidator(high)]
    return {"default": getattr(default, "value", default), "help_text": help_text, **options}


def _choice(name: str, help_text: str, choices: dict[str, str]) -> dict[str, Any]:
    return _rule(name, help_text, max_length=8, choices=choices)


class Table(models.Model):
    name = models.CharField(max_length=40)
    slug = models.SlugField("address", unique=True, help_text="The end of the table's link.")
    is_open = models.BooleanField(
        "open", default=True, help_text="A closed table finishes its round and returns every stack."
    )
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        related_name="hosted_tables",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    decks = models.PositiveSmallIntegerField(
        **_rule("decks", "1 to 8. A change retires the shoe in play.")
    )
    dealer_rule = models.CharField(
        **_choice(
            "dealer_rule",
            "A soft 17 counts an ace as 11, like ace and six.",
            {"S17": "Stands on soft 17 (S17)", "H17": "Hits soft 17 (H17)"},
        )
    )
    blackjack_pays = models.CharField(
        **_choice("blackjack_pays", "What a natural wins.", {"3:2": "3 to 2", "6:5": "6 to 5"})
    )
    double_on = models.CharField(
        **_choice(
            "double_on",
            "By best total: ace and eight is 19, not 9.",
            {"any": "Any two cards", "9-11": "9 to 11", "10-11": "10 or 11"},
        )
    )
    double_after_split = models.BooleanField(
        **_rule("double_after_split", "Split aces can never be doubled.")
    )
    max_hands = models.PositiveSmallIntegerField(
        **_rule("max_hands", "How many hands a seat may split to, 1 to 4. 1 forbids splitting.")
    )
    resplit_aces = models.BooleanField(
        **_rule("resplit_aces", "A split ace that gets another ace may split again.")
    )
    hit_split_aces = models.BooleanField(
        **_rule("hit_split_aces", "Otherwise split aces get one card each.")
    )
    surrender = models.CharField(
        **_choice(
            "surrender",
            "Giving up the first two cards for half the bet.",
            {"none": "Not allowed", "late": "Late surrender"},
        )
    )
    hole_card = models.CharField(
        **_choice(
            "hole_card",
            "With no hole card, a dealer natural also takes doubles and splits.",
            {"peek": "Dealer peeks (American)", "none": "No hole card (European)"},
        )
    )
    insurance = models.BooleanField(
        **_rule("insurance", "Offered with an ace up. It costs half the bet and pays 2 to 1.")
    )
    perfect_pairs = models.BooleanField(
        "Perfect Pairs", **_rule("perfect_pairs", "A side bet on the player's first two cards.")
    )
    twenty_one_plus_three = models.BooleanField(
        "21+3",
        **_rule("twenty_one_plus_three", "A side bet on those two and the upcard, as poker."),
    )
    min_bet = models.PositiveIntegerField("minimum bet", **_rule("min_bet", "In whole chips."))
    max_bet = models.PositiveIntegerField("maximum bet", **_rule("max_bet", "In whole chips."))
    penetration = models.FloatField(
        **_rule(
            "penetration",
            "The share of the shoe dealt before the cut card, 0 to 0.85. 0 shuffles after every"
            " round. A change retires the shoe in play.",
        )
    )
    seat_count = models.PositiveSmallIntegerField("seats", **_rule("seat_count", "1 to 7."))
    bet_seconds = models.PositiveSmallIntegerField(
        "seconds to bet", **_rule("bet_seconds", "Counted from the first bet.")
    )
    decision_seconds = models.PositiveSmallIntegerField(
        "seconds to decide", **_rule("decision_seconds", "After that, the table stands the hand.")
    )

    clocks = models.BooleanField(
        default=True, help_text="When off, the table waits for anyone who is still connected."
    )
    chat = models.BooleanField(default=True, help_text="Messages and quick reactions.")
    coach = models.BooleanField(default=True, help_text="Let players ask for the best action.")
    bots = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MAX_BOTS)],
        help_text=f"0 to {MAX_BOTS}. They play only beside people, and make way for them.",
    )

    history = HistoricalRecords(excluded_fields=["created_at"])

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # One transaction, so that no crash can come between an edit and the live table.
        with transaction.atomic():
            super().save(*args, **kwargs)
            LiveState.ask_to_reconfigure(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    def change(self, *, by: object, why: str, **fields: Any) -> None:
        """Save only these fields (or all of a new table), with who did it for its history."""
        for name, value in fields.items():
            setattr(self, name, value)
        self._history_user, self._change_reason = by, why
        self.save(update_fields=list(fields) or None)

    def clean(self) -> None:
        if self.min_bet and self.max_bet and self.max_bet < self.min_bet:
            raise ValidationError({"max_bet": "The maximum bet cannot be below the minimum."})

    @property
    def is_private(self) -> bool:
        return self.host_id is not None

    def is_hosted_by(self, player_id: int | None) -> bool:
        return self.is_private and self.host_id == player_id

    @property
    def rules(self) -> Rules:
        return Rules.parse({name: getattr(self, name) for name in RULE_TYPES})

    @rules.setter
    def rules(self, rules: Rules) -> None:
        for name in RULE_TYPES:
            value = getattr(rules, name)
            setattr(self, name, getattr(value, "value", value))

    @property
    def options(self) -> Options:
        return Options(
            name=self.name,
            open=self.is_open,
            clocks=self.clocks,
            chat=self.chat,
            coach=self.coach,
            bots=self.bots,
            host=self.host_id,
        )
