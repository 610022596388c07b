"""The examples in docs/developers/architecture.md."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.room import ROOT

PAGE = ROOT / "docs/developers/architecture.md"


def test_the_architecture_pages_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False)
    assert attempted
    assert not failed


def apply_edit(root, diff):
    heading, *lines = diff.splitlines(keepends=True)
    file = root / heading.split()[1]
    before = "".join(line[1:] for line in lines if not line.startswith("+"))
    assert file.read_text().count(before) == 1, f"The example no longer fits {file.name}."
    file.write_text(file.read_text().replace(before, "".join(line[1:] for line in lines)))


@pytest.mark.slow
def test_the_rule_that_the_page_adds_reaches_every_part_and_cannot_skip_the_odds(tmp_path):
    for folder in ("casino", "tables", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("static", "templates", "benchmarks", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)

    def python(*words, text=None):
        env = {**os.environ, "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *words]
        return subprocess.run(
            command, cwd=tmp_path, env=env, input=text, capture_output=True, text=True
        )

    def soft17(*words, text=None):
        return python("-c", "from casino.cli import main; main()", *words, text=text).stdout

    def check_the_odds():
        return python("-m", "pytest", "tests/odds/test_every_rule.py", "-k", "double_soft_hands")

    declaration, objection, play, odds = re.findall(
        r"```diff\n(.*?)```", PAGE.read_text(), re.DOTALL
    )
    apply_edit(tmp_path, declaration)
    apply_edit(tmp_path, objection)
    apply_edit(tmp_path, play)
    assert "The analyser ignores double_soft_hands" in check_the_odds().stdout
    apply_edit(tmp_path, odds)
    assert check_the_odds().returncode == 0

    soft_double = {
        "rules": {"double_soft_hands": False},
        "seats": [{"bet": 10}],
        "cards": "AS 6D 6S 10D",
        "actions": ["1 double"],
    }
    assert "does not allow doubling a soft hand" in soft17(
        "replay", "-", text=json.dumps(soft_double)
    )
    assert "No soft doubles" in soft17("odds", "--decks", "1", "--no-double-soft-hands")
    migration = python(
        "-m", "django", "makemigrations", "--dry-run", "--settings", "tests.settings"
    )
    assert "Add field double_soft_hands to table" in migration.stdout
