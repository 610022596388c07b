"""Empties the stats, so that the grader counts every round again and stores each one's mistakes."""

from typing import Any

from django.db import migrations


def grade_again(apps: Any, schema_editor: Any) -> None:
    for name in ("Career", "Habit", "Milestone", "Standing", "TableTally"):
        apps.get_model("tables", name).objects.all().delete()
    apps.get_model("tables", "Round").objects.filter(graded=True).update(graded=False)


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_mistakes_and_drills")]
    operations = [migrations.RunPython(grade_again, migrations.RunPython.noop)]
