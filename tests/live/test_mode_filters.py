"""The database finds tables by the same attributes of a mode that the engine reads."""

import pytest

from tables.engine.table.state import TableKind
from tables.live.models.table import AMONG_FRIENDS, IN_LOBBY, PRIVATE, Table
from tests.support.people import guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "attribute"),
    [(IN_LOBBY, "listed"), (PRIVATE, "host_tools"), (AMONG_FRIENDS, "keeps_stacks")],
)
def test_a_filter_finds_exactly_the_tables_whose_mode_says_so(query, attribute):
    tables = [
        Table.objects.create(name="Any", slug=f"{kind}-{host}", kind=kind.value, host_id=host)
        for host in (None, guest("Ann").player.pk)
        for kind in TableKind
    ]
    expected = [table for table in tables if getattr(table.mode, attribute)]
    assert expected
    assert list(Table.objects.filter(query, pk__in=[table.pk for table in tables])) == expected
