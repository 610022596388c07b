"""One player on several seats, at a live table."""

import pytest

from tables.engine import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.table import bots, commands
from tables.engine.table.commands import AddSpot, DropSpot, PlaceBets
from tests.support.engine import Felt


def on_two_spots(cards=None, chips=1000, **rules):
    felt = Felt(players=0, cards=cards, **{"max_spots": 3, **rules})
    felt.sit(1, chips)
    felt.do(AddSpot(1))
    return felt


def bet_together(felt, *chips):
    bets = {seat: Bet(amount * 100) for seat, amount in enumerate(chips, 1) if amount}
    return felt.do(PlaceBets(1, felt.view.round, bets))


def holders(felt):
    return {seat.seat: seat.player for seat in felt.view.seats}


def test_spots_bet_apart_are_dealt_when_the_last_has_its_bet_and_share_one_stack():
    felt = on_two_spots("KS 9D 8C QH 7H 10D")
    felt.bet(1, chips=10)
    assert felt.view.awaited == [2]
    felt.bet(1, chips=20, seat=2)
    assert [(seat.stack, seat.spot_of) for seat in felt.view.seats] == [(970_00, None), (970_00, 1)]
    felt.act(1, "stand", "stand")
    assert [(seat.stack, seat.net) for seat in felt.view.seats] == [(990_00, -10_00)] * 2
    assert [seat.stack_before for seat in felt.view.last.seats] == [1000_00] * 2


def test_bets_made_together_are_all_or_nothing_and_may_leave_a_spot_out():
    felt = on_two_spots("KS 8C QH 10D", chips=25)
    assert felt.refusal(PlaceBets(1, 1, {1: Bet(10_00), 2: Bet(20_00)})) == "not_enough_chips"
    assert felt.refusal(PlaceBets(1, 1, {1: Bet(10_00), 3: Bet(10_00)})) == "not_seated"
    assert felt.refusal(PlaceBets(1, 1, {})) == "bad_bet"
    bet_together(felt, 0, 20)
    assert [(len(seat.hands), seat.stack) for seat in felt.view.seats] == [(0, 5_00), (1, 5_00)]


def test_insuring_one_spot_can_leave_the_other_only_a_decline():
    felt = on_two_spots("KS KD AC 9H 9C QD", chips=25)
    bet_together(felt, 10, 10)
    felt.do(commands.Act(1, felt.view.decision, Action.INSURE, seat=2))
    assert [seat.actions for seat in felt.view.seats] == [("decline",), ()]
    felt.act(1, "decline")
    assert [seat.net for seat in felt.view.last.seats] == [-10_00, 0]


def test_auto_bet_repeats_every_spot_and_stops_when_it_cannot_pay_for_all():
    felt = on_two_spots("KS 9D 8C 7H 7H 10D " * 2, chips=70)
    felt.do(commands.AutoRebet(1))
    bet_together(felt, 10, 20)
    felt.stand_out_the_round()
    felt.wait()
    assert [seat.bet.amount for seat in felt.view.seats] == [10_00, 20_00]
    felt.stand_out_the_round()
    assert "That bet comes to 30, and you have 10." in felt.notices(1)["rebet"]


def test_a_spot_taken_during_a_round_repeats_that_rounds_bet_and_not_an_older_one():
    felt = Felt(1, "KS 8C QH 10D " * 2, max_spots=2)
    felt.bet(1, chips=100)
    felt.act(1, "stand")
    felt.bet(1, chips=10)
    felt.do(AddSpot(1))
    felt.act(1, "stand")
    assert [seat.last_bet for seat in felt.view.seats] == [Bet(10_00)] * 2


def test_the_clock_plays_every_spot_of_an_absent_player_who_is_told_the_sum():
    felt = on_two_spots("KS KD 8C QH QD 10D")
    bet_together(felt, 10, 20)
    felt.wait()
    assert felt.notices(1)["timed_out"] == "Time ran out, and you won 30."


def test_a_player_has_no_more_spots_than_the_rules_allow_and_keeps_at_least_one():
    felt = on_two_spots(max_spots=2)
    assert felt.refusal(AddSpot(1)) == "not_allowed"
    felt.do(DropSpot(1, 1))
    assert [(seat.seat, seat.spot_of) for seat in felt.view.seats] == [(2, None)]
    assert felt.refusal(DropSpot(1, 2)) == "illegal_action"


@pytest.mark.parametrize("how", [{}, {"wait": True}, {"seat": 2}])
def test_a_newcomer_to_a_full_table_takes_an_extra_spot_whose_bet_goes_back(how):
    felt = on_two_spots(seat_count=2)
    felt.bet(1, seat=2)
    felt.sit(2, **how)
    assert (holders(felt), felt.seat(1).stack) == ({1: 1, 2: 2}, 1000_00)
    assert felt.notices(1)["spot"].endswith("Someone else needed a seat. Your bet was returned.")


def test_a_spot_in_play_is_given_up_when_the_round_ends():
    felt = on_two_spots("KS KD 8C QH QD 10D", seat_count=2)
    bet_together(felt, 10, 10)
    assert felt.refusal(commands.Sit(2)) == "wait_for_seat"
    felt.sit(2, wait=True)
    felt.stand_out_the_round()
    felt.seat_the_line()
    assert holders(felt) == {1: 1, 2: 2}


def test_free_seats_and_bots_go_before_an_extra_spot_does():
    felt = on_two_spots(seat_count=4)
    felt.sit(9, bot=True)
    assert felt.refusal(commands.Sit(2, seat=2)) == "seat_taken"
    felt.sit(2)
    felt.sit(3)
    assert holders(felt) == {1: 1, 2: 1, 3: 3, 4: 2}
    assert felt.refusal(commands.Sit(9, bot=True)) == "seat_taken"
    assert bots.shortfall(felt.state) == 0


@pytest.mark.parametrize("change", [{"max_spots": 1}, {"seat_count": 2}])
def test_new_rules_take_an_extra_spot_before_anyone_s_only_seat(change):
    felt = on_two_spots()
    felt.sit(2)
    felt.configure(**change)
    assert sorted(holders(felt).values()) == [1, 2]


def test_leaving_mid_round_plays_out_every_spot_and_then_frees_them_all():
    felt = on_two_spots("KS KD 8C QH QD 10D")
    bet_together(felt, 10, 20)
    felt.do(commands.Leave(1))
    assert holders(felt) == {}
    assert felt.notices(1)["unseated"].endswith("you won 30. You left with 1,030 chips.")
