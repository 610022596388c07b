"""A table's own pay tables and largest side bet. tests/data/pay_tables.jsonl has whole rounds."""

import pickle
from random import Random

import msgspec
import pytest

from tables.engine import DECK, InvalidRule, Refusal, Rules, parse_cards
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.round_check import first_fault
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tests.support.engine import Felt

OURS = {"lucky_lucky": {"suited_21": 10}}


def suited_21(stake=2, **rules):
    seats = [{"bet": 10, "side_bets": {"lucky_lucky": stake}}]
    rules = {"lucky_lucky": True, **rules}
    return replay_round(
        {"rules": rules, "seats": seats, "cards": "AS 6S 4S KD 5C", "actions": ["1 stand"]}
    )


@pytest.mark.parametrize("side_bet", SIDE_GAMES)
def test_a_scorer_keeps_to_what_the_odds_assume_of_it(side_bet):
    game, dice = SIDE_GAMES[side_bet], Random(1)
    for _ in range(500):
        first, second, *upcard = dice.choices(dice.sample(DECK, 4), k=game.card_count)
        hand = game.scorer([first, second, *upcard])
        assert hand in game.hands
        assert game.scorer([second, first, *upcard]) == hand
        for suits in ("HSCD", "CDHS") if upcard else ():
            swapped = " ".join([first, second, *upcard]).translate(str.maketrans("SHDC", suits))
            assert game.scorer(parse_cards(swapped)) == hand


def test_tables_that_pay_alike_have_equal_rules_however_they_were_written():
    typed = Rules(side_pays={"Lucky_Lucky": {"ANY_21": 3, "suited_21": " 10"}, "perfect_pairs": {}})
    stored = msgspec.json.decode(msgspec.json.encode(typed), type=Rules)
    assert typed.side_pays == OURS
    assert len({typed, stored, pickle.loads(pickle.dumps(typed)), Rules(side_pays=OURS)}) == 1
    assert Rules(side_pays={"lucky_lucky": {"suited_21": 15}}) == Rules() != typed


@pytest.mark.parametrize(
    ("pays", "reason"),
    [
        ({"lucky": {}}, "or match_the_dealer, not 'lucky'."),
        ({"perfect_pairs": {"no_pair": 1}}, "or mixed_pair, not 'no_pair'."),
        ({"perfect_pairs": 30}, "not 30."),
        ([], "not []."),
        ({"perfect_pairs": {"mixed_pair": 0}}, "Mixed pair (Perfect Pairs): Write a number from 1"),
        ({"perfect_pairs": {"mixed_pair": 10_001}}, "to 10,000"),
        ({"perfect_pairs": {"mixed_pair": 2.5}}, "Write a whole number"),
        ({"perfect_pairs": {"mixed_pair": True}}, "Write a whole number"),
    ],
)
def test_a_bad_pay_table_is_refused_with_its_cause(pays, reason):
    with pytest.raises(InvalidRule, match="side_pays") as refused:
        Rules(side_pays=pays)
    assert reason in str(refused.value)


def test_a_side_bet_is_limited_by_the_largest_and_by_the_main_bet():
    assert suited_21(3, max_side_bet=3).result.seats[0].side_results[0].net == 45_00
    with pytest.raises(Refusal, match="The largest side bet at this table is 3"):
        suited_21(4, max_side_bet=3)
    with pytest.raises(Refusal, match="up to the main bet"):
        suited_21(11, max_side_bet=50)


def test_a_round_file_and_the_shoe_check_go_by_the_tables_own_pays():
    ours = suited_21(side_pays=OURS)
    assert to_round_file(ours)["rules"] == {"lucky_lucky": True, "side_pays": OURS}
    assert first_fault(DealtRound.of(ours), decks=6) is None
    overpaid = msgspec.structs.replace(DealtRound.of(suited_21()), round_file=to_round_file(ours))
    assert "give +10 for seat 1's payout, not +20" in first_fault(overpaid, decks=6)


def test_a_new_pay_table_is_announced_and_waits_for_the_next_round():
    felt = Felt(cards="KS 9C QS 9D", lucky_lucky=True)
    felt.bet(1)
    felt.configure(side_pays=OURS | {"perfect_pairs": {"mixed_pair": 5}}, max_side_bet=25)
    assert felt.view.rules.side_pays == {}
    assert list(map(str, felt.view.wording.coming)) == [
        "Side bets up to 25",
        "Side bets pay as usual, except for: Suited 21 (Lucky Lucky): 10 to 1",
    ]
    felt.configure(side_pays={"lucky_lucky": {"any_19": 1, "any_20": 1, "any_21": 4}})
    assert str(felt.view.wording.coming[-1]).endswith("Lucky Lucky 200/100/50/30/15/4/1/1")
