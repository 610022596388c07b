"""How a table plays in a tournament. Players are named here by their turn from the button."""

import pytest
from msgspec.structs import replace

from tables.engine import Action, Refusal, replay_round
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.events import Settled
from tables.engine.blackjack.round_check import first_fault
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.table import commands
from tables.engine.table.button import seats_in_order
from tables.engine.table.clocks import WAIT_FOR_ABSENT_MS, due_at
from tables.engine.table.heat_state import Contestant, Terms
from tables.engine.table.shoe_record import ShoeRecord, first_illegal_round
from tables.engine.table.state import Options, TableKind
from tests.support.engine import Felt

PUSHES = " ".join(["9C"] * 200)


class Heat(Felt):
    def __init__(self, players=3, cards=PUSHES, button=1, **terms):
        super().__init__(0, cards, Options(kind=TableKind.TOURNAMENT), min_bet=10)
        terms = {"final": False, "rounds": 12, "chips": 100_00, **terms}
        field = tuple(Contestant(player, f"P{player}") for player in range(1, players + 1))
        self.orders = commands.Direct(Terms(tournament="cup", **terms), field, button)
        self.do(self.orders)

    def direct(self, **terms):
        self.orders = replace(self.orders, terms=replace(self.orders.terms, **terms))
        self.do(self.orders)

    @property
    def order(self):
        return [seat.player for seat in seats_in_order(self.state)]

    @property
    def seconds_allowed(self):
        return (self.view.clock.ends - self.view.clock.starts) / 1000

    def play_round(self):
        self.bet(*self.order)
        self.stand_out_the_round()
        return self.steps[-1].record


def test_the_deal_and_the_turns_start_at_the_button_which_moves_one_seat_a_round():
    heat = Heat(cards="2C 3C 4C 9C 5C 6C 7C 9D " + PUSHES)
    first, second, third = heat.order
    assert (first, heat.seat(first).seat) == (1, heat.view.tournament.button)
    record = heat.play_round()
    hands = {seat.player: " ".join(seat.hands[0].cards) for seat in record.result.seats}
    assert hands == {first: "2C 5C", second: "3C 6C", third: "4C 7C"}
    assert [each.seat for each in record.decisions] == [4, 5, 3]
    assert replay_round(to_round_file(record)).result.seats[1].hands[0].cards == ("2C", "5C")
    assert heat.order == [second, third, first]
    heat.do(commands.Leave(second))
    assert heat.order == [third, first]


@pytest.mark.parametrize("first_seat", [0, 3, 8, "two", 1.5])
def test_a_round_files_first_seat_must_be_one_of_its_seats(first_seat):
    seats = [{"bet": 10}, {"bet": 10}]
    with pytest.raises(Refusal, match="first_seat") as caught:
        replay_round({"seats": seats, "cards": "9C", "first_seat": first_seat})
    assert caught.value.code == "bad_input"


def test_a_shoes_check_catches_a_button_that_skips_a_player_or_stays():
    heat = Heat()
    rounds = [DealtRound.of(heat.play_round()) for _ in range(3)]

    def fault(*shown):
        digest = "0" * 64
        fields = {"commitment": digest, "server_seed": digest, "player_seeds": (), "dealt": ()}
        return first_illegal_round(ShoeRecord(version=1, decks=6, rounds_dealt=shown, **fields))

    assert fault(*rounds) is None
    assert "from seat 3, but the button was due at seat 5" in fault(rounds[0], rounds[2])
    assert "from seat 4, but the button was due at seat 5" in fault(rounds[0], rounds[0])
    assert "the first seat" in first_fault(replace(rounds[0], first_seat=5), decks=6)


def test_the_clock_runs_before_anyone_bets_and_bets_the_minimum_for_those_who_do_not():
    heat = Heat()
    assert heat.seconds_allowed == 15
    heat.bet(1, chips=30)
    heat.wait()
    assert [heat.seat(player).bet.amount for player in (1, 2, 3)] == [30_00, 10_00, 10_00]
    assert heat.view.phase == "playing"


def test_someone_who_missed_a_turn_is_waited_for_briefly_until_they_are_back():
    heat = Heat(players=2)
    heat.bet(2)
    heat.wait()
    assert (heat.state.awaited[0].player, heat.seconds_allowed) == (1, WAIT_FOR_ABSENT_MS / 1000)
    heat.wait()
    assert (heat.state.awaited[0].player, heat.seconds_allowed) == (2, 20)
    heat.act(2, "stand")
    heat.bet(2)
    assert heat.seconds_allowed == WAIT_FOR_ABSENT_MS / 1000
    heat.do(commands.Here(1))
    assert heat.seconds_allowed == 15


def test_someone_who_is_away_is_waited_for_briefly_once_they_have_had_time_to_arrive():
    heat = Heat(players=2)
    heat.do(commands.Attend("a", frozenset({1}), 0))
    heat.bet(1)
    assert heat.seconds_allowed == 15
    heat.bet(2)
    heat.stand_out_the_round()
    heat.bet(1)
    assert heat.seconds_allowed == WAIT_FOR_ABSENT_MS / 1000
    heat.do(commands.Attend("a", frozenset({1, 2}), 0))
    assert heat.seconds_allowed == 15


def test_a_deserted_table_plays_exactly_its_rounds_frees_no_seat_and_then_costs_nothing():
    heat = Heat(rounds=22)
    while heat.view.phase != "closed":
        heat.wait(60)
    records = [step.record for step in heat.steps if step.record]
    assert [len(record.result.seats) for record in records] == [3] * 22
    assert (heat.view.seats, due_at(heat.state)) == ([], None)


def test_a_table_closes_only_when_its_last_results_have_been_shown():
    heat = Heat(rounds=1)
    heat.play_round()
    events = heat.steps[-1].events
    until_paid = events[: 1 + max(i for i, e in enumerate(events) if isinstance(e, Settled))]
    shown_from = heat.steps[-2].state.busy_until
    assert heat.state.heat.landings == (shown_from + sum(event.after for event in until_paid),)
    assert (heat.view.tournament.over, heat.view.phase, heat.view.awaited) == (True, "betting", [])
    assert heat.refusal(commands.PlaceBet(1, 2, 10_00)) == "stale"
    heat.do(commands.Leave(1))
    heat.wait()
    assert (heat.now, heat.view.phase) == (heat.state.busy_until, "closed")
    assert [card.exit for card in heat.state.heat.cards.values()] == [None] * 3


def test_a_stack_that_cannot_cover_the_minimum_is_out_and_gets_no_more_chips():
    heat = Heat(players=2, cards="9C KC 9D 7C KD 9H " + PUSHES)
    heat.bet(1, chips=95)
    heat.bet(2)
    heat.stand_out_the_round()
    assert (heat.seat(1), heat.state.heat.cards[1].exit) == (None, "out")
    for command in (commands.Sit(1), commands.Refill(2), commands.Grant(2, 100, "A gift")):
        assert heat.refusal(command) == "not_allowed"
    assert heat.refusal(commands.SitOut(2)) == "illegal_action"
    heat.do(heat.orders)
    assert heat.order == [2]
    assert heat.play_round().result.round == 2


def test_a_void_round_is_played_again_from_the_same_button():
    heat = Heat()
    before = heat.view.tournament
    heat.bet(*heat.order)
    heat.do(commands.VoidRound("A test"))
    assert (heat.view.tournament, heat.view.round) == (before, 2)


def test_a_pause_lets_the_round_in_hand_finish_and_then_stops_the_clock():
    heat = Heat()
    heat.bet(*heat.order)
    heat.direct(paused=True)
    heat.stand_out_the_round()
    assert (heat.view.tournament.played, due_at(heat.state)) == (1, None)
    heat.bet(1)
    heat.now += 3_600_000
    heat.direct(paused=False)
    assert (heat.view.clock.starts, heat.seconds_allowed) == (heat.now, 15)


def test_the_finals_bets_are_made_in_turn_each_on_its_own_clock_and_cannot_be_taken_back():
    heat = Heat(final=True)
    first, second, third = heat.order
    assert heat.refusal(commands.PlaceBet(second, 1, 10_00)) == "not_your_turn"
    heat.now += 12_000
    heat.bet(first, chips=40)
    assert (heat.view.awaited, heat.view.clock.starts) == ([heat.seat(second).seat], heat.now)
    for command in (
        commands.PlaceBet(first, 1, 10_00),
        commands.WithdrawBet(first, 1),
        commands.SitOut(first),
        commands.AutoRebet(third),
    ):
        assert heat.refusal(command) == "illegal_action"
    heat.wait()
    assert [heat.seat(player).bet is None for player in (second, third)] == [False, True]
    assert heat.seconds_allowed == 15


def test_the_final_ends_when_one_player_is_left():
    heat = Heat(players=2, final=True)
    heat.bet(*heat.order)
    heat.do(commands.Leave(2))
    heat.do(commands.Act(1, heat.view.decision, Action.STAND))
    assert heat.view.tournament.over
    assert heat.state.heat.cards[2].exit == "left"
