"""How a table plays in a tournament. Players are named here by their turn from the button."""

import pytest
from msgspec.structs import replace

from tables.engine import Refusal, replay_round
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.events import Settled
from tables.engine.blackjack.round_check import first_fault
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.table import commands
from tables.engine.table.button import seats_in_order
from tables.engine.table.clocks import WAIT_FOR_ABSENT_MS, due_at
from tables.engine.table.scoresheet import StageFormat
from tables.engine.table.shoe_record import ShoeRecord, first_illegal_round
from tables.engine.table.state import Options, TableKind
from tests.support.engine import Felt

PUSHES = " ".join(["9C"] * 200)


class TournamentFelt(Felt):
    def __init__(self, players=3, cards=PUSHES, button=1, final=False, rounds=12):
        super().__init__(0, cards, Options(kind=TableKind.TOURNAMENT), min_bet=10)
        self.assignment = commands.Assignment(
            tournament="cup",
            stage=StageFormat(final=final, rounds=rounds, chips=100_00),
            players=tuple(commands.AssignedPlayer(p, f"P{p}") for p in range(1, players + 1)),
            button=button,
        )
        self.do(self.assignment)

    def assign(self, **changes):
        self.assignment = replace(self.assignment, **changes)
        self.do(self.assignment)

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
    felt = TournamentFelt(cards="2C 3C 4C 9C 5C 6C 7C 9D " + PUSHES)
    first, second, third = felt.order
    assert (first, felt.seat(first).seat) == (1, felt.view.tournament.button)
    record = felt.play_round()
    hands = {seat.player: " ".join(seat.hands[0].cards) for seat in record.result.seats}
    assert hands == {first: "2C 5C", second: "3C 6C", third: "4C 7C"}
    assert [each.seat for each in record.decisions] == [4, 5, 3]
    assert replay_round(to_round_file(record)).result.seats[1].hands[0].cards == ("2C", "5C")
    assert felt.order == [second, third, first]
    felt.do(commands.Leave(second))
    assert felt.order == [third, first]


@pytest.mark.parametrize("first_seat", [0, 3, 8, "two", 1.5])
def test_a_round_files_first_seat_must_be_one_of_its_seats(first_seat):
    seats = [{"bet": 10}, {"bet": 10}]
    with pytest.raises(Refusal, match="first_seat") as caught:
        replay_round({"seats": seats, "cards": "9C", "first_seat": first_seat})
    assert caught.value.code == "bad_input"


def test_a_shoes_check_catches_a_button_that_skips_a_player_or_stays():
    felt = TournamentFelt()
    rounds = [DealtRound.of(felt.play_round()) for _ in range(3)]

    def fault(*shown):
        digest = "0" * 64
        fields = {"commitment": digest, "server_seed": digest, "player_seeds": (), "dealt": ()}
        return first_illegal_round(ShoeRecord(version=1, decks=6, rounds_dealt=shown, **fields))

    assert fault(*rounds) is None
    assert "from seat 3, but the button was due at seat 5" in fault(rounds[0], rounds[2]).fault
    assert "from seat 4, but the button was due at seat 5" in fault(rounds[0], rounds[0]).fault
    assert "the first seat" in first_fault(replace(rounds[0], first_seat=5), decks=6)


def test_the_clock_runs_before_anyone_bets_and_bets_the_minimum_for_those_who_do_not():
    felt = TournamentFelt()
    assert felt.seconds_allowed == 15
    felt.bet(1, chips=30)
    felt.wait()
    assert [felt.seat(player).bet.amount for player in (1, 2, 3)] == [30_00, 10_00, 10_00]
    assert felt.view.phase == "playing"


def test_the_clocks_bet_carries_the_seed_of_a_bet_that_was_taken_back():
    felt = TournamentFelt(cards=None)
    for player, seed in ((1, "withdrawn"), (2, "stood")):
        felt.bet(player, seed=seed)
    felt.do(commands.WithdrawBet(1, 1))
    felt.wait()
    assert sorted(felt.view.shoe.player_seeds) == ["stood", "withdrawn"]


def test_someone_who_missed_a_turn_is_waited_for_briefly_until_they_are_back():
    felt = TournamentFelt(players=2)
    felt.bet(2)
    felt.wait()
    assert (felt.state.awaited[0].player, felt.seconds_allowed) == (1, WAIT_FOR_ABSENT_MS / 1000)
    felt.wait()
    assert (felt.state.awaited[0].player, felt.seconds_allowed) == (2, 20)
    felt.act(2, "stand")
    felt.bet(2)
    assert felt.seconds_allowed == WAIT_FOR_ABSENT_MS / 1000
    felt.do(commands.Here(1))
    assert felt.seconds_allowed == 15


def test_someone_who_is_away_is_waited_for_briefly_once_they_have_had_time_to_arrive():
    felt = TournamentFelt(players=2)
    felt.do(commands.Attend("a", frozenset({1}), 0))
    felt.bet(1)
    assert felt.seconds_allowed == 15
    felt.bet(2)
    felt.stand_out_the_round()
    felt.bet(1)
    assert felt.seconds_allowed == WAIT_FOR_ABSENT_MS / 1000
    felt.do(commands.Attend("a", frozenset({1, 2}), 0))
    assert felt.seconds_allowed == 15


def test_a_deserted_table_plays_exactly_its_rounds_frees_no_seat_and_then_costs_nothing():
    felt = TournamentFelt(rounds=22)
    while felt.view.phase != "closed":
        felt.wait(60)
    records = [step.record for step in felt.steps if step.record]
    assert [len(record.result.seats) for record in records] == [3] * 22
    assert (felt.view.seats, due_at(felt.state)) == ([], None)


def test_a_table_closes_only_when_its_last_results_have_been_shown():
    felt = TournamentFelt(rounds=1)
    felt.play_round()
    events = felt.steps[-1].events
    until_paid = events[: 1 + max(i for i, e in enumerate(events) if isinstance(e, Settled))]
    shown_from = felt.steps[-2].state.busy_until
    assert felt.state.scoresheet.shown_at == (
        shown_from + sum(event.after for event in until_paid),
    )
    assert (felt.view.tournament.over, felt.view.phase, felt.view.awaited) == (True, "betting", [])
    assert felt.refusal(commands.PlaceBet(1, 2, 10_00)) == "stale"
    felt.do(commands.Leave(1))
    felt.wait()
    assert (felt.now, felt.view.phase) == (felt.state.busy_until, "closed")
    assert [card.exit for card in felt.state.scoresheet.scorecards.values()] == [None] * 3


def test_a_stack_that_cannot_cover_the_minimum_is_out_and_gets_no_more_chips():
    felt = TournamentFelt(players=2, cards="9C KC 9D 7C KD 9H " + PUSHES)
    felt.bet(1, chips=95)
    felt.bet(2)
    felt.stand_out_the_round()
    assert (felt.seat(1), felt.state.scoresheet.scorecards[1].exit) == (None, "out")
    for command in (commands.Sit(1), commands.Refill(2), commands.Grant(2, 100, "A gift")):
        assert felt.refusal(command) == "not_allowed"
    assert felt.refusal(commands.SitOut(2)) == "illegal_action"
    felt.do(felt.assignment)
    assert felt.order == [2]
    assert felt.play_round().result.round == 2


def test_a_void_round_is_played_again_from_the_same_button():
    felt = TournamentFelt()
    before = felt.view.tournament
    felt.bet(*felt.order)
    felt.do(commands.VoidRound("A test"))
    assert (replace(felt.view.tournament, shown_at=0), felt.view.round) == (before, 2)


def test_a_pause_lets_the_round_in_hand_finish_and_then_stops_the_clock():
    felt = TournamentFelt()
    felt.bet(*felt.order)
    felt.assign(paused=True)
    felt.stand_out_the_round()
    assert (felt.view.tournament.played, due_at(felt.state)) == (1, None)
    felt.bet(1)
    felt.now += 3_600_000
    felt.assign(paused=False)
    assert (felt.view.clock.starts, felt.seconds_allowed) == (felt.now, 15)


def test_the_finals_bets_are_made_in_turn_each_on_its_own_clock_and_cannot_be_taken_back():
    felt = TournamentFelt(final=True)
    first, second, third = felt.order
    assert felt.refusal(commands.PlaceBet(second, 1, 10_00)) == "not_your_turn"
    felt.now += 12_000
    felt.bet(first, chips=40)
    assert (felt.view.awaited, felt.view.clock.starts) == ([felt.seat(second).seat], felt.now)
    for command in (
        commands.PlaceBet(first, 1, 10_00),
        commands.WithdrawBet(first, 1),
        commands.SitOut(first),
        commands.AutoRebet(third),
    ):
        assert felt.refusal(command) == "illegal_action"
    felt.wait()
    assert [felt.seat(player).bet is None for player in (second, third)] == [False, True]
    assert felt.seconds_allowed == 15


def test_the_final_ends_when_one_player_is_left():
    felt = TournamentFelt(players=2, final=True)
    felt.bet(*felt.order)
    felt.do(commands.Leave(2))
    felt.stand_out_the_round()
    assert felt.view.tournament.over
    assert felt.state.scoresheet.scorecards[2].exit == "left"
