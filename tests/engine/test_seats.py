import pytest

from tables.engine.table import commands, events
from tables.engine.table.state import Options
from tests.support.engine import Felt

TWO_TWENTIES = "KS KH 9C QS QH 9D"


def test_a_stake_leaves_the_stack_when_it_is_accepted_and_comes_back_if_withdrawn():
    felt = Felt(players=2)
    felt.bet(1, chips=30)
    felt.bet(1, chips=20)
    assert felt.seat(1).stack == 980_00
    felt.do(commands.WithdrawBet(1, round=1))
    assert (felt.seat(1).stack, felt.view.clock) == (1000_00, None)


def test_someone_who_sits_mid_round_plays_from_the_next():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.sit(2)
    assert felt.refusal(commands.PlaceBet(2, 1, 10_00)) == "stale"
    felt.act(1, "stand")
    felt.bet(1, 2)
    assert felt.seat(2).hands


def test_a_leaver_is_stood_when_their_turn_comes_and_paid_before_they_go():
    felt = Felt(players=2, cards=TWO_TWENTIES)
    felt.bet(1, 2)
    felt.do(commands.Leave(2))
    assert felt.seat(2).leaving
    step = felt.act(1, "stand")
    assert step.record.decisions[-1].by == "leaving"
    assert (felt.seat(2), step.transfers[-1].amount) == (None, 1010_00)


def test_a_late_hit_never_lands_on_the_next_hand():
    felt = Felt(cards="8S 9C 8D 9D 2C 3C")
    felt.bet(1)
    felt.act(1, "split")
    late = commands.Act(1, felt.view.decision, "hit")
    felt.act(1, "stand")
    assert felt.refusal(late) == "stale"


@pytest.mark.parametrize(("taken_back", "turn"), [(False, None), (True, 2)])
def test_stand_can_be_chosen_ahead_and_taken_back(taken_back, turn):
    felt = Felt(players=2, cards=TWO_TWENTIES)
    felt.bet(1, 2)
    felt.do(commands.StandAhead(2, round=1))
    felt.do(commands.StandAhead(2, round=1, on=not taken_back))
    felt.act(1, "stand")
    assert (felt.view.turn and felt.view.turn.seat) == turn


def test_a_break_holds_up_no_round_and_keeps_the_seat_for_ten_minutes():
    felt = Felt(players=2)
    felt.do(commands.SitOut(2))
    for _ in range(5):
        felt.wait(119)
        felt.bet(1)
        felt.stand_out_the_round()
    assert felt.seat(2)
    felt.wait(5)
    assert [(left.player, left.reason) for left in felt.events(events.Left)] == [(2, "idle")]


def test_a_refill_is_only_for_someone_who_cannot_cover_the_minimum():
    felt = Felt()
    felt.sit(2, chips=4)
    assert felt.refusal(commands.Refill(1)) == "illegal_action"
    felt.do(commands.Refill(2))
    assert felt.seat(2).stack == 1000_00


def test_chips_granted_mid_round_arrive_when_it_ends():
    felt = Felt(players=0, cards="6S 9C 5S 9D")
    felt.sit(1, chips=10)
    felt.bet(1)
    felt.do(commands.Grant(1, 500_00, "a birthday"))
    assert "double" not in felt.seat(1).actions
    felt.act(1, "stand")
    assert felt.seat(1).stack == 500_00


def test_only_the_host_removes_a_player_and_they_stay_out():
    felt = Felt(players=2, options=Options(host=1))
    assert felt.refusal(commands.Remove(1, by=2)) == "not_allowed"
    felt.do(commands.Remove(2, by=1))
    assert felt.refusal(commands.Sit(2)) == felt.refusal(commands.Say(2, "hi")) == "not_allowed"


def test_the_host_can_remove_a_watcher_too():
    felt = Felt(options=Options(host=1))
    felt.do(commands.Attend("a", frozenset({1, 2}), 0))
    felt.do(commands.Remove(2, by=1))
    assert felt.refusal(commands.Say(2, "hi")) == "not_allowed"
    assert felt.refusal(commands.Remove(3, by=1)) == "not_seated"


def test_cards_do_not_wait_for_someone_who_could_never_cover_the_minimum():
    felt = Felt(cards="KS 9C QS 9D", min_bet=2000, max_bet=2000)
    felt.sit(2, chips=5000)
    felt.bet(2, chips=2000)
    assert felt.view.phase == "playing"


def test_rules_change_with_the_first_round_that_has_no_bet_yet():
    felt = Felt(players=2, cards="KS KH AC QS QH 6D  KS KH AC QS QH 6D 4C", insurance=False)
    felt.bet(1)
    felt.configure(dealer_rule="H17")
    assert (felt.view.rules.dealer_rule, felt.view.next_rules.dealer_rule) == ("S17", "H17")
    felt.bet(2)
    felt.stand_out_the_round()
    assert felt.view.last.dealer == ("AC", "6D")
    felt.bet(1, 2)
    felt.stand_out_the_round()
    assert felt.view.last.dealer == ("AC", "6D", "4C")


def test_a_smaller_table_keeps_as_many_people_as_it_has_seats():
    felt = Felt(players=1)
    felt.sit(2, seat=6)
    felt.sit(3, seat=7)
    felt.configure(seat_count=2)
    assert [(seat.seat, seat.player) for seat in felt.view.seats] == [(1, 1), (2, 2)]
    assert felt.events(events.Left)[0].reason == "no_room"


def test_a_closed_table_finishes_its_round_then_returns_every_stack():
    felt = Felt(players=2, cards=TWO_TWENTIES)
    felt.bet(1, 2)
    felt.configure(Options(open=False))
    felt.act(1, "stand")
    step = felt.act(2, "stand")
    returned = [transfer.amount for transfer in step.transfers if transfer.target == "balance"]
    assert (felt.view.phase, felt.view.seats, returned) == ("closed", [], [1010_00, 1010_00])
    assert felt.refusal(commands.Sit(1)) == "table_closed"


def test_a_bot_makes_way_for_a_person_between_rounds():
    felt = Felt(cards=TWO_TWENTIES, seat_count=2)
    felt.sit(2, bot=True)
    felt.bet(1, 2)
    assert felt.refusal(commands.Sit(3)) == "wait_for_seat"
    felt.stand_out_the_round()
    felt.sit(3)
    assert [seat.player for seat in felt.view.seats] == [1, 3]
    assert felt.refusal(commands.Sit(4)) == "seat_taken"


def test_bots_never_play_by_themselves():
    felt = Felt(players=2)
    felt.sit(3, bot=True)
    felt.bet(1, 3)
    felt.do(commands.Leave(1))
    assert (felt.view.phase, felt.view.clock, felt.seat(3).bet) == ("betting", None, None)


def test_a_new_name_replaces_the_old_one_in_the_last_result():
    felt = Felt(1, "10S 9C 9D 8H")
    felt.bet(1)
    felt.act(1, "stand")
    felt.do(commands.Rename(1, "Ann"))
    assert [seat.name for seat in felt.view.last.seats] == ["Ann"]
