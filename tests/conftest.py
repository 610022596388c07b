import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Visitors, launch_chromium
from tests.support.room import Room
from tests.support.runtime import start_afresh
from tests.support.services import Postgres, Redis

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def runtime():
    """What the pages of a test that runs Django in its own process are given."""
    return start_afresh()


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
    room = Room(tmp_path_factory.mktemp("room"), first_start=True)
    yield room
    room.close()


@pytest.fixture(scope="session")
def postgres_room(tmp_path_factory, postgres, redis):
    folder = tmp_path_factory.mktemp("room")
    room = Room(folder, processes=2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    yield room
    room.close()


def lend(room):
    """Lend a shared room to one test, which fails if it makes the server log a traceback."""
    seen = [len(server.output) for server in room.servers]
    yield room
    room.close_sockets()
    for server, start in zip(room.servers, seen, strict=True):
        assert "Traceback" not in server.output[start:], server.output[start:]


@pytest.fixture
def room(sqlite_room):
    """One process on SQLite, shared between tests. Make your own table and players in it."""
    yield from lend(sqlite_room)


@pytest.fixture(params=["sqlite", "postgres"])
def any_room(request):
    """Both kinds of room. On PostgreSQL, `server=-1` is a second process."""
    yield from lend(request.getfixturevalue(f"{request.param}_room"))


@pytest.fixture
def make_room(tmp_path_factory):
    """For a test that kills or breaks its room."""
    rooms = []

    def make(**options):
        rooms.append(Room(tmp_path_factory.mktemp("room"), **options))
        return rooms[-1]

    yield make
    for room in rooms:
        room.close()


@pytest.fixture(scope="module")
def chromium():
    # Not for the session: Playwright leaves an event loop running, which other tests would see.
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """`visit(url, account=None, viewport=LAPTOP, **context_options)` gives a page."""
    visitors = Visitors(chromium)
    yield visitors
    visitors.close()
    assert visitors.faults == []
