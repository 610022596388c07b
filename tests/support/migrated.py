"""An empty SQLite database, migrated and with the starter tables' odds, for rooms to start from.

Making one costs several times as much as starting a server, so each test process does it once.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import django
import msgspec
from django.core.management import call_command
from django.db import connection

FILE = "soft17.sqlite3"


def copy_migrated_database(data_dir):
    data_dir.mkdir(mode=0o700)
    shutil.copy(_made_once() / FILE, data_dir)


@cache
def _made_once():
    folder = Path(tempfile.mkdtemp(prefix="soft17-migrated-"))
    atexit.register(shutil.rmtree, folder)
    env = {"SOFT17_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "casino.settings"}
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", __name__], env=os.environ | env, cwd=root, check=True)
    return folder


def _make():
    django.setup()
    from casino.cli.first_run import STARTER_TABLES
    from tables.engine.blackjack.odds.analysis import cache_key
    from tables.models import StoredAnalysis
    from tests.support.odds import analysis_of

    call_command("migrate", verbosity=0)
    for _, _, rules, _ in STARTER_TABLES:
        data = msgspec.msgpack.encode(analysis_of(rules))
        StoredAnalysis.objects.create(key=cache_key(rules), data=data)
    connection.close()  # which empties the write-ahead log into the file


if __name__ == "__main__":
    _make()
