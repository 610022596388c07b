"""A browser runs static/bundles/, so a test of an edited module means nothing until it is built."""

import subprocess
from functools import cache

import pytest

from tests.support.room import ROOT
from tests.support.services import program


@cache
def refuse_stale_bundles():
    command = [program("node"), ROOT / "bundle.mjs", "--check"]
    check = subprocess.run(command, capture_output=True, text=True)
    if check.returncode:
        pytest.fail(check.stderr, pytrace=False)
