import gc
import os
import shutil

import hypothesis
import pytest
from django.db import connection
from django.utils import translation

from tables.accounts import token_bucket
from tables.models import StoredAnalysis
from tests.support import once
from tests.support.migrated import migrated_postgres_url, migrated_sqlite_file
from tests.support.room import ROOT, Room
from tests.support.runtime import start_afresh
from tests.support.services import Postgres, Redis

pytest_plugins = ["tests.support.kinds"]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=hypothesis.HealthCheck,
)
hypothesis.settings.load_profile("seeded")


def pytest_configure(config):
    gc.set_threshold(20_000, 20, 100)  # as the room does
    if not hasattr(config, "workerinput"):  # xdist's workers join their parent's run
        once.begin_run()
        # So that a room's low-priority work is not starved by the other tests.
        folders = str(ROOT / "tests/support/same_priority"), os.environ.get("PYTHONPATH")
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the modules and tests again


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, tmp_path_factory):
    """In place of pytest-django's, which would migrate again in each worker."""
    folder = tmp_path_factory.mktemp("database")
    connection.settings_dict["NAME"] = shutil.copy(migrated_sqlite_file(), folder)
    with django_db_blocker.unblock():
        StoredAnalysis.objects.all().delete()


@pytest.fixture(autouse=True)
def runtime(monkeypatch):
    """What the pages of a test that runs Django in its own process are given.

    Time stands still for their rate limits, so that a slow computer counts as a quick one does.
    """
    monkeypatch.setattr(token_bucket, "monotonic", lambda: 0)
    return start_afresh()


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active on its thread, which here is every test's."""
    translation.deactivate()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def sqlite_room(tmp_path_factory):
    room = Room(tmp_path_factory.mktemp("room"))
    yield room
    room.close()
    room.assert_no_new_traceback()


@pytest.fixture(scope="session")
def postgres_room(tmp_path_factory, postgres, redis):
    folder, url = tmp_path_factory.mktemp("room"), migrated_postgres_url(postgres)
    room = Room(folder, processes=2, DATABASE_URL=url, REDIS_URL=redis.url)
    yield room
    room.close()
    room.assert_no_new_traceback()


def lend(room):
    """Lend a shared room to one test, which fails if a traceback was logged since the last."""
    yield room
    room.close_sockets()
    room.assert_no_new_traceback()


@pytest.fixture
def room(sqlite_room):
    """One process on SQLite, shared between tests. Make your own table and players in it."""
    yield from lend(sqlite_room)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def any_room(request):
    """Both kinds of room. On PostgreSQL, `server=-1` is a second process."""
    yield from lend(request.getfixturevalue(f"{request.param}_room"))


@pytest.fixture
def make_room(tmp_path_factory):
    """For a test that kills or breaks its room."""
    rooms = []

    def make(kind=Room, **options):
        rooms.append(kind(tmp_path_factory.mktemp("room"), **options))
        return rooms[-1]

    yield make
    for room in rooms:
        room.close()
    for room in rooms:
        room.assert_no_new_traceback()


@pytest.fixture(scope="module")
def chromium():
    """Not for the session: Playwright leaves an event loop running, which other tests would see."""
    from tests.support.browser import running_chromium

    with running_chromium() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """`visit(url, account=None, viewport=LAPTOP, **context_options)` gives a page."""
    from tests.support.browser import Visitors

    visitors = Visitors(chromium)
    yield visitors
    visitors.close()
    assert visitors.faults == []
