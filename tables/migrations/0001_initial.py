import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.comparison
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Balance",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="balance",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("amount", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                ("rounds", models.BigIntegerField()),
                ("bet", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("expected", models.FloatField()),
                ("mistakes", models.FloatField()),
                ("lapses", models.FloatField()),
                ("variance", models.FloatField()),
                ("decisions", models.BigIntegerField()),
                ("best_decisions", models.BigIntegerField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("wins", models.BigIntegerField()),
                ("pushes", models.BigIntegerField()),
                ("naturals", models.BigIntegerField()),
                ("chips", models.BigIntegerField()),
                ("dealt_at", models.BigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KeyFingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "slug",
                    models.SlugField(
                        help_text="The end of the table's link.",
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(
                        default=True,
                        help_text="A closed table finishes its round and returns every stack.",
                        verbose_name="open",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "decks",
                    models.PositiveSmallIntegerField(
                        default=6,
                        help_text="1 to 8. A change retires the shoe in play.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "dealer_rule",
                    models.CharField(
                        choices=[("S17", "Stands on soft 17 (S17)"), ("H17", "Hits soft 17 (H17)")],
                        default="S17",
                        help_text="A soft 17 counts an ace as 11, like ace and six.",
                        max_length=8,
                    ),
                ),
                (
                    "blackjack_pays",
                    models.CharField(
                        choices=[("3:2", "3 to 2"), ("6:5", "6 to 5")],
                        default="3:2",
                        help_text="What a natural wins.",
                        max_length=8,
                    ),
                ),
                (
                    "double_on",
                    models.CharField(
                        choices=[
                            ("any", "Any two cards"),
                            ("9-11", "9 to 11"),
                            ("10-11", "10 or 11"),
                        ],
                        default="any",
                        help_text="By best total: ace and eight is 19, not 9.",
                        max_length=8,
                    ),
                ),
                (
                    "double_after_split",
                    models.BooleanField(default=True, help_text="Split aces can never be doubled."),
                ),
                (
                    "max_hands",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="How many hands a seat may split to, 1 to 4. 1 forbids splitting.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(4),
                        ],
                    ),
                ),
                (
                    "resplit_aces",
                    models.BooleanField(
                        default=False,
                        help_text="A split ace that gets another ace may split again.",
                    ),
                ),
                (
                    "hit_split_aces",
                    models.BooleanField(
                        default=False, help_text="Otherwise split aces get one card each."
                    ),
                ),
                (
                    "surrender",
                    models.CharField(
                        choices=[("none", "Not allowed"), ("late", "Late surrender")],
                        default="none",
                        help_text="Giving up the first two cards for half the bet.",
                        max_length=8,
                    ),
                ),
                (
                    "hole_card",
                    models.CharField(
                        choices=[
                            ("peek", "Dealer peeks (American)"),
                            ("none", "No hole card (European)"),
                        ],
                        default="peek",
                        help_text="With no hole card, a dealer natural also takes doubles and splits.",
                        max_length=8,
                    ),
                ),
                (
                    "insurance",
                    models.BooleanField(
                        default=True,
                        help_text="Offered with an ace up. It costs half the bet and pays 2 to 1.",
                    ),
                ),
                (
                    "perfect_pairs",
                    models.BooleanField(
                        default=False,
                        help_text="A side bet on the player's first two cards.",
                        verbose_name="Perfect Pairs",
                    ),
                ),
                (
                    "twenty_one_plus_three",
                    models.BooleanField(
                        default=False,
                        help_text="A side bet on those two and the upcard, as poker.",
                        verbose_name="21+3",
                    ),
                ),
                (
                    "min_bet",
                    models.PositiveIntegerField(
                        default=5,
                        help_text="In whole chips.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="minimum bet",
                    ),
                ),
                (
                    "max_bet",
                    models.PositiveIntegerField(
                        default=500,
                        help_text="In whole chips.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="maximum bet",
                    ),
                ),
                (
                    "penetration",
                    models.FloatField(
                        default=0.75,
                        help_text="The share of the shoe dealt before the cut card, 0 to 0.85. 0 shuffles after every round. A change retires the shoe in play.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(0.85),
                        ],
                    ),
                ),
                (
                    "seat_count",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="1 to 7.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="seats",
                    ),
                ),
                (
                    "bet_seconds",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="Counted from the first bet.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds to bet",
                    ),
                ),
                (
                    "decision_seconds",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="After that, the table stands the hand.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds to decide",
                    ),
                ),
                (
                    "clocks",
                    models.BooleanField(
                        default=True,
                        help_text="When off, the table waits for anyone who is still connected.",
                    ),
                ),
                (
                    "chat",
                    models.BooleanField(default=True, help_text="Messages and quick reactions."),
                ),
                (
                    "coach",
                    models.BooleanField(
                        default=True, help_text="Let players ask for the best action."
                    ),
                ),
                (
                    "bots",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="0 to 6. They play only beside people, and make way for them.",
                        validators=[django.core.validators.MaxValueValidator(6)],
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RoomSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "private_tables",
                    models.BooleanField(
                        default=True,
                        help_text="Let players make unlisted copies of lobby tables for friends.",
                    ),
                ),
                (
                    "private_tables_per_player",
                    models.PositiveSmallIntegerField(
                        default=3, help_text="How many a player may have open at once."
                    ),
                ),
            ],
            options={
                "verbose_name": "room settings",
                "verbose_name_plural": "room settings",
            },
        ),
        migrations.CreateModel(
            name="StoredAnalysis",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="HistoricalTable",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "slug",
                    models.SlugField(
                        help_text="The end of the table's link.", verbose_name="address"
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(
                        default=True,
                        help_text="A closed table finishes its round and returns every stack.",
                        verbose_name="open",
                    ),
                ),
                (
                    "decks",
                    models.PositiveSmallIntegerField(
                        default=6,
                        help_text="1 to 8. A change retires the shoe in play.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "dealer_rule",
                    models.CharField(
                        choices=[("S17", "Stands on soft 17 (S17)"), ("H17", "Hits soft 17 (H17)")],
                        default="S17",
                        help_text="A soft 17 counts an ace as 11, like ace and six.",
                        max_length=8,
                    ),
                ),
                (
                    "blackjack_pays",
                    models.CharField(
                        choices=[("3:2", "3 to 2"), ("6:5", "6 to 5")],
                        default="3:2",
                        help_text="What a natural wins.",
                        max_length=8,
                    ),
                ),
                (
                    "double_on",
                    models.CharField(
                        choices=[
                            ("any", "Any two cards"),
                            ("9-11", "9 to 11"),
                            ("10-11", "10 or 11"),
                        ],
                        default="any",
                        help_text="By best total: ace and eight is 19, not 9.",
                        max_length=8,
                    ),
                ),
                (
                    "double_after_split",
                    models.BooleanField(default=True, help_text="Split aces can never be doubled."),
                ),
                (
                    "max_hands",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="How many hands a seat may split to, 1 to 4. 1 forbids splitting.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(4),
                        ],
                    ),
                ),
                (
                    "resplit_aces",
                    models.BooleanField(
                        default=False,
                        help_text="A split ace that gets another ace may split again.",
                    ),
                ),
                (
                    "hit_split_aces",
                    models.BooleanField(
                        default=False, help_text="Otherwise split aces get one card each."
                    ),
                ),
                (
                    "surrender",
                    models.CharField(
                        choices=[("none", "Not allowed"), ("late", "Late surrender")],
                        default="none",
                        help_text="Giving up the first two cards for half the bet.",
                        max_length=8,
                    ),
                ),
                (
                    "hole_card",
                    models.CharField(
                        choices=[
                            ("peek", "Dealer peeks (American)"),
                            ("none", "No hole card (European)"),
                        ],
                        default="peek",
                        help_text="With no hole card, a dealer natural also takes doubles and splits.",
                        max_length=8,
                    ),
                ),
                (
                    "insurance",
                    models.BooleanField(
                        default=True,
                        help_text="Offered with an ace up. It costs half the bet and pays 2 to 1.",
                    ),
                ),
                (
                    "perfect_pairs",
                    models.BooleanField(
                        default=False,
                        help_text="A side bet on the player's first two cards.",
                        verbose_name="Perfect Pairs",
                    ),
                ),
                (
                    "twenty_one_plus_three",
                    models.BooleanField(
                        default=False,
                        help_text="A side bet on those two and the upcard, as poker.",
                        verbose_name="21+3",
                    ),
                ),
                (
                    "min_bet",
                    models.PositiveIntegerField(
                        default=5,
                        help_text="In whole chips.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="minimum bet",
                    ),
                ),
                (
                    "max_bet",
                    models.PositiveIntegerField(
                        default=500,
                        help_text="In whole chips.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="maximum bet",
                    ),
                ),
                (
                    "penetration",
                    models.FloatField(
                        default=0.75,
                        help_text="The share of the shoe dealt before the cut card, 0 to 0.85. 0 shuffles after every round. A change retires the shoe in play.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(0.85),
                        ],
                    ),
                ),
                (
                    "seat_count",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="1 to 7.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="seats",
                    ),
                ),
                (
                    "bet_seconds",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="Counted from the first bet.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds to bet",
                    ),
                ),
                (
                    "decision_seconds",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="After that, the table stands the hand.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds to decide",
                    ),
                ),
                (
                    "clocks",
                    models.BooleanField(
                        default=True,
                        help_text="When off, the table waits for anyone who is still connected.",
                    ),
                ),
                (
                    "chat",
                    models.BooleanField(default=True, help_text="Messages and quick reactions."),
                ),
                (
                    "coach",
                    models.BooleanField(
                        default=True, help_text="Let players ask for the best action."
                    ),
                ),
                (
                    "bots",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="0 to 6. They play only beside people, and make way for them.",
                        validators=[django.core.validators.MaxValueValidator(6)],
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical table",
                "verbose_name_plural": "historical tables",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="LiveState",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="live",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("revision", models.BigIntegerField(default=0)),
                ("version", models.BigIntegerField(default=0)),
                ("due_at", models.BigIntegerField(db_index=True, null=True)),
                ("written_at", models.BigIntegerField(default=0)),
                ("reconfigure", models.BooleanField(default=False)),
                ("damaged", models.BooleanField(default=False)),
                ("state", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="TableTally",
            fields=[
                ("rounds", models.BigIntegerField()),
                ("bet", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("expected", models.FloatField()),
                ("mistakes", models.FloatField()),
                ("lapses", models.FloatField()),
                ("variance", models.FloatField()),
                ("decisions", models.BigIntegerField()),
                ("best_decisions", models.BigIntegerField()),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("shoe_number", models.BigIntegerField()),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("graded", models.BooleanField(db_default=False, editable=False)),
                ("record_json", models.TextField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RoundSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("net", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="round_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("since", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seat",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["table_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("shuffle_version", models.PositiveSmallIntegerField()),
                ("decks", models.PositiveSmallIntegerField()),
                ("commitment", models.CharField(max_length=64)),
                ("server_seed", models.CharField(max_length=64)),
                ("player_seeds", models.JSONField(null=True)),
                ("cards", models.TextField()),
                ("dealt_count", models.PositiveSmallIntegerField(default=0)),
                ("discards_reshuffled", models.PositiveSmallIntegerField(default=0)),
                ("committed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("retired_at", models.DateTimeField(null=True)),
                (
                    "retired_reason",
                    models.CharField(
                        choices=[
                            ("cut_card", "cut card"),
                            ("rules_changed", "rules changed"),
                            ("table_emptied", "table emptied"),
                            ("table_closed", "table closed"),
                            ("round_void", "round void"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shoes",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField()),
                ("rounds", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("decisions", models.BigIntegerField()),
                ("best_decisions", models.BigIntegerField()),
                (
                    "accuracy",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            django.db.models.functions.comparison.Cast(
                                "best_decisions", models.FloatField()
                            ),
                            "/",
                            django.db.models.functions.comparison.NullIf("decisions", 0),
                        ),
                        output_field=models.FloatField(null=True),
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Habit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chosen", models.CharField(max_length=9)),
                ("better", models.CharField(max_length=9)),
                ("holding", models.CharField(max_length=4)),
                ("total", models.PositiveSmallIntegerField()),
                ("upcard", models.PositiveSmallIntegerField()),
                ("times", models.BigIntegerField()),
                ("cost", models.FloatField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "chosen", "better", "holding", "total", "upcard"),
                        name="habits",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.BigIntegerField(null=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("issuer", "issuer"),
                            ("balance", "balance"),
                            ("stack", "stack"),
                            ("stake", "stake"),
                            ("house", "house"),
                        ],
                        max_length=8,
                        verbose_name="from",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("issuer", "issuer"),
                            ("balance", "balance"),
                            ("stack", "stack"),
                            ("stake", "stake"),
                            ("house", "house"),
                        ],
                        max_length=8,
                        verbose_name="to",
                    ),
                ),
                ("amount", models.PositiveBigIntegerField()),
                ("reason", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ledger",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger",
                "indexes": [
                    models.Index(
                        condition=models.Q(("source", "issuer")),
                        fields=["player", "at"],
                        name="chips_issued",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("name", models.TextField()),
                ("text", models.TextField()),
                ("reaction", models.BooleanField()),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["table", "version"], name="chat_of_a_table")],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("at", models.BigIntegerField()),
                ("receipt", models.CharField(max_length=100, null=True)),
                ("format", models.PositiveSmallIntegerField()),
                ("events", models.TextField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "version"), name="one_entry_per_version"
                    ),
                    models.UniqueConstraint(fields=("receipt",), name="a_command_acts_once"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Milestone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.BigIntegerField()),
                ("chips", models.BigIntegerField()),
                ("dealt_at", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "rounds"), name="milestones")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["table", "shoe_number"], name="rounds_of_a_shoe"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("graded", False)), fields=["id"], name="rounds_to_grade"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="round_numbers"),
        ),
        migrations.AddIndex(
            model_name="roundseat",
            index=models.Index(fields=["player", "round"], name="rounds_of_a_player"),
        ),
        migrations.AddConstraint(
            model_name="shoe",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="shoe_numbers"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["since", "net", "player"], name="standings_by_net"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["since", "accuracy", "decisions", "player"], name="standings_by_accuracy"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("player", "since"), name="standings"),
        ),
    ]
