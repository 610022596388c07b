import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0025_tournament_presence"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CoachedDecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.BigIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("earlier", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="habit",
            name="habits",
        ),
        migrations.AddField(
            model_name="habit",
            name="index_key",
            field=models.CharField(db_default="", default="", max_length=60),
        ),
        migrations.AddField(
            model_name="habit",
            name="system",
            field=models.CharField(db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="roundmistake",
            name="habit",
            field=models.CharField(max_length=40),
        ),
        migrations.AddConstraint(
            model_name="habit",
            constraint=models.UniqueConstraint(
                fields=(
                    "player",
                    "chosen",
                    "better",
                    "holding",
                    "total",
                    "upcard",
                    "system",
                    "index_key",
                ),
                name="habits",
            ),
        ),
        migrations.AddField(
            model_name="coacheddecision",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="coacheddecision",
            constraint=models.UniqueConstraint(
                fields=("table", "round_number", "seat", "earlier"), name="coached_decisions"
            ),
        ),
    ]
