"""`soft17 verify`, and the record that it reads."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from msgspec import to_builtins

from casino.cli import main
from tables.engine import replay_round
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.table.shoe_record import read_record
from tests.support.engine import Felt
from tests.support.room import SOFT17

VECTORS = Path(__file__).parents[1] / "data" / "shoes.jsonl"
WHOLE_DECK, SIX_DECKS, RAN_DRY = map(json.loads, VECTORS.read_text().splitlines())
# SIX_DECKS begins KC 2D 6H 8H 3H 2C. Ann surrenders, so the dealer does not draw.
SEAT = {"seat": 1, "player": 1, "name": "Ann", "hands": [["2D", "8H"]]}
ROUND = {"round": 7, "hole_card": "peek", "dealer": ["6H", "3H"], "seats": [SEAT]}
ONE_ROUND = {**SIX_DECKS, "dealt": "KC 2D 6H 8H 3H", "rounds_dealt": [ROUND]}


@pytest.fixture
def verify(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # `main` changes it

    def verify(content):
        file = tmp_path / "shoe.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["verify", str(file)])
        return status, "".join(capsys.readouterr())

    return verify


def test_the_vectors_verify_from_standard_input_with_no_database(tmp_path):
    env = {"SOFT17_DATA_DIR": str(tmp_path / "data")}
    done = subprocess.run(
        [SOFT17, "verify", "-"], input=VECTORS.read_bytes(), capture_output=True, env=env
    )
    assert (done.returncode, done.stdout.count(b"OK.")) == (0, 3)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ONE_ROUND, indent=2).replace("\n", "\r\n").encode("utf-16"),
        json.dumps([RAN_DRY]).encode("utf-8-sig"),
        {**RAN_DRY, "decks": 1.0, "version": "1", "note": {"rounds": 3}},
        {**RAN_DRY, "dealt": RAN_DRY["dealt"].lower().replace("10", "t").split()},
        {**RAN_DRY, "commitment": f" {RAN_DRY['commitment'].upper()} "},
        {**WHOLE_DECK, "dealt": "", "rounds_dealt": []},
        json.dumps(ONE_ROUND).replace("KC 2D", "KC\xa02D").encode(),
    ],
    ids=["utf-16", "list", "loose numbers", "typed cards", "capitals", "never shuffled", "blanks"],
)
def test_a_record_verifies_however_it_was_saved(verify, content):
    assert verify(content)[0] == 0


def test_it_says_whether_the_rounds_could_be_played_again(verify):
    played = {"seats": [{"bet": 10}], "cards": "2D 6H 8H 3H", "actions": ["1 surrender"]}
    assert "(1) were checked only for what holds under any rules" in verify(ONE_ROUND)[1]
    status, output = verify(with_round(round_file={**played, "rules": {"surrender": "late"}}))
    assert (status, "Every round plays again as shown" in output) == (0, True)
    status, output = verify(with_round(round_file=played))
    assert (status, "does not allow surrender" in output) == (1, True)


@pytest.mark.parametrize(
    "changes",
    [
        {"hole_card": " PEEK"},
        {"dealer": "6h, 3♥", "seats": [{**SEAT, "hands": [["2d", "8h"]]}]},
        {"seats": [{**SEAT, "name": ""}]},
        {"seats": [{**SEAT, "name": None, "player": None, "splits": None}], "first_seat": None},
        {"seats": [{**SEAT, "name": 0, "player": "XXX"}]},
        {"seats": [{"seat": 1, "hands": SEAT["hands"]}]},
    ],
)
def test_a_round_verifies_however_it_was_typed_and_with_its_names_blanked(verify, changes):
    assert verify(with_round(**changes))[0] == 0


def surrendered(**payout):
    """ONE_ROUND in full, with these changes to what Ann was paid."""
    file = {
        "rules": {"surrender": "late", "perfect_pairs": True},
        "seats": [{"bet": 15, "name": "Ann", "side_bets": {"perfect_pairs": 1}}],
        "cards": "2D 6H 8H 3H",
        "actions": ["1 surrender"],
    }
    round_ = json.loads(json.dumps(to_builtins(DealtRound.of(replay_round(file)))))
    return {**ONE_ROUND, "rounds_dealt": [round_ | {"payouts": [round_["payouts"][0] | payout]}]}


@pytest.mark.parametrize(
    ("payout", "words"),
    [
        ({"net": 5}, "give -8.5 for seat 1's payout, not +5."),
        ({"net": -8.501}, "not -8.501."),
        ({"hands": [-15]}, "give -7.5 for the payout on seat 1's hands, not -15."),
        ({"insurance": -1}, "give 0 for the payout on seat 1's insurance, not -1."),
        ({"side_bets": {}}, "give perfect_pairs -1 for the payout on seat 1's side bets, not none"),
        ({"seat": 2}, "give [1] for the seats paid, not [2]."),
    ],
)
def test_every_payout_must_follow_from_the_rules(verify, payout, words):
    status, output = verify(surrendered(**payout))
    assert (status, "Round 1 is not legal" in output, words in output) == (1, True, True), output


def test_it_says_whether_payouts_were_checked(verify):
    record = surrendered(net=-8.50, insurance=0.0)
    assert "was paid as its rules say" in verify(record)[1]
    del record["rounds_dealt"][0]["payouts"]
    status, output = verify(record)
    assert (status, "no payouts on record (1)" in output) == (0, True)


def test_a_round_cut_down_to_its_cards_names_nobody_and_still_verifies(verify):
    [round_] = read_record(surrendered()).rounds_dealt
    bare = to_builtins(round_.cards_only())
    assert not any(word in json.dumps(bare) for word in ("Ann", "surrender", "15", "7.5"))
    assert verify({**ONE_ROUND, "rounds_dealt": [bare]})[0] == 0


def with_card(record, place, card):
    cards = record["dealt"].split()
    cards[place - 1] = card
    return {**record, "dealt": " ".join(cards)}


def with_round(**changes):
    return {**ONE_ROUND, "rounds_dealt": [{**ROUND, **changes}]}


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (with_card(SIX_DECKS, 1, "AS"), "Card 1 (the burn card) was dealt as AS"),
        (with_card(with_card(SIX_DECKS, 9, "AS"), 3, "AS"), "Card 3 was dealt as AS, but the"),
        (with_card(RAN_DRY, 58, "AS"), "Card 58 was dealt as AS, but the seeds give 7D"),
        ({**SIX_DECKS, "server_seed": "0" * 64}, "SHA-256 of the server seed"),
        ({**SIX_DECKS, "commitment": "0" * 64}, "SHA-256 of the server seed"),
        ({**SIX_DECKS, "player_seeds": SIX_DECKS["player_seeds"][::-1]}, "Card 1 "),
        ({**SIX_DECKS, "decks": 8}, "Card 1 "),
        ({**RAN_DRY, "discards_reshuffled": 37}, "Card 53 "),
        ({**RAN_DRY, "discards_reshuffled": 0}, "the seeds give only 52 cards"),
        (with_round(dealer=["3H", "6H"]), "Round 7 showed 3H as card 3, but the seeds give 6H"),
        (with_round(dealer=["6H", "3H", "9C"]), "Round 7 showed 9C, after the last card"),
        ({**ONE_ROUND, "rounds_dealt": []}, "Card 2 left the shoe, but is in no round"),
        (
            with_round(seats=[{**SEAT, "hands": [["2D", "8H", "2C"]]}])
            | {"dealt": "KC 2D 6H 8H 3H 2C"},
            "Round 7 is not legal: the dealer stopped on 9 (6H 3H).",
        ),
        ([WHOLE_DECK, with_card(RAN_DRY, 2, "AS")], "Record 2 of 2: MISMATCH. Card 2 "),
    ],
)
def test_the_first_thing_that_does_not_match_is_named(verify, record, words):
    status, output = verify(record)
    assert status == 1
    assert words in output


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "holds no shoe's record"),
        (b"<html>", "not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        ("a shoe", "is a JSON object"),
        ({**RAN_DRY, "server_seed": None}, "once it is retired"),
        ({**RAN_DRY, "server_seed": "xyz"}, "server_seed must be 64 hex digits"),
        ({**RAN_DRY, "version": 2}, "version is 2"),
        ({**RAN_DRY, "decks": 10**9}, "decks"),
        ({**RAN_DRY, "decks": 1.5}, "decks"),
        ({**RAN_DRY, "player_seeds": ["a,b"]}, "'a,b' is not 1 to 64 letters"),
        ({**RAN_DRY, "player_seeds": ["\ud800"]}, "malformed"),
        ({**RAN_DRY, "discards_reshuffled": 53}, "more than the shoe's 52 cards"),
        ({**RAN_DRY, "dealt": "9C 1X"}, "'1X' is not a card"),
        ({**RAN_DRY, "dealt": [9]}, "dealt must be cards"),
        (with_round(dealer=["1X"]), "In rounds_dealt[0].dealer, '1X' is not a card"),
        (with_round(hole_card=None), "hole_card: Write peek or none, not null"),
        (with_round(seats=[{**SEAT, "hands": [None]}]), "seats[0].hands[0] must be cards"),
        (with_round(seats=[None]), "`$.rounds_dealt[0].seats[0]`"),
        (with_round(seats=[{**SEAT, "splits": [3]}]), "do not follow from its splits"),
    ],
)
def test_a_malformed_file_gets_a_message_that_names_the_cause(verify, content, words):
    status, output = verify(content)
    assert status == 1
    assert words in output


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_the_order_of_the_deal_follows_from_the_hands_even_after_resplits(hole_card):
    chance, resplits = random.Random(hole_card), set()
    pool = [rank + suit for rank in ("10", "J", "Q", "K", "2") for suit in "CDHS"]
    for _ in range(60):
        felt = Felt(2, " ".join(chance.choices(pool, k=60)), hole_card=hole_card)
        step = felt.bet(1, 2)
        while felt.state.round:
            seat = felt.seat(felt.state.awaited[0].player)
            action = "split" if "split" in seat.actions else chance.choice(seat.actions)
            step = felt.act(seat.player, action)
        dealt = DealtRound.of(step.record)
        assert tuple(dealt.in_dealing_order()) == step.record.cards
        resplits |= {seat.splits for seat in dealt.seats}
    assert resplits >= {(0, 0, 0), (0, 0, 1), (0, 1, 1)}
