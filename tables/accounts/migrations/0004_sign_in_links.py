from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def note_used_links(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    players.filter(other_browsers__gt=0).update(has_used_link=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_other_browsers")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_used_link",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(note_used_links, migrations.RunPython.noop),
        migrations.RemoveField(model_name="player", name="other_browsers"),
        migrations.AddField(
            model_name="carrylink",
            name="admin",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
