import json
import os
import subprocess

import pytest

from casino.cli import main
from tables.engine.blackjack.rules import RULE_TYPES
from tables.models import Table
from tests.support.room import SOFT17


@pytest.fixture
def soft17(capsys, monkeypatch, analysed):
    """Runs a command in this process, with the analyses that the other tests have made."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    for command in ("odds", "simulate"):
        monkeypatch.setattr(
            f"casino.cli.commands.{command}.analyse_here",
            lambda rules: analysed(**{name: getattr(rules, name) for name in RULE_TYPES}),
        )

    def run(words):
        status = main(words.split())
        out, err = capsys.readouterr()
        return status, err if status else out

    return run


def test_odds_needs_no_database(tmp_path):
    env = os.environ | {"SOFT17_DATA_DIR": str(tmp_path / "data")}
    run = subprocess.run([SOFT17, "odds", "--json"], env=env, capture_output=True, text=True)
    assert run.stdout == '{"house_edge_pct": 0.40287}\n'
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("hand", ["10,6", "k,6", "Ts,6♥", "6-Q"])
def test_a_hand_is_valued_however_its_cards_are_written(soft17, hand):
    report = json.loads(soft17(f"odds --hand {hand} --upcard 10 --json")[1])
    expected = {"stand": -0.540954439, "hit": -0.534675562, "double": -1.069351125}
    assert report["ev"] == pytest.approx(expected, abs=1e-6)
    assert report["best"] == "hit"


def test_the_chart_is_for_the_rules_given(soft17):
    def eleven(flags):
        lines = soft17(f"odds {flags}")[1].splitlines()
        return next(line.split()[1:11] for line in lines if line.startswith("11 "))

    assert eleven("") == ["Dh"] * 9 + ["H"]
    assert eleven("--dealer-rule h17") == ["Dh"] * 10


def test_the_less_usual_rules_are_flags_too(soft17):
    flags = "odds --max-hands 1 --natural-takes original --charlie 6 --surrender early"
    before_peek, by_cards = soft17(flags)[1].split("Before the peek")[1].split("to a Charlie")
    assert "Against a 10: hard 14 to 16" in before_peek
    assert "With 5 cards" in by_cards
    report = json.loads(soft17(f"{flags} --hand 10,4 --upcard A --json")[1])
    assert (report["before_peek"]["best"], report["best"]) == ("surrender", "hit")


def test_flags_change_a_tables_rules(soft17, db):
    Table.objects.create(name="Reno", slug="reno", decks=1, dealer_rule="H17")
    assert soft17("odds --table reno --dealer-rule S17") == soft17("odds --decks 1")
    assert soft17("odds --table rino") == (
        1,
        "soft17: There is no table 'rino'. The lobby has: reno.\n",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds --decks 9", "--decks: Write a number from 1 to 8, not 9"),
        ("odds --dealer-rule H18", "--dealer-rule: Write S17 or H17"),
        ("odds --penetration nan", "--penetration: Write a number"),
        ("odds --min-bet 1,000", "--max-bet: 500 is below the minimum bet of 1,000"),
        ("odds --max-bet 1.000", "--max-bet: '1.000' is unclear. Write 1000 or 1."),
        ("odds --hand 10,6", "--hand and --upcard go together"),
        ("odds --hand 10,Z --upcard 5", "'Z' is not a card"),
        ("odds --hand 10,6 --upcard 5,5", "--upcard: '5,5' is not a card"),
        ("odds --hand 10 --upcard 5", "at least two cards"),
        ("odds --hand 10,9,8 --upcard 5", "bust"),
        ("odds --decks 1 --hand A,A,A,A --upcard A", "5 aces, but the shoe has only 4"),
        ("simulate --rounds 0", "--rounds must be from 2"),
        ("simulate --rounds 10 --workers 0", "--workers must be from 1"),
    ],
)
def test_bad_input_is_refused_by_name(soft17, words, cause):
    status, message = soft17(words)
    assert status == 1
    assert cause in message


def test_flags_take_numbers_as_the_room_prints_them(soft17):
    typed = soft17("simulate --rounds 1,000 --seed 1,234 --workers 1 --penetration 75%")
    assert "1,000 rounds dealt to a cut card at 75%, seed 1234." in typed[1]


@pytest.mark.parametrize(
    "words",
    ["simulate --rounds", "prune --guest-days", "prune --chat-days", "audit shuffle --trials"],
)
def test_an_ambiguous_number_is_refused_with_its_flag(soft17, capsys, words):
    with pytest.raises(SystemExit):
        soft17(f"{words} 2.000")
    advice = "'2.000' is unclear. Write 2000 or 2."
    assert f"{words.split()[-1]}: {advice}" in capsys.readouterr().err


def test_a_pay_table_is_changed_one_hand_at_a_time(soft17):
    flags = "--perfect-pairs --side-pays perfect_pairs.perfect_pair=30 --side-pays"
    _, out = soft17(f"odds {flags} Perfect_Pairs.mixed_pair=7")
    assert "Perfect Pairs edge -5.79%. It favours the player." in out
    assert "perfect_pair 30, coloured_pair 12, mixed_pair 7" in out
    assert "--side-pays: Write it like" in soft17(f"odds {flags} flush=9")[1]
    assert "or mixed_pair, not 'flush'" in soft17(f"odds {flags} perfect_pairs.flush=9")[1]
