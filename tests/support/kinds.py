"""A pytest plugin that marks the tests which `make test` leaves out, and holds the rest to it."""

import os
from contextlib import nullcontext
from unittest import mock

import pytest

MARK_OF_FIXTURE = {
    "chromium": "browser",
    **dict.fromkeys(["postgres", "own_postgres", "redis", "own_redis", "installed"], "services"),
}
MARKS = {"browser", "services", "slow"}


def is_quick(test):
    return not MARKS & {mark.name for mark in test.iter_markers()}


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for test in items:
        for fixture in MARK_OF_FIXTURE.keys() & test.fixturenames:
            test.add_marker(MARK_OF_FIXTURE[fixture])
        if test.path.parent.name == "browser":
            test.add_marker("browser")
    # The longest tests go first, before shared servers that they do not use have been started.
    items.sort(key=lambda test: test.path.parent.name != "browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A quick test finds no other program, even on a computer that has them all."""
    with mock.patch("shutil.which", return_value=None) if is_quick(item) else nullcontext():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and (is_quick(item) or os.environ.get("CI")):
        report.outcome = "failed"
        report.longrepr = f"Only a marked test may skip, and not in CI: {report.longrepr}"
    return report
