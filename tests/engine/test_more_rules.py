"""Early surrender, original bets only and Charlie at a table."""

import pytest

from tables.engine import Refusal, Rules
from tables.engine.blackjack.events import Dealt, InsuranceOffered, SurrenderOffered
from tables.engine.blackjack.words import wording
from tables.engine.table import commands
from tables.engine.table.stored import STATES
from tables.history.replay import felt_replay
from tables.history.seat_story import SeatStory
from tests.support.engine import Felt

ORIGINAL = {"hole_card": "none", "natural_takes": "original"}


def dealt(cards, players=1, **rules):
    felt = Felt(players, cards, **rules)
    felt.bet(*range(1, players + 1))
    return felt


def actions(felt):
    return [" ".join(seat.actions) for seat in felt.view.seats]


def results(felt, seat=1):
    return [(hand.outcome, hand.net // 100) for hand in felt.view.last.seats[seat - 1].hands]


@pytest.mark.parametrize(
    ("upcard", "rules", "sixteen", "natural"),
    [
        ("AC", {}, "insure surrender decline", "insure decline"),
        ("AC", {"insurance": False}, "surrender decline", ""),
        ("KC", {}, "surrender decline", ""),
        ("9C", {}, "hit stand double surrender", ""),
        ("KC", {"hole_card": "none"}, "hit stand double surrender", ""),
        ("AC", {"hole_card": "none"}, "insure decline", "insure decline"),
        ("KC", {"surrender": "early_no_ace"}, "surrender decline", ""),
        ("AC", {"surrender": "early_no_ace"}, "insure decline", "insure decline"),
        ("AC", {"surrender": "early_no_ace", "insurance": False}, "hit stand double", ""),
    ],
)
def test_what_each_seat_is_first_asked(upcard, rules, sixteen, natural):
    felt = dealt(f"KS AS {upcard} 6S KH 7D", 2, **{"surrender": "early", **rules})
    assert actions(felt) == [sixteen, natural]


def test_a_seat_that_cannot_afford_insurance_may_still_surrender_early():
    felt = Felt(0, surrender="early")
    felt.sit(1, chips=10, seat=1)
    felt.sit(2, seat=2)
    felt.stack("KS 9S AC 6S 9H KD")
    felt.bet(1, 2)
    assert [event.seats for event in felt.events(InsuranceOffered)] == [[2]]
    assert [event.seats for event in felt.events(SurrenderOffered)] == [[1, 2]]
    with pytest.raises(Refusal, match="That costs 5, and you have 0"):
        felt.act(1, "insure")
    felt.act(2, "insure")
    felt.state = STATES.decode(STATES.encode(felt.state))
    felt.act(1, "surrender")
    assert [seat.net for seat in felt.view.last.seats] == [-5_00, 0]


@pytest.mark.parametrize(
    ("cards", "surrender", "action", "why"),
    [
        ("KS KC 6S 7D", "early", "hit", "Answer the offer of early surrender first"),
        ("KS KC 6S 7D", "early", "insure", "Insurance is not on offer"),
        ("AS AC KS 7D", "early", "surrender", "A blackjack cannot be surrendered"),
        ("KS AC 6S 7D", "early_no_ace", "surrender", "not allow surrender against an ace"),
        ("KS AC 6S 7D", "late", "surrender", "You can surrender on your turn"),
    ],
)
def test_a_wrong_answer_before_the_peek_is_told_why(cards, surrender, action, why):
    with pytest.raises(Refusal, match=why):
        dealt(cards, surrender=surrender).act(1, action)


def test_a_seat_that_surrenders_early_has_no_turn_to_come():
    felt = dealt("KS 9S KC 6S 9H 7D", 2, surrender="early")
    felt.act(1, "surrender")
    assert [seat.can_stand_ahead for seat in felt.view.seats] == [False, True]
    felt.act(2, "decline")
    assert felt.view.awaited == [2]


def test_the_table_never_surrenders_for_someone_who_is_absent_or_leaving():
    felt = dealt("KS KH KC 6S 6H 7D", 2, surrender="early")
    felt.do(commands.Leave(2))
    record = felt.wait().record
    assert [(each.seat, each.action, each.by) for each in record.decisions] == [
        (2, "decline", "leaving"),
        (1, "decline", "clock"),
        (1, "stand", "clock"),
        (2, "stand", "leaving"),
    ]
    choice = SeatStory.of(record, 1, marks=None).hands[0].choices[0]
    assert str(choice.label) == "Play on (by the clock)"
    assert felt_replay(record).card_by_card


@pytest.mark.parametrize("pays", ["3:2", "6:5", "7:5", "1:1", "2:1"])
def test_insuring_a_natural_is_called_even_money_only_where_it_is(pays):
    felt = dealt("AS AC KS 7D", blackjack_pays=pays)
    called = felt.seat(1).even_money
    felt.act(1, "insure")
    assert called == (felt.view.last.seats[0].net == 10_00)


def test_a_natural_takes_one_bet_of_a_seat_that_split_doubled_and_bust():
    felt = dealt("8S AC 8H  3D 9D  6C 10C  KD", **ORIGINAL)
    felt.act(1, "insure", "split", "double", "hit")
    assert results(felt) == [("lose", -10), ("lose", 0)]
    assert felt.seat(1).stack == 1000_00


@pytest.mark.parametrize(("action", "dealer"), [("double", 2), ("hit", 1)])
def test_a_bust_hand_waits_for_a_natural_only_if_it_added_to_its_bet(action, dealer):
    felt = dealt("KS KC 2H  KD  AD", **ORIGINAL)
    felt.act(1, action)
    assert (len(felt.view.last.dealer), felt.view.last.seats[0].net) == (dealer, -10_00)


def test_a_charlie_is_shown_as_its_card_lands_and_beats_a_drawn_21():
    felt = dealt("2S KS 6C 3S QS 5D  2D 2H 3H  KD", 2, charlie=5)
    felt.act(1, "hit", "hit", "hit")
    assert felt.events(Dealt)[-1].shows.status == "charlie"
    felt.act(2, "stand")
    assert (results(felt, 1), results(felt, 2)) == ([("win", 10)], [("lose", -10)])
    assert felt.view.last.seats[0].hands[0].why == "5-card Charlie"


@pytest.mark.parametrize(("charlie", "asked"), [(5, "hit stand"), (6, ""), (0, "")])
def test_a_soft_21_is_asked_only_one_card_short_of_a_charlie(charlie, asked):
    felt = dealt("AS KC 2S 9D  3S 5S", charlie=charlie)
    felt.act(1, "hit", "hit")
    assert actions(felt) == [asked]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ({}, "hit stand double split insure decline"),
        ({"max_hands": 1, "insurance": False, "surrender": "late"}, "hit stand double surrender"),
        ({"insurance": False, "surrender": "early"}, "hit stand double split surrender decline"),
    ],
)
def test_the_wording_lists_the_actions_that_a_table_ever_allows(rules, allowed):
    assert wording(Rules(**rules), None).actions == allowed.split()
