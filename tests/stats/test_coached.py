"""Only decisions made without the coach's answer count towards the accuracy board."""

import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.table import commands
from tables.models import Career, LiveState, Standing
from tables.stats.grading import grade_batch
from tests.support.people import guest, lobby_table
from tests.support.remote.shoes import stack_shoe
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_board_leaves_out_each_decision_that_the_coach_showed_first(runtime):
    table, ann, bo = lobby_table(), guest("Ann"), guest("Bo")
    coach = f"{table.get_absolute_url()}coach/"

    def do(command):
        runtime.writer.submit(table.pk, command).result(20)

    def act(visitor, action):
        decision = LiveState.objects.get(pk=table.pk).view().decision
        do(commands.Act(visitor.player.pk, decision, action))

    for seat, visitor in enumerate((ann, bo), start=1):
        do(commands.Sit(visitor.player.pk, seat=seat))
    stack_shoe(table.slug, "5S 10S AS 6H 9S 7D  2C KD")
    for visitor in (ann, bo):
        do(commands.PlaceBet(visitor.player.pk, 1, 10_00))

    wait_until(lambda: ann.get(coach).status_code == 200, "the odds")
    assert ann.get(coach).json()["best"] == "decline"  # asked again, as after a reload
    act(bo, Action.INSURE)  # out of turn, so a decision's place cannot be known beforehand
    act(ann, Action.DECLINE)
    act(ann, Action.HIT)
    looked_back = ann.get(f"{coach}?made").json()["made"]
    assert [(each["cards"], each["chosen"]) for each in looked_back] == [
        ("5,6 v A", "decline"),
        ("5,6 v A", "hit"),
    ]
    act(ann, Action.HIT)
    assert bo.get(coach).json()["best"] == "stand"
    act(bo, Action.STAND)

    wait_until(lambda: grade_batch(runtime.analyses), "the round")
    columns = "player__name", "decisions", "best_decisions"
    assert set(Standing.objects.values_list(*columns)) == {("Ann", 2, 2), ("Bo", 1, 0)}
    assert set(Career.objects.values_list(*columns)) == {("Ann", 3, 3), ("Bo", 2, 1)}


def test_the_coach_advises_the_spot_in_play_on_what_the_one_stack_can_afford(runtime):
    table, ann = lobby_table(max_spots=2), guest("Ann")
    coach, player = f"{table.get_absolute_url()}coach/", ann.player.pk

    def do(command):
        runtime.writer.submit(table.pk, command).result(20)

    def act(action, seat):
        decision = LiveState.objects.get(pk=table.pk).view().decision
        do(commands.Act(player, decision, action, seat=seat))

    def advice(query=""):
        answer = ann.get(coach + query).json()
        return answer["seat"], answer["cards"], set(answer["values"])

    do(commands.Sit(player, seat=1))
    do(commands.AddSpot(player, seat=2))
    stack_shoe(table.slug, "KS 8S AS QS 8D 7D")
    do(commands.PlaceBets(player, 1, {1: Bet(400_00), 2: Bet(400_00)}))

    wait_until(lambda: ann.get(coach).status_code == 200, "the odds")
    assert advice() == (1, "10,10 v A", {"insure", "decline"})
    assert advice("?seat=2") == (2, "8,8 v A", {"insure", "decline"})
    act(Action.INSURE, 1)
    assert ann.get(f"{coach}?seat=1").status_code == 409
    assert advice() == (2, "8,8 v A", {"decline"})
    act(Action.DECLINE, 2)
    act(Action.STAND, 1)
    assert advice() == (2, "8,8 v A", {"hit", "stand"})
    assert [each["seat"] for each in ann.get(f"{coach}?made").json()["made"]] == [1, 2, 1]
