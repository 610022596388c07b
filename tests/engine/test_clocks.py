import pytest

from tables.engine.blackjack import events
from tables.engine.table import commands
from tables.engine.table.clocks import due_at
from tables.engine.table.state import Options
from tests.support.engine import Felt


def attend(felt, *players, server="a", strangers=0):
    felt.do(commands.Attend(server, frozenset(players), strangers))


def test_an_empty_table_needs_no_clock():
    assert due_at(Felt(players=0).state) is None


def test_the_clock_starts_at_the_first_bet_and_a_seat_without_one_sits_out():
    felt = Felt(players=3, cards="KS KH 9C QS QH 9D")
    assert felt.view.clock is None
    felt.bet(1)
    felt.wait(10)
    felt.bet(2)
    felt.wait(4.999)
    assert felt.view.phase == "betting"
    felt.wait(0.001)
    assert [bool(seat.hands) for seat in felt.view.seats] == [True, True, False]


def test_a_players_clock_waits_for_the_cards_to_land():
    felt = Felt(cards="KS 9C QS 9D")
    step = felt.bet(1)
    landed = felt.now + sum(event.after for event in step.events)
    assert felt.now < felt.view.clock.starts == landed == felt.view.clock.ends - 20_000


def test_the_clock_declines_insurance_then_stands_and_the_record_says_so():
    felt = Felt(players=2, cards="KS KH AC QS QH 8D")
    felt.bet(1, 2)
    deadline = felt.view.clock
    felt.act(2, "insure")
    assert felt.view.clock == deadline
    felt.wait()
    record = felt.act(2, "stand").record
    assert [(d.seat, d.action, d.by) for d in record.decisions] == [
        (2, "insure", "player"),
        (1, "decline", "clock"),
        (1, "stand", "clock"),
        (2, "stand", "player"),
    ]


def test_a_deadline_fired_twice_acts_once():
    felt = Felt(players=2, cards="KS KH 9C QS QH 9D")
    felt.bet(1, 2)
    after_one = felt.wait().state
    assert felt.do(commands.Tick()).state == after_one
    assert felt.view.turn.seat == 2


def test_five_minutes_without_a_bet_frees_the_seat():
    felt = Felt()
    felt.wait(299)
    assert felt.seat(1)
    [returned] = felt.wait(1).transfers
    assert (felt.seat(1), returned.target, returned.amount) == (None, "balance", 1000_00)


def test_cards_do_not_wait_for_someone_who_is_away_but_their_seat_does():
    felt = Felt(players=2, cards="KS 9C QS 9D")
    felt.bet(1)
    attend(felt, 1)
    assert (felt.view.phase, felt.seat(2).away) == ("playing", True)


def test_a_player_is_present_while_any_server_has_them():
    felt = Felt()
    attend(felt, 1, 9, server="a", strangers=1)
    attend(felt, 1, 9, server="b", strangers=2)
    assert felt.view.watching == 4
    attend(felt, server="a")
    assert (felt.seat(1).away, felt.view.watching) == (False, 3)


def test_a_dead_servers_players_come_to_count_as_away():
    felt = Felt(players=0)
    felt.sit(1, server="a")
    felt.wait(59)
    assert not felt.seat(1).away
    felt.wait(1)
    assert felt.seat(1).away


def test_with_the_clocks_off_only_someone_who_is_away_is_timed():
    felt = Felt(cards="KS 9C QS 9D", options=Options(clocks=False))
    felt.bet(1)
    felt.wait(200)
    assert (felt.view.phase, felt.view.clock) == ("playing", None)
    attend(felt)
    felt.wait(20)
    assert felt.events(events.Acted)[0].by == "clock"


def test_after_an_outage_everyone_has_time_to_come_back():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.sit(2, server="a")
    felt.now += 3_600_000
    felt.do(commands.Resume())
    felt.wait(29)
    assert (felt.view.phase, felt.seat(2).away) == ("playing", False)
    felt.wait(1)
    assert (felt.view.phase, felt.seat(2).away) == ("betting", True)


def test_rounds_played_while_people_find_their_way_back_do_not_cost_them_their_seats():
    felt = Felt(players=2)
    attend(felt, 1)
    felt.do(commands.Resume())
    for _ in range(4):
        felt.bet(1)
        felt.stand_out_the_round()
    assert felt.seat(2)


def test_dropping_in_and_out_does_not_put_a_decision_off():
    felt = Felt(cards="KS 9C QS 9D", options=Options(clocks=False))
    felt.bet(1)
    attend(felt)
    deadline = felt.view.clock
    attend(felt, 1)
    assert deadline is not None
    assert felt.view.clock == deadline


def test_turning_the_clocks_off_stops_the_one_that_is_running():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    felt.configure(Options(clocks=False))
    felt.wait(60)
    assert (felt.view.phase, felt.view.clock) == ("playing", None)


def test_someone_who_waits_through_a_long_round_gets_a_chance_to_bet():
    felt = Felt(cards="KS 9C QS 9D", decision_seconds=600)
    felt.bet(1)
    felt.sit(2)
    felt.wait(400)
    felt.act(1, "stand")
    felt.wait(29)
    assert felt.seat(2)
    felt.wait(1)
    assert felt.seat(2) is None


@pytest.mark.parametrize("in_a_round", [False, True])
@pytest.mark.parametrize("host", [1, 2, 3, None])
def test_with_the_clocks_off_an_idler_is_timed_whoever_is_host(host, in_a_round):
    """Player 1 has walked away, 2 is waiting, and 3 is not connected."""
    felt = Felt(players=2, cards="KS KC 9C QS QC 9D", options=Options(clocks=False, host=host))
    felt.bet(*([1, 2] if in_a_round else [2]))
    felt.wait(30)
    attend(felt, 1, 2)
    felt.wait(29)
    assert felt.view.clock is None
    felt.wait(10)
    assert felt.view.clock is not None
    felt.wait(20)
    assert felt.seat(1).absent


@pytest.mark.parametrize("in_a_round", [False, True])
def test_with_the_clocks_off_a_sign_of_life_stops_the_clock_but_not_for_ever(in_a_round):
    felt = Felt(players=2, cards="KS KC 9C QS QC 9D", options=Options(clocks=False, host=2))
    felt.bet(*([1, 2] if in_a_round else [2]))
    asked = felt.state.decision

    def think(seconds):
        for _ in range(seconds // 5):
            attend(felt, 1, 2)
            felt.do(commands.Here(2))
            felt.wait(5)

    for _ in range(8):
        think(70)
        assert felt.view.clock is not None
        felt.do(commands.Here(1))
        assert (felt.view.clock, felt.state.decision) == (None, asked)
    think(50)
    assert felt.state.decision != asked


def test_with_the_clocks_off_a_sign_of_life_stops_the_clock_after_an_outage_too():
    felt = Felt(players=2, options=Options(clocks=False, host=2))
    felt.bet(2)
    while felt.view.clock is None:
        attend(felt, 1, 2)
        felt.wait(5)
    felt.do(commands.Resume())
    felt.do(commands.Here(1))
    assert felt.view.clock is None


def test_with_the_clocks_off_nobody_is_timed_for_the_sake_of_someone_on_a_break():
    felt = Felt(players=2, cards="KS 9C QS 9D", options=Options(clocks=False, host=1))
    attend(felt, 1, 2)
    felt.do(commands.SitOut(2))
    felt.bet(1)
    for _ in range(3):
        felt.wait(30)
        attend(felt, 1, 2)
    assert felt.state.round
    assert felt.view.clock is None
