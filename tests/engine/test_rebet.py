"""Automatic rebet, and what a seat has won since it was taken."""

import pytest

from tables.engine.table import commands
from tables.engine.table.events import Shuffled
from tests.support.engine import Felt

WIN, LOSS = "KS 9C QS 9D", "KS KC 8S KD"
STOPPED = "Automatic rebet has stopped. "


def after_a_round(cards=WIN, chips=10, sides=None, **rules):
    felt = Felt(cards=f"{cards} {WIN}", **rules)
    felt.do(commands.AutoRebet(1))
    felt.bet(1, chips=chips, side_bets=sides or {})
    felt.act(1, "stand")
    return felt


def test_the_last_bet_is_repeated_three_seconds_after_its_result_has_been_seen():
    felt = after_a_round(sides={"perfect_pairs": 2_00}, perfect_pairs=True)
    last_bet, due = felt.seat(1).last_bet, felt.state.busy_until + 3000
    assert felt.seat(1).rebet_at == due
    felt.now = due - 1
    felt.do(commands.Tick())
    assert felt.seat(1).bet is None
    felt.wait()
    assert (felt.now, felt.view.phase, felt.seat(1).bet) == (due, "playing", last_bet)
    assert last_bet.side_bets == {"perfect_pairs": 2_00}


@pytest.mark.parametrize(
    ("command", "stays_on"),
    [
        (commands.AutoRebet(1, on=False), False),
        (commands.SitOut(1), False),
        (commands.HoldRebet(1, 2), True),
    ],
)
def test_a_player_can_stop_the_coming_rebet(command, stays_on):
    felt = after_a_round()
    felt.do(command)
    felt.wait(20)
    assert (felt.seat(1).bet, felt.seat(1).auto_rebet) == (None, stays_on)
    assert felt.told(1, "rebet") == []


def test_a_bet_made_by_hand_is_the_one_repeated_and_one_taken_back_is_not_placed_again():
    felt = after_a_round()
    felt.bet(1, chips=25)
    felt.act(1, "stand")
    felt.sit(2)
    felt.wait()
    assert felt.seat(1).bet.amount == 25_00
    felt.do(commands.WithdrawBet(1, 3))
    felt.wait(10)
    assert felt.seat(1).bet is None


def test_a_short_betting_clock_does_not_close_on_a_rebet():
    felt = after_a_round(bet_seconds=1)
    felt.sit(2)
    felt.bet(2)
    felt.wait()
    assert felt.view.dealer
    assert felt.seat(1).hands


def let_the_betting_clock_run_out(felt):
    felt.do(commands.HoldRebet(1, 2))
    felt.sit(2)
    felt.bet(2)
    felt.wait()


@pytest.mark.parametrize(
    ("happen", "why"),
    [
        (lambda felt: felt.do(commands.Attend("a", frozenset(), 1)), "You were away."),
        (lambda felt: (felt.wait(), felt.wait()), "Your time ran out."),
        (let_the_betting_clock_run_out, "Your time ran out."),
        (lambda felt: felt.configure(min_bet=25), "Bets at this table are 25 to 500, not 10."),
        (lambda felt: felt.do(commands.Resume()), "The room was down for a moment."),
    ],
)
def test_it_stops_and_says_why(happen, why):
    felt = after_a_round()
    happen(felt)
    assert felt.told(1, "rebet") == [STOPPED + why]
    assert (felt.seat(1).auto_rebet, felt.seat(1).rebet_at) == (False, None)


def test_it_stops_with_the_round_that_leaves_too_few_chips():
    felt = after_a_round(LOSS, chips=600, max_bet=1000)
    assert felt.told(1, "rebet") == [STOPPED + "That bet comes to 600, and you have 400."]


def test_a_new_shoe_gets_the_first_seed_sent_after_its_commitment():
    felt = after_a_round()
    assert felt.refusal(commands.SeedRebet(1, 2, "unwanted")) == "illegal_action"
    felt.configure(decks=2)
    felt.do(commands.SeedRebet(1, 2, "early"))
    felt.configure(decks=1)
    assert felt.seat(1).wants_seed
    assert felt.refusal(commands.SeedRebet(1, 2, "no spaces")) == "bad_input"
    felt.do(commands.SeedRebet(1, 2, "mine"))
    assert felt.refusal(commands.SeedRebet(1, 2, "second")) == "illegal_action"
    felt.wait()
    assert [event.player_seeds for event in felt.events(Shuffled)] == [("mine",)]


def test_a_bet_that_outlasts_its_shoe_takes_a_new_seed():
    felt = Felt()
    felt.sit(2)
    felt.do(commands.PlaceBet(1, 1, 10_00, seed="known"))
    assert not felt.seat(1).wants_seed
    felt.do(commands.Restarted())
    assert (felt.seat(1).wants_seed, felt.seat(2).wants_seed) == (True, False)
    felt.do(commands.SeedRebet(1, 1, "fresh"))
    felt.bet(2)
    assert [event.player_seeds for event in felt.events(Shuffled)] == [("fresh",)]


def test_a_sittings_net_leaves_out_grants_and_refills_and_ends_with_the_sitting():
    felt = Felt(cards=f"{WIN} {LOSS}", max_bet=2000)
    felt.bet(1)
    felt.do(commands.Grant(1, 90_00, "a gift"))
    felt.act(1, "stand")
    assert felt.seat(1).net == 10_00
    felt.bet(1, chips=1100)
    felt.act(1, "stand")
    felt.do(commands.Refill(1))
    assert felt.seat(1).net == -1090_00
    felt.do(commands.Leave(1))
    felt.sit(1)
    assert felt.seat(1).net == 0
