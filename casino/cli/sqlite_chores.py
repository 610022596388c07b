"""What the process that serves a SQLite room does to look after its file."""

import asyncio
import sqlite3
from contextlib import suppress

from django.db import connection

from casino.cli.automatic_backups import back_up_daily
from casino.cli.database import sqlite_path
from casino.config.write_ahead_log import CHECKPOINT_BYTES, checkpoint, wal_size
from tables.live.runtime import Runtime


def add_sqlite_chores(runtime: Runtime) -> None:
    if connection.vendor != "sqlite":
        return
    path = sqlite_path()

    async def checkpoint_if_due() -> None:
        if wal_size(path) > CHECKPOINT_BYTES:
            with suppress(sqlite3.OperationalError):  # such as a full disk, which the writer logs
                await asyncio.to_thread(checkpoint, path)

    async def keep_backups() -> None:
        await asyncio.to_thread(back_up_daily)

    runtime.every(0.25, checkpoint_if_due)
    runtime.every(3600, keep_backups)
