"""Empty databases to start from, migrated and with the starter tables' odds.

Making one costs ten times as much as starting a server, so it is made once and copied.
"""

import os
import shutil
import subprocess
from functools import cache

import django
import msgspec
from django.core.management import call_command
from django.db import connection

from tests.support.forking import run
from tests.support.once import made_once

FILE = "soft17.sqlite3"


def migrated_sqlite_file():
    return made_once("migrated", lambda folder: _migrate(SOFT17_DATA_DIR=str(folder))) / FILE


def copy_migrated_database(data_dir):
    data_dir.mkdir(mode=0o700)
    shutil.copy(migrated_sqlite_file(), data_dir)


def migrated_postgres_url(postgres):
    """A new database's."""
    return postgres.new_database(copy_of=_template(postgres))


@cache
def _template(postgres):
    """Each worker has its own server, and all of them restore one dump."""

    def make_dump(path):
        _migrate(DATABASE_URL=(source := postgres.new_database()))
        subprocess.run([postgres.bin / "pg_dump", "-Fc", "--file", path, source], check=True)

    url, dump = postgres.new_database(), made_once("migrated.dump", make_dump)
    subprocess.run([postgres.bin / "pg_restore", "-1", "--dbname", url, dump], check=True)
    return url


def _migrate(**settings):
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "casino.settings", **settings}
    done = run(f"{__name__}:_migrate_here", [], env)
    assert done.returncode == 0, done.stderr


def _migrate_here():
    django.setup()
    from casino.cli.first_run import STARTER_TABLES
    from tables.engine.blackjack.odds.analysis import cache_key
    from tables.models import StoredAnalysis
    from tests.support.odds import analysis_of

    call_command("migrate", verbosity=0)
    for _, _, rules, _ in STARTER_TABLES:
        data = msgspec.msgpack.encode(analysis_of(rules))
        StoredAnalysis.objects.create(key=cache_key(rules), data=data)
    connection.close()  # which empties SQLite's write-ahead log into the file
