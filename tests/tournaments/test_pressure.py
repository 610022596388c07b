"""A rising minimum, knock-outs, rebuys and fans at one table. Every hand here is 18 against 18."""

import pytest
from msgspec.structs import replace

from tables.engine import Refusal
from tables.engine.blackjack.actions import Action
from tables.engine.table import commands, pressure
from tables.engine.table.events import NoticeGiven
from tables.engine.table.scoresheet import Exit, ForcedOut, StageFormat
from tables.engine.table.state import Options, TableKind
from tables.engine.tournament.ranking import rank
from tables.engine.tournament.state import Format
from tests.support.engine import Felt


class PressedFelt(Felt):
    """Players are numbered from 1, with these stacks."""

    def __init__(self, *stacks, final=False, rounds=8, bots=(), **stage):
        options, pushes = Options(kind=TableKind.TOURNAMENT), " ".join(["9C"] * 300)
        super().__init__(0, pushes, options, min_bet=10, max_bet=100, bet_behind=True)
        ids = range(1, len(stacks) + 1)
        self.assignment = commands.Assignment(
            tournament="cup",
            stage=StageFormat(final=final, rounds=rounds, chips=200_00, **stage),
            players=tuple(commands.AssignedPlayer(p, f"P{p}", bot=p in bots) for p in ids),
            button=1,
        )
        self.do(self.assignment)
        players = {p: replace(self.state.players[p], stack=stacks[p - 1] * 100) for p in ids}
        self.state = replace(self.state, players=players)

    @property
    def scorecards(self):
        return self.state.scoresheet.scorecards

    @property
    def places(self):
        return dict(rank({p: replace(each, no_show=False) for p, each in self.scorecards.items()}))

    def deal(self):
        while self.state.round is None and self.view.awaited:
            self.bet(self.state.seats[self.view.awaited[0]].player, chips=self.state.rules.min_bet)

    def play(self, rounds=1):
        for _ in range(rounds):
            self.deal()
            self.stand_out_the_round()
        return self

    def back(self, fan, player, chips, **fields):
        round_ = self.view.round + 1 if self.state.round else self.view.round
        bet = {"round": round_, "seat": self.state.players[player].seat, "amount": chips * 100}
        self.do(commands.BetBehind(player=fan, name="Fan", chips=200_00, **bet, **fields))


def test_the_minimum_doubles_up_to_the_maximum_and_is_announced_a_round_ahead():
    felt, seen = PressedFelt(500, 500, rounds=10, min_doubles_every=2), []
    for _ in range(10):
        seen.append((felt.view.rules.min_bet, (felt.view.tournament.next_minimum or 0) // 100))
        felt.play()
    assert seen[::2] == [(10, 0), (20, 0), (40, 0), (80, 0), (100, 0)]
    assert seen[1::2] == [(10, 20), (20, 40), (40, 80), (80, 100), (100, 0)]


def test_the_clock_bets_the_risen_minimum_and_nobody_may_bet_less():
    felt = PressedFelt(200, 200, min_doubles_every=1).play()
    with pytest.raises(Refusal, match="20 to 100"):
        felt.bet(1, chips=10)
    felt.wait()
    assert [spot.bet.amount for spot in felt.state.round.spots.values()] == [20_00, 20_00]


def test_stacks_below_the_risen_minimum_are_out_and_rank_by_their_chips():
    felt = PressedFelt(20, 12, 19, 19, min_doubles_every=1).play()
    assert list(felt.state.players) == [1]
    assert felt.scorecards[2].forced_out is ForcedOut.MINIMUM
    assert felt.places == {1: 1, 3: 2, 4: 2, 2: 4}


def test_the_minimum_does_not_rise_after_the_last_round():
    felt = PressedFelt(15, 15, rounds=1, min_doubles_every=1).play()
    assert [each.exit for each in felt.scorecards.values()] == [None, None]


def test_a_rise_that_no_finalist_can_cover_leaves_the_leader_the_winner():
    felt = PressedFelt(15, 12, final=True, min_doubles_every=1)
    assert pressure.outcome(felt.state, {}) == ({2}, {1})
    assert felt.play().view.tournament.over
    assert felt.scorecards[1].exit is None


def test_the_smallest_stack_goes_after_every_second_round_until_three_are_left():
    felt, left = PressedFelt(50, 20, 40, 30, 60, final=True, rounds=9, knock_outs=True), []
    for _ in range(8):
        assert pressure.is_decisive(felt.state) == felt.view.tournament.knock_out
        left.append((felt.view.tournament.knock_out, len(felt.play().state.players)))
    assert left == [(False, 5), (True, 4), (False, 4), (True, 3), *[(False, 3)] * 4]
    assert felt.places == {5: 1, 1: 2, 3: 3, 4: 4, 2: 5}
    assert pressure.is_decisive(felt.state)
    assert pressure.outcome(felt.state, {3: 60_00}) == (set(), {3, 5})


@pytest.mark.parametrize(
    ("stacks", "out"),
    [({1: 30_00}, {1}), ({1: 30_00, 2: 30_00}, set()), ({1: 0}, {1}), ({1: 0, 2: 0}, {1, 2})],
)
def test_a_tie_for_smallest_spares_them_all_unless_they_have_run_out(stacks, out):
    felt = PressedFelt(50, 60, 70, 80, 90, final=True, knock_outs=True).play()
    assert pressure.outcome(felt.state, stacks) == (out, set())


def test_someone_who_leaves_a_final_of_four_is_the_only_one_to_go():
    felt = PressedFelt(50, 60, 70, 80, final=True, knock_outs=True).play()
    felt.deal()
    felt.do(commands.Leave(4))
    felt.stand_out_the_round()
    assert sorted(felt.state.players) == [1, 2, 3]


def test_a_small_field_still_has_a_final_to_be_knocked_out_of():
    plan = Format(knock_outs=True)
    assert [len(plan.stages(entrants)) for entrants in (4, 5, 8)] == [1, 2, 2]
    assert [plan.finalists(entrants) for entrants in (5, 8, 25)] == [4, 7, 7]
    assert len(Format().stages(7)) == 1


def out_after_one_round(*others, **stage):
    """Player 1 cannot cover the second round's minimum."""
    return PressedFelt(15, *others, min_doubles_every=1, rebuy_chips=100_00, **stage).play()


def test_the_table_waits_for_a_rebuy_even_if_nobody_else_is_left():
    felt = out_after_one_round()
    assert (felt.view.tournament.over, felt.view.tournament.awaits_rebuy) == (False, [1])
    felt.do(commands.Rebuy(1, "P1"))
    assert felt.state.players[1].stack == 100_00
    with pytest.raises(Refusal, match="cannot rebuy"):
        felt.do(commands.Rebuy(1, "P1"))
    assert felt.play().scorecards[1].last_round == 2


def test_nobody_has_a_second_rebuy():
    felt = PressedFelt(15, 200, min_doubles_every=1, rebuy_chips=30_00, rounds=20).play()
    felt.do(commands.Rebuy(1, "P1"))
    felt.play()
    assert felt.scorecards[1].exit is Exit.SHORT
    assert felt.view.tournament.may_rebuy == felt.view.tournament.awaits_rebuy == []


def test_the_offer_outlasts_the_wait_and_ends_when_the_second_half_is_dealt():
    felt = out_after_one_round(200, rounds=4)
    felt.deal()
    assert felt.state.round is None
    felt.wait()
    felt.stand_out_the_round()
    assert felt.view.tournament.may_rebuy == [1]
    felt.deal()
    with pytest.raises(Refusal, match="cannot rebuy"):
        felt.do(commands.Rebuy(1, "P1"))


def test_no_rebuy_is_offered_that_would_not_cover_the_minimum():
    felt = PressedFelt(15, 200, min_doubles_every=1, rebuy_chips=19_00).play()
    assert felt.view.tournament.may_rebuy == []


def test_nobody_waits_for_an_absent_player_to_rebuy_but_they_may_on_their_return():
    felt = PressedFelt(15, 200, min_doubles_every=1, rebuy_chips=100_00)
    felt.do(commands.Attend("server", frozenset({2}), 0))
    felt.bet(2)
    while not felt.view.tournament.played:
        felt.wait()
    assert (felt.view.tournament.awaits_rebuy, felt.view.tournament.may_rebuy) == ([], [1])


def test_a_bot_rebuys_at_once_and_the_standings_do_not_show_it_early():
    felt = out_after_one_round(200, bots=[1])
    assert felt.state.players[1].stack == felt.scorecards[1].chips == 100_00
    assert felt.scorecards[1].after(0).chips == 200_00


def test_a_fan_who_rebuys_with_a_stake_in_play_brings_no_fan_chips_to_the_seat():
    felt = out_after_one_round(200)
    felt.back(1, 2, 50)
    felt.deal()  # backing someone was an answer, so the table did not wait
    felt.do(commands.Rebuy(1, "P1"))
    assert 1 not in felt.state.players
    felt.stand_out_the_round()
    assert (felt.state.players[1].stack, felt.state.backers) == (100_00, {})


def test_a_fans_bet_rises_with_the_minimum():
    felt = PressedFelt(200, 200, min_doubles_every=1)
    felt.back(9, 1, 10, repeat=True)
    assert felt.play().state.backers[9].bet.amount == 20_00


def test_a_fan_whose_player_goes_out_has_their_bet_back_and_is_told_why():
    felt = PressedFelt(15, 200, min_doubles_every=1)
    felt.back(9, 1, 10, repeat=True)
    felt.deal()
    felt.do(commands.Act(1, felt.view.decision, Action.STAND))
    step = felt.do(commands.Act(2, felt.view.decision, Action.STAND))
    (notice,) = (each for each in step.events if isinstance(each, NoticeGiven) and each.player == 9)
    assert "Your player is out" in notice.text
    assert (felt.state.backers[9].bet, felt.state.backers[9].stack) == (None, 200_00)


def test_the_final_takes_a_fans_bet_out_of_turn_gives_it_back_and_never_waits_for_one():
    felt = PressedFelt(200, 200, final=True)
    felt.back(9, 2, 10)
    felt.do(commands.WithdrawBet(9, felt.view.round))
    felt.deal()
    assert felt.state.round.behind == {}
    assert felt.state.backers[9].stack == 200_00
