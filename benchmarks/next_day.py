"""Does a SQLite room's own chores as if a day had passed, and prints its size before and after."""

# ruff: noqa: E402

import json
from datetime import timedelta

import django

django.setup()

from django.db import connection
from django.db.models import F

from tables.live.store.trimming import LOG_KEPT_FOR, trim_some
from tables.models import LogEntry, Round
from tables.odds.cache import AnalysisCache
from tables.stats.grading import grade_batch


def bytes_in_use() -> int:
    """Free pages are left out, as later rounds fill them."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(cursor.fetchone()[0])


if __name__ == "__main__":
    Round.objects.update(graded=False)
    analyses = AnalysisCache()
    analyses.wait_for(Round.objects.earliest("pk").record.rules, 120)
    while grade_batch(analyses):
        pass
    today = bytes_in_use()
    LogEntry.objects.update(at=F("at") - LOG_KEPT_FOR // timedelta(milliseconds=1))
    while trim_some():
        pass
    rounds = Round.objects.filter(graded=True).count()
    print(json.dumps({"rounds": rounds, "today": today, "later": bytes_in_use()}))
