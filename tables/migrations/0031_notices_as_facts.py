"""Notices held English sentences. Now they hold facts, which each reader gets in their language."""

from collections.abc import Callable

import msgspec
from django.apps.registry import Apps
from django.db import migrations

from tables.engine.table.old_words import old_notice
from tables.live.models.fact_field import FactField, fact_in_column


def rewrite(apps: Apps, change: Callable[[str], str]) -> None:
    notices = apps.get_model("tables", "Notice").objects
    rows = list(notices.only("text"))
    for row in rows:
        row.text = change(row.text)
    notices.bulk_update(rows, ["text"], batch_size=200)


def store_facts(apps: Apps, _: object) -> None:
    rewrite(apps, lambda text: msgspec.json.encode(old_notice(text)).decode())


def store_english(apps: Apps, _: object) -> None:
    rewrite(apps, lambda stored: str(fact_in_column(stored)))


class Migration(migrations.Migration):
    dependencies = [("tables", "0030_room_time_zone")]

    operations = [
        migrations.RunPython(store_facts, store_english),
        # The column's own type is unchanged.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("notice", "text", FactField())]
        ),
    ]
