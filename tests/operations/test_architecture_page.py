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
SHOW_THE_PARTS = """
from django.core.management import call_command
from tables.rules_form.form import RulesForm
from tables.templatetags.felt import side_games_script
call_command("makemigrations", dry_run=True)
print(RulesForm()["side_pays"], side_games_script())
"""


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
def test_the_rule_and_the_side_bet_that_the_page_adds_reach_every_part(tmp_path):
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

    declaration, objection, play, odds, scorer, pay_table = re.findall(
        r"```diff\n(.*?)```", PAGE.read_text(), re.DOTALL
    )
    apply_edit(tmp_path, declaration)
    apply_edit(tmp_path, objection)
    apply_edit(tmp_path, play)
    assert "The analyser ignores double_soft_hands" in check_the_odds().stdout
    apply_edit(tmp_path, odds)
    assert check_the_odds().returncode == 0

    apply_edit(tmp_path, scorer)
    apply_edit(tmp_path, pay_table)
    soft_double = {
        "rules": {"double_soft_hands": False},
        "seats": [{"bet": 10}],
        "cards": "AS 6D 6S 10D",
        "actions": ["1 double"],
    }
    royal = {
        "rules": {"royal_match": True, "side_pays": {"royal_match": {"royal": 30}}},
        "seats": [{"bet": 10, "side_bets": {"royal_match": 1}}],
        "cards": "KS 10D QS 10H",
        "actions": ["1 stand"],
    }
    played = soft17("replay", "--json", "-", text=json.dumps([soft_double, royal]))
    assert "does not allow doubling a soft hand" in played
    assert json.loads(played.splitlines()[1])["seats"][0]["net"] == 30
    odds = soft17("odds", "--decks", "1", "--no-double-soft-hands", "--royal-match")
    assert "No soft doubles" in odds
    assert "Royal Match edge 22.47%" in odds  # 4 royals and 308 others in 1,326 hands
    shown = python("-m", "django", "shell", "--settings", "tests.settings", "-c", SHOW_THE_PARTS)
    assert "Add field double_soft_hands to table" in shown.stdout, shown.stderr
    assert "Add field royal_match to table" in shown.stdout
    assert 'name="side_pays.royal_match.royal" value="25"' in shown.stdout
    assert '"initials": "RM"' in shown.stdout
