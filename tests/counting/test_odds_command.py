import json
import shlex

import pytest

from casino.cli import main
from tests.support.odds import indices_of

SHOE = "14 13 12 12 11 12 12 11 12 47"


@pytest.fixture
def odds(capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(
        "casino.cli.commands.odds_indices.find_indices_here",
        lambda rules, system: indices_of(rules)[system.key],
    )

    def run(flags):
        status = main(["odds", *shlex.split(flags)])
        out, err = capsys.readouterr()
        return status, err if status else out

    return run


@pytest.mark.parametrize(
    "typed", [f"'{SHOE}'", SHOE, SHOE.replace(" ", ","), f"' [{SHOE.replace(' ', ' ,  ')}, ] '"]
)
def test_a_shoe_is_read_however_its_counts_are_separated(odds, typed):
    assert odds(f"--shoe {typed} --perfect-pairs --json") == (0, '{"house_edge_pct": -0.0268}\n')


def test_a_hand_is_dealt_from_the_shoe_given(odds):
    only_tens_and_a_six = "--shoe '0 0 0 0 0 1 0 0 0 30' --hand 10,6 --upcard K"
    report = json.loads(odds(f"{only_tens_and_a_six} --json")[1])
    assert report["ev"] == {"stand": -1, "hit": -1, "double": -2}
    printed = odds(f"--shoe '{SHOE}' --hand 10,6 --upcard 10")[1]
    assert "House edge -0.0268% of the first bet, for perfect play from these 156 cards" in printed
    assert "stand" in printed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--shoe ''", "Give ten counts, not 0"),
        ("--shoe '4 4 4 4 4 4 4 4 4 4 4 4 4'", "Give ten counts, not 13"),
        ("--shoe '-1 4 4 4 4 4 4 4 4 16'", "count of aces cannot be negative"),
        ("--shoe '4 4 4 4 4 x 4 4 4 16'", "count of sixes: Write a whole number, not 'x'"),
        ("--shoe '4 4.5 4 4 4 4 4 4 4 16'", "count of twos: Write a whole number"),
        ("--shoe '4 4 4 4 4 4 4 4 4 98'", "only 96 tens, not 98. This shoe needs 7 decks."),
        ("--decks 1 --shoe '500 4 4 4 4 4 4 4 4 16'", "1 deck holds only 4 aces, not 500.\n"),
        ("--shoe '0 0 0 0 0 0 0 0 0 0'", "0 cards are too few"),
        ("--shoe '1 1 1 1 1 1 1 1 1 4'", "13 cards are too few for an exact figure"),
        ("--shoe '0 4 4 4 4 4 4 4 4 16' --hand 9,9 --upcard A", "1 ace, but the shoe has none"),
        ("--shoe '1 0 0 0 0 2 0 0 0 20' --hand 6,6 --upcard A", "certain to have blackjack"),
        ("--indices --system red7", "'red7' is not a counting system. Choose from hi-lo, ko"),
        (f"--indices --shoe '{SHOE}'", "takes no --shoe or --hand"),
        ("--system zen", "--system goes with --indices"),
        ("--ramp 2:2", "--ramp goes with --indices"),
        ("--indices --ramp 2", "--ramp: Write each step"),
    ],
)
def test_what_cannot_be_is_refused_with_the_cause(odds, flags, cause):
    status, message = odds(flags)
    assert status == 1
    assert cause in message


def test_indices_are_printed_for_the_system_named(odds):
    lines = [line.split()[:5] for line in odds("--indices")[1].splitlines()]
    assert ["16", "10", "0", "stand", "hit"] in lines
    assert json.loads(odds("--indices --system 'Hi-Opt 2' --json")[1])["system"] == "hi-opt-ii"
    ko = json.loads(odds("--indices --system KO --json")[1])
    assert (ko["start"], ko["indices"][0]["running_count"]) == (-20, 2)


def test_indices_are_ranked_for_the_cut_and_the_ramp(odds):
    def worths(flags):
        listed = json.loads(odds(f"--indices --json {flags}")[1])["indices"]
        return {(each["hand"], each["upcard"]): each["worth"] for each in reversed(listed)}

    insurance, low_count_play = ("any", "A"), ("13", "2")
    usual, shallow, flat = worths(""), worths("--penetration 50%"), worths("--ramp flat")
    assert usual.keys() == shallow.keys()
    assert usual[insurance] > 3 * shallow[insurance] > 0
    assert usual[insurance] > 4 * flat[insurance] > 0
    assert usual[low_count_play] == flat[low_count_play] > 0
    assert worths("--ramp 3:10")[insurance] == pytest.approx(10 * flat[insurance], rel=0.01)
    deep, shallow = (odds(f"--indices --penetration {cut}")[1] for cut in ("85%", "50%"))
    assert len(deep.splitlines()) > len(shallow.splitlines())
    assert "Left out as worth nothing" in shallow
