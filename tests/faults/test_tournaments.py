"""A club's tournament, with kills at its start, in play, at its cut and at its finish.

It has a rising minimum, a rebuy, a knock-out and fans. Then there are kills at the end of a night
of open tables, and of the season.
"""

import random

import pytest

from tests.faults.entrant import TournamentChecker
from tests.faults.field import play_tournament
from tests.support.migrated import migrated_postgres_url

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def own_room(request, make_room):
    if request.param == "sqlite":
        return make_room()
    postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
    return make_room(processes=2, DATABASE_URL=migrated_postgres_url(postgres), REDIS_URL=redis.url)


def test_kills_lose_and_repeat_nothing_of_a_tournament(own_room):
    plan = {"rounds": 2, "final_rounds": 3, "final_seats": 4, "pace": "instant"}
    plan |= {"min_doubles_every": 2, "knock_outs": True, "rebuys": 1}
    checker, chance = TournamentChecker(), random.Random(17)
    play_tournament(own_room, checker, chance, people=6, kills_in_play=1, **plan)
