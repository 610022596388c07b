"""A friends' table gives everyone one stack, keeps it for them, and says who is up or down."""

import random
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from tables.engine import Action, Refusal
from tables.engine.chips import Account
from tables.engine.table import commands, purses
from tables.engine.table.state import Options, TableKind
from tests.support.engine import Felt

FRIENDS = Options(kind=TableKind.FRIENDS, host=1, refill=100_00)
WIN, LOSS = "KS 9C QS 9D", "KS KC 7S KD"


def play(felt, cards, chips):
    felt.stack(cards)
    felt.bet(1, chips=chips)
    felt.act(1, "stand")


def scores(felt):
    return {each.player: (each.net // 100, each.refills) for each in felt.view.players}


def test_a_stack_is_there_when_its_player_comes_back_even_an_empty_one():
    felt = Felt(options=FRIENDS)
    for cards, bet, left in ((WIN, 30, 130_00), (LOSS, 130, 0)):
        play(felt, cards, bet)
        felt.do(commands.Leave(1))
        felt.sit(1, chips=5000)
        assert felt.seat(1).stack == left


def test_a_refill_is_counted_and_is_not_winnings():
    felt = Felt(options=FRIENDS)
    play(felt, LOSS, 98)
    felt.do(commands.Refill(1))
    play(felt, WIN, 10)
    assert (felt.seat(1).stack, scores(felt)) == (110_00, {1: (-88, 1)})


def test_everyone_who_has_sat_is_listed_but_no_bot_and_no_stake_is_lost_yet():
    felt = Felt(players=2, options=FRIENDS, cards="KS KH 9C QS QH 9D")
    felt.sit(3, bot=True)
    felt.do(commands.Leave(3))
    felt.bet(1, 2)
    felt.do(commands.Leave(2))
    assert scores(felt) == {1: (0, 0), 2: (0, 0)}
    felt.act(1, "stand")
    felt.do(commands.Rename(2, "Bo"))
    assert [(each.name, each.net) for each in felt.view.players] == [("P1", 10_00), ("Bo", 10_00)]
    assert felt.told(2, "unseated")[0].endswith("The table keeps your stack of 110 for you.")
    felt.configure(replace(FRIENDS, open=False))
    assert felt.told(1, "unseated") == [
        "Your seat was freed when the table closed. In all, you won 10 there."
    ]


def test_a_new_starting_stack_changes_every_stack_and_no_score():
    felt = Felt(players=2, options=FRIENDS, cards=WIN)
    felt.do(commands.Leave(2))
    felt.bet(1)
    felt.configure(replace(FRIENDS, refill=500_00))
    felt.act(1, "stand")
    felt.sit(2)
    felt.sit(3)
    assert [seat.stack for seat in felt.view.seats] == [510_00, 500_00, 500_00]
    felt.bet(2, chips=400)
    felt.configure(replace(FRIENDS, refill=50_00))
    assert [seat.stack for seat in felt.view.seats] == [60_00, 50_00, 50_00]
    assert scores(felt) == {1: (10, 0), 2: (0, 0), 3: (0, 0)}


def test_coming_back_as_a_guest_and_signing_in_does_not_replace_a_lost_stack():
    felt = Felt(options=FRIENDS)
    play(felt, LOSS, 60)
    felt.do(commands.Leave(1))
    felt.sit(2)
    felt.do(commands.CarryOver(2, 1, "P1", chips=100_00))
    assert (felt.seat(1).stack, scores(felt)) == (40_00, {1: (-60, 0), 2: (0, 0)})


def test_a_table_that_takes_nobody_new_still_takes_its_own_people_back(monkeypatch):
    monkeypatch.setattr(purses, "MOST_PURSES", 2)
    felt = Felt(options=FRIENDS, seat_count=1)
    felt.sit(2, wait=True)
    assert felt.refusal(commands.Sit(3, wait=True)) == "not_allowed"
    felt.do(commands.Leave(1))
    felt.seat_the_line()
    felt.do(commands.Leave(2))
    felt.sit(1)
    assert scores(felt).keys() == {1, 2}


def test_whatever_people_do_the_scores_add_up_to_what_the_house_paid():
    for seed in range(10):
        chance, felt, ledger = random.Random(seed), Felt(0, options=FRIENDS, salt=seed), Counter()
        for _ in range(400):
            player, view = chance.randint(1, 3), felt.view
            options = replace(view.options, refill=chance.choice([20_00, 100_00]))
            choices = [
                commands.Sit(player, chips=999_00),
                commands.Leave(player),
                commands.Refill(player),
                commands.CarryOver(player, player % 3 + 1, "P", chips=999_00),
                commands.Configure(view.rules, options),
                *[commands.PlaceBet(player, view.round, chance.choice([10_00, 20_00]))] * 3,
                *(commands.Act(player, view.decision, action) for action in Action),
            ]
            with suppress(Refusal):
                for each in felt.do(chance.choice(choices)).transfers:
                    ledger[each.source, each.player] -= each.amount
                    ledger[each.target, each.player] += each.amount
            rows = felt.view.players
            assert sum(row.net for row in rows) == -sum(ledger[Account.HOUSE, p] for p in (1, 2, 3))
            for row in rows:
                held = ledger[Account.STACK, row.player] + ledger[Account.STAKE, row.player]
                assert row.chips == held >= 0
        assert felt.view.round > 2
        assert not any(account is Account.BALANCE for account, _ in ledger)
