"""What a player is told about how things stand lasts only as long as it is true."""

import pytest

from tables.engine.table import commands
from tables.engine.table.state import Options
from tests.support.engine import Felt


def showing(felt, player):
    return list(felt.notices(player).values())


def test_missed_rounds_are_counted_until_the_next_bet():
    felt = Felt(players=2)
    for _ in range(3):
        felt.stack("KS 9C QS 9D")
        felt.bet(1)
        felt.wait()
        felt.act(1, "stand")
    assert showing(felt, 1) == []
    assert showing(felt, 2) == ["You missed 3 rounds in a row because you placed no bet."]
    felt.bet(2)
    assert showing(felt, 2) == []


def test_a_break_is_not_a_missed_round():
    felt = Felt(players=2, cards="KS 9C QS 9D")
    felt.do(commands.SitOut(2))
    felt.bet(1)
    assert showing(felt, 2) == []


def test_new_rules_are_all_those_since_the_players_last_bet():
    felt = Felt(players=2, cards="KS KH 9C QS QH 9D")
    felt.configure(max_bet=200)
    felt.configure(decks=8)
    assert showing(felt, 1) == ["New rules: Bets 5 to 200 · 8 decks"]
    felt.configure(max_bet=500, decks=6)
    assert showing(felt, 1) == []

    felt.configure(max_bet=200)
    felt.bet(1, 2)
    felt.stand_out_the_round()
    felt.configure(decks=8)
    assert showing(felt, 1) == ["New rules: 8 decks"]
    felt.do(commands.Leave(1))
    assert showing(felt, 1) == []


def test_chat_and_the_coach_are_said_to_be_off_until_they_are_back():
    felt = Felt()
    felt.configure(Options(chat=False, coach=False))
    assert showing(felt, 1) == ["Chat has been turned off.", "The coach has been turned off."]
    felt.configure(Options(coach=False))
    assert showing(felt, 1) == ["The coach has been turned off."]


def test_a_turn_in_line_is_news_only_while_the_seat_is_theirs():
    felt = Felt(seat_count=1)
    felt.sit(2, wait=True)
    felt.do(commands.Leave(1))
    felt.seat_the_line()
    assert showing(felt, 2) == ["Your turn in line has come, and you have a seat."]
    felt.do(commands.Leave(2))
    assert showing(felt, 2) == []


def test_a_closed_table_has_no_new_host():
    felt = Felt(players=0, options=Options(host=1))
    felt.configure(Options(host=2))
    assert len(showing(felt, 2)) == 1
    felt.configure(Options(host=2, open=False))
    assert showing(felt, 2) == []


@pytest.mark.parametrize(("minimum", "offered"), [(850, False), (1000, True), (1001, False)])
def test_a_refill_is_offered_only_if_it_reaches_the_smallest_bet(minimum, offered):
    felt = Felt(players=0, min_bet=minimum, max_bet=5000)
    felt.sit(1, chips=850)
    assert felt.seat(1).can_refill is offered
