"""Only decisions made without the coach's answer count towards the accuracy board."""

import pytest

from tables.engine.blackjack.actions import Action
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
