import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0026_coached_decisions_and_missed_indices"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="ledgerentry",
            options={"verbose_name_plural": "ledger entries"},
        ),
        migrations.AddField(
            model_name="historicaltable",
            name="starting_stack",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seatapart",
            name="since",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="table",
            name="starting_stack",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="roomsettings",
            name="hosts_choose_rules",
            field=models.BooleanField(
                default=True,
                help_text="Let a private table's host set its name, seats and pace and, where it has chips of its own, its rules, limits and starting stack.",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("friends", "Friends’"),
                    ("practice", "Practice"),
                    ("tournament", "Tournament"),
                ],
                default="ordinary",
                editable=False,
                max_length=10,
            ),
        ),
    ]
