"""Guests whom an earlier release pruned still have their names in rounds. The room removes them."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def note_pruned_guests(apps: Any, schema_editor: Any) -> None:
    pruned = apps.get_model("accounts", "Player").objects.filter(username__startswith="pruned:")
    erasure = apps.get_model("accounts", "Erasure")
    erasure.objects.bulk_create(erasure(player=player) for player in pruned)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_drop_lockouts")]
    operations = [
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("names", models.JSONField(default=list)),
                ("began_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RunPython(note_pruned_guests, migrations.RunPython.noop),
    ]
