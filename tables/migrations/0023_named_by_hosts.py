"""Nothing says who named an older tournament, and its host is the likeliest."""

from typing import Any

from django.db import migrations, models


def credit_hosts(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "Tournament").objects.update(named_by=models.F("host"))


class Migration(migrations.Migration):
    dependencies = [("tables", "0022_tournament_named_by")]
    operations = [migrations.RunPython(credit_hosts, migrations.RunPython.noop)]
