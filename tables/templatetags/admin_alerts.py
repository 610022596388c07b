"""What the admin's front page must not let anyone miss."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django import template
from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from tables.live.models.table import Table

register = template.Library()


@register.simple_tag
def damaged_tables() -> QuerySet[Table]:
    return Table.objects.filter(live__damaged=True)


class Backup(NamedTuple):
    path: Path
    made_at: datetime

    @property
    def overdue(self) -> bool:
        return timezone.now() - self.made_at > timedelta(days=2)


@register.simple_tag
def makes_daily_backups() -> bool:
    return connection.vendor == "sqlite" and settings.DAILY_BACKUPS != 0


@register.simple_tag
def newest_backup() -> Backup | None:
    backups = []
    for path in settings.BACKUP_DIR.glob("*.sqlite3"):
        with suppress(FileNotFoundError):  # the room has just removed it
            backups.append(Backup(path, datetime.fromtimestamp(path.stat().st_mtime, UTC)))
    return max(backups, key=lambda backup: backup.made_at, default=None)
