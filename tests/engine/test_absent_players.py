"""People who are away: how the table plays for them, how long it waits, and what they are told."""

import pytest

from tables.engine import Refusal
from tables.engine.table import commands
from tables.engine.table.state import Options
from tests.support.engine import Felt


def play_without_the_second_seat(felt, rounds):
    for _ in range(rounds):
        felt.stack("KS 9C QS 9D")
        felt.bet(1)
        felt.now = felt.view.clock.ends
        felt.do(commands.Tick())
        felt.act(1, "stand")


@pytest.mark.parametrize(
    ("cards", "held"),
    [
        ("6S 9C 5S 9D KH", "6S 5S KH"),
        ("2S 9C 3S 9D 4H 3H", "2S 3S 4H 3H"),
        ("AS 9C 5S 9D 6H", "AS 5S 6H"),
        ("AS 9C 6S 9D", "AS 6S"),
        ("KS 9C 2S 9D", "KS 2S"),
    ],
)
@pytest.mark.parametrize("command", [commands.Tick(), commands.Leave(1)], ids=["clock", "leaving"])
def test_the_table_takes_the_cards_that_cannot_hurt_and_then_stands(cards, held, command):
    felt = Felt(cards=cards)
    felt.bet(1)
    felt.now = felt.view.clock.ends
    assert felt.do(command).record.result.seats[0].hands[0].cards == tuple(held.split())


def test_one_time_out_passes_every_split_hand_and_says_what_it_cost():
    felt = Felt(cards="8S 10C 8D 10D 8H 9S 9H 9C")
    felt.bet(1, chips=25)
    felt.act(1, "split", "split")
    assert [d.by for d in felt.wait().record.decisions[2:]] == ["clock"] * 3
    assert felt.notices(1) == {"timed_out": "Time ran out, and you lost 75."}


def test_someone_who_comes_back_after_missing_the_insurance_still_has_their_turn():
    felt = Felt(players=2, cards="KS KH AC QS QH 8D")
    felt.bet(1, 2)
    felt.act(1, "decline")
    felt.wait()
    felt.do(commands.Here(2))
    felt.act(1, "stand")
    assert felt.view.awaited == [2]


def test_someone_who_missed_the_last_round_is_waited_for_briefly_until_they_act():
    felt = Felt(players=2)
    felt.wait(1)
    play_without_the_second_seat(felt, rounds=1)
    felt.wait(10)
    felt.bet(1)
    assert (felt.seat(2).absent, felt.view.clock.ends - felt.now) == (True, 3000)
    felt.do(commands.Here(2))
    assert (felt.seat(2).absent, felt.view.clock.ends - felt.now) == (False, 15_000)


@pytest.mark.parametrize("seconds", [1, 14])
def test_someone_who_taps_a_chip_and_walks_away_costs_the_others_one_clock(seconds):
    felt = Felt(players=2, cards="KS 9C QS 9D")
    felt.bet(1)
    felt.wait(seconds)
    felt.do(commands.Here(2))
    felt.wait()
    felt.act(1, "stand")
    felt.wait(10)
    felt.bet(1)
    assert felt.view.clock.ends - felt.now == 3000


@pytest.mark.parametrize(
    ("last_act", "seconds"), [(commands.Say(2, "Back soon"), 180), (commands.SitOut(2), 600)]
)
def test_a_seat_at_a_busy_table_is_kept_for_its_time_and_goes_after_a_warning(last_act, seconds):
    felt = Felt(players=2)
    felt.do(last_act)
    deadline = felt.now + seconds * 1000
    while felt.now < deadline - 70_000:
        felt.stack("KS 9C QS 9D")
        felt.bet(1)
        if felt.view.phase == "betting":
            felt.now = felt.view.clock.ends
            felt.do(commands.Tick())
        felt.act(1, "stand")
        felt.now += 1000
    assert felt.seat(2).frees_at is None
    felt.wait()
    assert (felt.now, felt.seat(2).frees_at) == (deadline - 60_000, deadline)
    felt.wait(59.999)
    assert felt.seat(2)
    felt.wait()
    assert felt.seat(2) is None
    assert felt.notices(2) == {
        "unseated": "Your seat was freed after a while without a bet. You left with 1,000 chips."
    }


@pytest.mark.parametrize("sign_of_life", [commands.Say(1, "Anyone?"), commands.Here(1)])
def test_any_sign_of_life_withdraws_the_warning(sign_of_life):
    felt = Felt()
    felt.wait(290)
    assert felt.seat(1).frees_at
    felt.do(sign_of_life)
    felt.wait(239)
    assert felt.seat(1).frees_at is None


def test_a_void_round_and_a_closed_table_are_told_to_those_who_were_in_them():
    felt = Felt(players=2, cards="KS 9C QS 9D")
    felt.do(commands.SitOut(2))
    felt.bet(1, chips=25)
    assert felt.refusal(commands.VoidRound("Misdeal.", round=7)) == "stale"
    felt.do(commands.VoidRound("Misdeal.", round=1))
    felt.configure(Options(open=False))
    closed = {"unseated": "Your seat was freed when the table closed. You left with 1,000 chips."}
    void = {"void": "The round was void, and your stake of 25 was returned. Misdeal."}
    assert (felt.notices(1), felt.notices(2)) == (void | closed, closed)


def test_someone_who_leaves_mid_hand_is_told_how_it_ended():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.do(commands.Leave(1))
    assert felt.notices(1) == {
        "unseated": "You have left the table. In your last round you won 10."
        " You left with 1,010 chips."
    }


def test_a_grant_can_be_taken_back_but_not_from_chips_in_a_round():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.do(commands.Grant(1, 50_00, "A gift"))
    assert felt.refusal(commands.TakeBack(1, 51_00, "A slip")) == "not_enough_chips"
    felt.do(commands.TakeBack(1, 50_00, "A slip"))
    felt.act(1, "stand")
    assert (felt.seat(1).stack, felt.notices(1)) == (
        1010_00,
        {"chips": "An admin took back 50 chips."},
    )


@pytest.mark.parametrize(
    ("amount", "why"), [(500, "have 800 chips, with 700 in a bet"), (900, "come to only 800")]
)
def test_a_take_back_that_is_refused_counts_the_chips_in_a_bet(amount, why):
    felt = Felt(max_bet=1000)
    felt.sit(2, chips=800)
    felt.bet(2, chips=700)
    with pytest.raises(Refusal, match=why):
        felt.do(commands.TakeBack(2, amount * 100, "A slip"))
