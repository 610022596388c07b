"""Betting behind, at a live table. Players from 5 up are backers."""

import pytest

from tables.engine.table import commands
from tables.engine.table.backer_views import backer_views
from tables.engine.table.commands import BetBehind
from tables.engine.table.state import Options, TableKind
from tests.support.engine import Felt

WIN = "KS 8C QH 10D "  # 20 against 18, for one seat
FRIENDS = Options(kind=TableKind.FRIENDS, host=1, refill=100_00)


def table(cards=WIN, players=1, **rules):
    return Felt(players, cards, bet_behind=True, **rules)


def behind(felt, player=5, seat=1, amount=20, chips=100, **fields):
    """The command, for the coming deal."""
    round_ = felt.view.round + bool(felt.state.round)
    stake = {"round": round_, "seat": seat, "amount": amount * 100}
    return BetBehind(player=player, name=f"P{player}", chips=chips * 100, **stake | fields)


def row(felt, player=5):
    return next((each for each in backer_views(felt.state) if each.player == player), None)


def taken_home(felt, player=5):
    moves = [each for step in felt.steps for each in step.transfers if each.player == player]
    return sum(each.amount for each in moves if each.target == "balance")


def test_nobody_waits_for_a_backer_and_their_bet_starts_no_clock():
    felt = table()
    felt.do(behind(felt))
    assert (felt.view.awaited, felt.view.clock, row(felt).stack) == ([1], None, 80_00)
    felt.bet(1)
    step = felt.act(1, "stand")
    assert (row(felt).stack, row(felt).net, row(felt).last.net) == (120_00, 20_00, 20_00)
    assert [event.__struct_config__.tag for event in step.events][-2:] == [
        "backers_changed",
        "round_ended",
    ]


def test_a_backer_follows_a_split_and_a_double_as_far_as_their_stack_goes():
    felt = table("8S 10C 8H 8D KS 3H KH")
    for player, chips in [(5, 100), (6, 40), (7, 20)]:
        felt.do(behind(felt, player, chips=chips))
    felt.bet(1)
    record = felt.act(1, "split", "stand", "double").record
    assert [(each.stakes, each.net) for each in record.behind] == [
        ((20_00, 40_00), 40_00),
        ((20_00, 20_00), 20_00),
        ((20_00, 0), 0),
    ]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"amount": 4}, "bad_bet"),
        ({"amount": 501, "chips": 1000}, "bad_bet"),
        ({"seat": 2}, "bad_bet"),
        ({"amount": 101}, "not_enough_chips"),
        ({"round": 2}, "stale"),
        ({"player": 1}, "already_seated"),
    ],
)
def test_a_bet_behind_is_refused_for_what_is_wrong_with_it(fields, code):
    felt = table()
    assert felt.refusal(behind(felt, **fields)) == code


def test_only_a_table_with_the_rule_and_with_company_takes_backers():
    for felt in (Felt(), table(options=Options(kind=TableKind.PRACTICE, host=1))):
        assert (felt.view.can_bet_behind, felt.refusal(behind(felt))) == (False, "not_allowed")


@pytest.mark.parametrize(
    ("happens", "why"),
    [
        (lambda felt: (felt.bet(2), felt.wait()), "That seat was not dealt in."),
        (lambda felt: felt.do(commands.Leave(1)), "That seat was given up."),
        (lambda felt: felt.configure(blackjack_pays="6:5"), "The rules have changed."),
        (lambda felt: felt.do(commands.Restored()), "so the table has a new shoe."),
    ],
)
def test_a_stake_that_cannot_be_played_as_it_was_made_goes_back(happens, why):
    felt = table(players=2)
    felt.do(behind(felt, repeat=True))
    happens(felt)
    assert (row(felt).stack, row(felt).bet, row(felt).playing) == (100_00, None, None)
    assert felt.notices(5)["behind"].endswith(why)


def test_a_void_round_returns_a_doubled_stake_behind():
    felt = table("6S KS 8C 5H QS 10D KH", players=2)
    felt.do(behind(felt))
    felt.bet(1, 2)
    felt.act(1, "double")
    felt.do(commands.VoidRound("A spill."))
    assert (row(felt).stack, row(felt).net) == (100_00, 0)
    assert "your stake of 40 was returned" in felt.notices(5)["void"]


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize(
    "sent_home",
    [
        lambda felt: felt.do(commands.Leave(5)),
        lambda felt: felt.do(commands.Remove(5, by=1)),
        lambda felt: felt.do(commands.Remove(5)),
        lambda felt: felt.do(commands.CarryOver(5, 6, chips=50_00)),
        lambda felt: felt.configure(Options(host=1, open=False)),
        lambda felt: felt.configure(bet_behind=False),
    ],
    ids=["leaves", "removed", "banned", "signs in", "table closes", "rule goes"],
)
def test_a_backer_who_goes_takes_an_undealt_stake_and_is_paid_for_a_dealt_one(sent_home, dealt):
    felt = table(options=Options(host=1))
    felt.do(behind(felt, repeat=True))
    if dealt:
        felt.bet(1)
    sent_home(felt)
    felt.stand_out_the_round()
    assert (row(felt), taken_home(felt)) == (None, 120_00 if dealt else 100_00)


def test_a_backer_keeps_their_place_in_line_and_takes_their_stake_to_the_seat():
    felt = table(players=2, seat_count=2)
    felt.sit(5, wait=True)
    felt.do(behind(felt))
    felt.bet(1)
    felt.do(commands.SitOut(2))
    felt.do(commands.Leave(2))
    felt.do(commands.Sit(5, wait=True))  # as the room does, with the balance that is left
    assert (felt.seat(5).stack, row(felt).playing.stakes) == (80_00, (20_00,))
    felt.act(1, "stand")
    assert (felt.seat(5).stack, row(felt)) == (120_00, None)
    assert felt.notices(5)["behind"] == "In your last round you won 20."


def test_leaving_only_the_line_keeps_the_bet():
    felt = table(seat_count=1)
    felt.sit(5, wait=True)
    felt.do(behind(felt))
    felt.do(commands.LeaveLine(5))
    assert (felt.view.line, row(felt).bet.amount) == ([], 20_00)


def test_a_bet_made_during_a_round_is_staked_when_it_ends_and_repeats_until_it_cannot():
    felt = table(WIN + "KS 10C 7H 10D")
    felt.bet(1)
    assert felt.refusal(behind(felt, round=1)) == "stale"
    felt.do(behind(felt, chips=30, repeat=True))
    assert row(felt).stack == 30_00
    felt.act(1, "stand")
    assert row(felt).stack == 10_00
    felt.bet(1)
    felt.act(1, "stand")
    assert (row(felt).stack, row(felt).net, row(felt).bet) == (10_00, -20_00, None)
    assert felt.notices(5)["behind"].endswith("That bet comes to 20, and you have 10.")


def test_a_backer_who_has_gone_stops_repeating_and_their_chips_go_home():
    felt = table()
    felt.do(behind(felt, repeat=True))
    felt.bet(1)
    felt.do(commands.Attend("a", frozenset([1]), 0))
    felt.act(1, "stand")
    felt.wait(299)
    assert (row(felt).stack, row(felt).bet) == (120_00, None)
    felt.wait(1)
    assert (row(felt), taken_home(felt)) == (None, 120_00)


def test_among_friends_a_backer_has_one_purse_however_they_come_and_go():
    felt = table("KS 10C 7H 10D", options=FRIENDS)
    felt.do(behind(felt, chips=9999))
    felt.bet(1)
    felt.do(commands.CarryOver(5, 6, "Six", chips=9999))
    felt.act(1, "stand")
    felt.do(commands.Leave(6))
    assert (row(felt), row(felt, 6).left, row(felt, 6).purse.net) == (None, True, -20_00)
    felt.do(commands.StandBehind(player=6, chips=9999))
    assert [each.player for each in felt.view.players] == [1]
    felt.sit(6)
    assert (felt.seat(6).stack, felt.view.players[1].net, row(felt, 6)) == (80_00, -20_00, None)
