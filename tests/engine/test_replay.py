import json
import re
import subprocess
from pathlib import Path

import pytest

from casino.cli import main
from tables.engine.blackjack.rules import SPECS
from tables.engine.files import BadJson, read_json_leniently
from tests.support.room import ROOT, SOFT17

DATA = Path(__file__).parents[1] / "data"
CASES = [
    json.loads(line)
    for name in (
        "rounds.jsonl",
        "side_bets.jsonl",
        "more_rules.jsonl",
        "pay_tables.jsonl",
        "spots_and_backers.jsonl",
    )
    for line in (DATA / name).read_text().splitlines()
]
ROUND = {
    "rules": {"dealer_rule": "H17"},
    "seats": [{"bet": 10}],
    "cards": "10S AS 8D 6S 4D",
    "actions": ["1 decline", "1 stand"],
}
LINE = json.dumps(ROUND)
RESULT = {"dealer": ["AS", "6S", "4D"], "seats": [{"hands": [["10S", "8D"]], "net": -10}]}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content):
        file = tmp_path / "rounds.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["replay", str(file), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_known_round_ends_as_it_should(replay, case):
    status, [result] = replay(case)
    if "error" in result:
        assert result["error"].pop("message")
    assert (status, result) == (int("error" in case["expect"]), case["expect"])


@pytest.mark.parametrize(
    ("seats", "named"),
    [
        ([{"spot_of": 1}], "a spot of itself"),
        ([{}, {"spot_of": 3}], "seat 3, which is not listed"),
        ([{"spot_of": 2}, {"spot_of": 1}], "circle"),
        ([{}, {"spot_of": 1, "stack": 50}], "no 'stack' of its own"),
        ([{"behind": {"bet": 5}}], "a list of backers"),
        ([{"behind": [{}]}], "backer 1 needs a 'bet'"),
        ([{"behind": [{"bet": 5, "side_bets": {}}]}], "unknown key, 'side_bets'"),
    ],
)
def test_a_spot_or_a_backer_that_makes_no_sense_is_named(replay, seats, named):
    rules = {"max_spots": 3, "bet_behind": True}
    _, [result] = replay({**ROUND, "rules": rules, "seats": [{"bet": 10, **s} for s in seats]})
    assert result["error"]["code"] == "bad_input"
    assert named in result["error"]["message"]


@pytest.mark.parametrize(
    "saved",
    [
        f"[{LINE},\n{LINE}]".encode(),
        f"\r\n{LINE}\r\n\r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\r{LINE}".encode("utf-16"),
        (json.dumps(ROUND, indent=2) * 2).encode(),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        json.dumps([{**ROUND, "name": "café"}] * 2, ensure_ascii=False).encode("cp1252"),
        f"{LINE}\n{LINE}".replace("S A", "S\xa0A").replace("1 s", "1\xa0s").encode(),
        f"{LINE}\n{LINE}".replace('"bet": 10', '"bet": 10.000').encode(),
    ],
    ids=["list", "windows", "utf-16", "indented", "joined files", "ansi", "blanks", "zeros"],
)
def test_a_file_reads_the_same_however_it_was_saved(replay, saved):
    assert replay(saved) == (0, [RESULT, RESULT])


@pytest.mark.parametrize(
    "typed",
    [
        {"cards": "t♠, a♠, 8♦, 6s, 4d"},
        {"cards": ["10S", "AS", "8D", "6S", "4D", "KH"]},
        {"rules": {"dealer_rule": "h17", "hole_card": "PEEK", "decks": 6.0}},
        {"actions": [" 1  DECLINE", "1 Stand "]},
        {"seats": [{"bet": 10.0, "stack": "100.5", "side_bets": None}]},
        {"seats": [{"bet": "10 chips", "stack": "1,007.5", "seat": "1", "name": ["a note"]}]},
        {"seats": [{"bet": 10, "name": "Ann"}]},
        {"rules": {"dealer_rule": "H17", "max_bet": "1,000", "penetration": "75%"}},
    ],
)
def test_a_round_reads_the_same_however_it_was_typed(replay, typed):
    assert replay({**ROUND, **typed}) == (0, [RESULT])


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"shoe": "AS"}, "bad_input", "'shoe'"),
        ({"rules": {"dealer": "H17"}}, "bad_input", "'dealer' is not a rule"),
        ({"rules": {"decks": 9}}, "bad_input", "decks: Write a number from 1 to 8"),
        ({"rules": {"decks": True}}, "bad_input", "decks: Write a whole number"),
        ({"rules": {"insurance": "maybe"}}, "bad_input", "true or false"),
        ({"rules": {"penetration": float("nan")}}, "bad_input", "penetration"),
        ({"rules": {"min_bet": 50, "max_bet": 20}}, "bad_input", "below the minimum bet"),
        ({"seats": []}, "bad_input", "1 to 7 seats"),
        ({"seats": [{"bet": 10, "wager": 1}]}, "bad_input", "'wager'"),
        ({"seats": [{"bet": "ten"}]}, "bad_input", "'ten'"),
        ({"seats": [{"bet": 10, "stack": -1}]}, "bad_input", "negative"),
        ({"seats": [{"bet": 10.5}]}, "bad_bet", "whole chips"),
        ({"seats": [{"bet": 1e300}]}, "bad_bet", "cannot be"),
        ({"seats": [{"bet": 501}]}, "bad_bet", "5 to 500"),
        ({"seats": [{"bet": "10.000"}]}, "bad_input", "bet: '10.000' is unclear. Write 10000 or"),
        ({"seats": [{"bet": 10, "stack": 0}]}, "not_enough_chips", "Seat 1: That bet comes to 10"),
        ({"seats": [{"bet": 10}, {"bet": 10, "stack": 4}]}, "not_enough_chips", "Seat 2"),
        ({"seats": [{"bet": 10, "stack": 4}, {"bet": 10}]}, "not_enough_chips", "Seat 1"),
        ({"seats": [{"bet": 10, "seat": 8}]}, "bad_input", "from 1 to 7, not 8"),
        ({"seats": [{"bet": 10, "seat": 1}] * 2}, "bad_input", "each seat once"),
        ({"seats": [{"bet": 10, "seat": 3}]}, "bad_input", "seats are: 3"),
        ({"void": "A spill.", "cards": "10S AS"}, "out_of_cards", "more than these 2"),
        ({"void": False}, "bad_input", "'void' must be text"),
        ({"cards": "10S 1X"}, "bad_input", "'1X' is not a card"),
        ({"cards": [10]}, "bad_input", "'cards'"),
        ({"cards": ""}, "out_of_cards", "more than"),
        ({"actions": ["stand"]}, "bad_input", "'stand' is not an action"),
        ({"actions": ["2 stand"]}, "bad_input", "seat 2"),
        ({"actions": ["1 stand"]}, "illegal_action", "insurance"),
        ({"actions": [*ROUND["actions"], "1 hit"]}, "not_your_turn", "already over"),
    ],
)
def test_a_refused_round_names_the_cause_and_the_next_is_played(replay, change, code, cause):
    status, [refused, played] = replay([{**ROUND, **change}, ROUND])
    assert (status, refused["error"]["code"], played) == (1, code, RESULT)
    assert cause in refused["error"]["message"]


@pytest.mark.parametrize("rule", SPECS)
def test_a_null_rule_is_refused_by_name(replay, rule):
    status, [refused] = replay({**ROUND, "rules": {rule: None}})
    assert (status, refused["error"]["code"]) == (1, "bad_input")
    assert re.fullmatch(f"{rule}: Write .*, not '?null'?\\.", refused["error"]["message"])


@pytest.mark.parametrize("broken", [LINE[:-9], "rounds:", "7", '{"cards": 1, "cards": 2}'])
def test_a_broken_line_loses_only_itself(replay, broken):
    status, [first, refused, last] = replay(f"{LINE}\n{broken}\n {LINE}\n".encode())
    assert (status, first, refused["error"]["code"], last) == (1, RESULT, "bad_input", RESULT)


@pytest.mark.parametrize("cut", ['{"seats": [', '{"seats": [{"bet": 10}], "cards":'])
def test_lines_that_are_all_cut_short_are_not_read_again_for_each_line(monkeypatch, cut):
    given, decode = [], json.JSONDecoder.raw_decode

    def counting(decoder, s, idx=0):
        given.append(len(s))
        return decode(decoder, s, idx)

    text = f"{cut}\n" * 3000 + LINE
    with monkeypatch.context() as patch:
        patch.setattr(json.JSONDecoder, "raw_decode", counting)
        *broken, last = read_json_leniently(text.encode())
    assert ([type(each) for each in broken], last) == ([BadJson] * 3000, ROUND)
    assert len(text) < sum(given) < 10 * len(text)


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize("name", ["huge.json", "-"])
def test_a_file_larger_than_memory_is_refused(command, name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with Path("huge.json").open("w+") as file:
        file.truncate(2**38)  # it takes no room on disk
        monkeypatch.setattr("sys.stdin", file)
        assert main([command, name]) == 1
    assert "over the limit of 64 MB" in capsys.readouterr().err


def test_a_broken_line_is_placed_by_line_and_column(replay):
    _, [first, second, stray, last] = replay(f"{LINE}\n{LINE} {{x\n{LINE}".encode())
    assert [first, second, last] == [RESULT] * 3
    assert f"(line 2, column {len(LINE) + 3})" in stray["error"]["message"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (
            '{\n  "seats": [\n    {"bet": 10}\n  ],\n  “cards”\n}',
            "(line 5, column 3). Use straight",
        ),
        (f"[\n{LINE},\n{LINE}\n{LINE}\n]", "(line 4, column 1)"),
    ],
    ids=["indented", "list"],
)
def test_a_broken_value_of_several_lines_is_reported_once(replay, text, place):
    _, [refused] = replay(text.encode())
    assert place in refused["error"]["message"]


@pytest.mark.parametrize("junk", [b"", b"[]", b"[" * 100_000, b"\x89PNG\x00\x81\x8d"])
def test_a_file_with_no_rounds_is_refused(replay, junk):
    status, [refused] = replay(junk)
    assert (status, refused["error"]["code"]) == (1, "bad_input")


def test_seats_keep_their_numbers_and_names(replay):
    seats = [{"seat": 3, "name": "Zoë", "bet": 10}, {"bet": 5}]
    file = {"seats": seats, "cards": "KS 9S 9C QS 8S 9D", "actions": "3 stand, 4 stand"}
    assert replay(file)[1][0]["seats"] == [
        {"seat": 3, "name": "Zoë", "hands": [["KS", "QS"]], "net": 10},
        {"seat": 4, "name": "", "hands": [["9S", "8S"]], "net": -5},
    ]


def test_a_void_round_stops_where_its_actions_do_and_returns_the_stakes(replay):
    stopped = {"dealer": ["AS", "6S"], "seats": [{"hands": [["10S", "8D"]], "net": 0}]}
    file = {**ROUND, "actions": ["1 insure"], "void": "A spill."}
    assert replay(file) == (0, [{**stopped, "void": "A spill."}])


def test_the_account_shows_a_files_text_safely_in_any_terminal():
    seat = {"seat": 5, "name": "\x1b[2JZoë\n\u202e\ud800", "bet": 10}
    file = {"seats": [seat], "cards": "", "void": "Out\x07 of\rcards.\x9b"}
    done = subprocess.run(
        [SOFT17, "replay", "-"],
        input=json.dumps(file).encode(),
        env={"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert done.stdout.decode().splitlines()[2:5] == [
        "  The round is void, and every stake is returned. Out of cards.",
        "  Seat 5 ([2JZo\\xeb) bet 10, net 0",
        "    No cards: Void, 0",
    ]


def test_a_missing_file_is_named(capsys):
    assert main(["replay", "no-such-rounds.json"]) == 1
    assert "Cannot read no-such-rounds.json" in capsys.readouterr().err


def test_the_manuals_example_prints_what_it_says_and_needs_no_database(tmp_path):
    page = (ROOT / "docs/developers/files.md").read_text()
    example, account = re.findall(r"```(?:json|text)\n(.*?)```", page, re.DOTALL)[:2]
    data = tmp_path / "data"
    done = subprocess.run(
        [SOFT17, "replay", "-"],
        input=example,
        env={"SOFT17_DATA_DIR": str(data)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.strip()) == (0, account.strip())
    assert not data.exists()


def test_an_empty_list_of_backers_comes_back_empty(replay):
    _, [result] = replay(ROUND | {"seats": [{"bet": 10, "behind": []}]})
    assert result["seats"] == [RESULT["seats"][0] | {"behind": []}]
