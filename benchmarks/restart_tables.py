"""Makes it ten minutes since the room last ran, and prints the point that each table is at."""

# ruff: noqa: E402

import json

import django

django.setup()

from tables.engine.table.commands import ClockSetBack
from tables.live.store.batch import Batch, Job
from tables.models import LiveState

DOWN_FOR_MS = 600_000

if __name__ == "__main__":
    rows = LiveState.objects.filter(table__slug__startswith="bench-").select_related("table")
    Batch(cache={}).commit([Job(row.pk, ClockSetBack(DOWN_FOR_MS), print) for row in rows])
    views = {row.table.slug: row.view() for row in rows.all()}
    keys = ("round", "phase", "decision")
    positions = {slug: {key: getattr(view, key) for key in keys} for slug, view in views.items()}
    print(json.dumps(positions))
