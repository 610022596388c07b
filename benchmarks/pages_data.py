"""Adds what visitors come for to a room that has played: `pages_data EMPTY_TABLES ROUNDS`.

It prints the session of a player who has a password, and a history of that many rounds.
"""

import sys
from copy import copy

from django.db import transaction

from benchmarks.populate import sign_in  # sets Django up, before the models
from benchmarks.visitors import PASSWORD, USERNAME
from tables.accounts.models import Player
from tables.models import Round, RoundSeat, Table


@transaction.atomic
def add_data(empty_tables: int, rounds: int) -> str:
    for number in range(empty_tables):
        Table.objects.create(name="Empty", slug=f"empty-{number}")
    regular = Player.objects.create_user(USERNAME, password=PASSWORD, name="Regular")
    played, old = Round.objects.earliest("pk"), Table.objects.create(name="Old", slug="old")
    copies = [copy(played) for _ in range(rounds)]
    for number, each in enumerate(copies, 1):
        each.pk, each.table, each.number = None, old, number
    RoundSeat.objects.bulk_create(
        RoundSeat(round=each, player=regular, number=1, net=0)
        for each in Round.objects.bulk_create(copies)
    )
    session = sign_in(regular)
    session.save()
    return str(session.pk)


if __name__ == "__main__":
    print(add_data(*map(int, sys.argv[1:])))
