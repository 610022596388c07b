"""Extra spots and backers, on a table's page in the admin."""

import pytest

from tables.accounts.models import Player
from tables.engine.table import commands
from tests.support.admin_pages import words_of
from tests.support.in_process import LocalTable

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_tables_page_shows_each_stack_once_and_who_is_behind_whom(boss, runtime):
    table = LocalTable(runtime.writer, bet_behind=True, max_spots=2)
    ann, bea = table.seat(), Player.objects.create_user("bea", name="Bea").pk
    table.do(commands.AddSpot(ann, seat=2))
    table.do(commands.BetBehind(player=bea, round=1, seat=2, amount=20_00))
    table.do(commands.PlaceBet(ann, 1, 10_00, seat=2))
    page = boss.get(f"/admin/tables/table/{table.id}/change/")
    rows = "1 Ann 990 0 Remove 2 Ann (extra spot) See seat 1 10 Behind 2 Bea 980 20 Remove"
    assert rows in words_of(page)
    seated = boss.get("/admin/accounts/player/?kind=Seated").context["cl"].result_list
    assert [player.pk for player in seated] == [ann]
