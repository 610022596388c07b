"""A player's history, as pages and as CSV."""

import csv
import io
import re

import pytest

from tables.models import RoundSeat, Table
from tests.support.random_play import LiveTable, fetch
from tests.support.remote.rounds import copy_round


def repeat_the_round(slug, total):
    """Copy the table's only round, with its one seat, until there are `total` rounds."""
    seat = RoundSeat.objects.values("player_id", "number", "net").get(round__table__slug=slug)
    copies = copy_round(slug, range(2, total + 1))
    RoundSeat.objects.bulk_create(RoundSeat(round=copy, **seat) for copy in copies)


def rename_table(slug, name):
    Table.objects.filter(slug=slug).update(name=name)


def export(room, account):
    text = fetch(room, "/history/export.csv", account).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_history_tells_cards_decisions_stakes_and_results(room):
    table = LiveTable(room, (2,), name="<b>Salon</b> é", perfect_pairs=True)
    ann = table.lead
    room.stack_shoe(table.slug, "8S AH 8D 6C  3S 9H  7D")
    ann.bet(15, side_bets={"perfect_pairs": 200})
    for action in ("insure", "split", "double"):
        ann.act(action)
    table.run_the_clock_out()

    page = fetch(room, "/history/", ann.account).text
    words = " ".join(re.sub("<[^>]+>", " ", page).split())
    assert "&lt;b&gt;Salon&lt;/b&gt; é" in words
    assert "8S 3S 9H 20 beats 17 · stake 30 +30 Insure Split Double" in words
    assert "8D 7D 15 loses to 17 · stake 15 -15 Stand (by the clock)" in words
    assert "Perfect Pairs: Mixed pair · stake 2 +12 Insurance · stake 7.5 -7.5" in words
    assert "AH 6C Dealer 17 In all +19.5" in words

    (row,) = export(room, ann.account)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row["time_utc"])
    assert (row.pop("time"), row.pop("time_zone")) == (row.pop("time_utc"), "UTC")
    for judged in ("mistakes", "better_actions", "mistakes_cost"):  # see tests/stats
        del row[judged]
    assert row == {
        **{"table": "<b>Salon</b> é", "round": "1", "shoe": "1", "seat": "2"},
        **{"cards": "8S 3S 9H / 8D 7D", "dealer": "AH 6C", "outcome": "win / lose"},
        "decisions": "insure, split, double / stand (by the clock)",
        **{"bet": "15", "insurance": "7.5", "insurance_net": "-7.5"},
        **{"perfect_pairs": "2", "perfect_pairs_net": "12"},
        **{"twenty_one_plus_three": "0", "twenty_one_plus_three_net": "0"},
        **{"lucky_lucky": "0", "lucky_lucky_net": "0"},
        **{"match_the_dealer": "0", "match_the_dealer_net": "0"},
        **{"staked": "54.5", "net": "19.5", "stack_after": "1019.5"},
        "link": f"{room.url}{table.url}rounds/1/",
        "chips": "own",
        "behind": "0",
    }


def test_no_tables_name_becomes_a_formula_in_a_spreadsheet(room):
    table = LiveTable(room)
    table.play_round()
    for name, cell in {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        " @SUM(A1)": "' @SUM(A1)",
        "\tTab": "'\tTab",
        "Ours;=1+1": "Ours;'=1+1",
        'High-rollers, "only"': 'High-rollers, "only"',
    }.items():
        room.call(rename_table, table.slug, name)
        assert export(room, table.lead.account)[0]["table"] == cell


def test_pages_and_the_export_hold_every_round_once_newest_first(any_room):
    table = LiveTable(any_room)
    table.play_round()
    ann = table.lead.account
    any_room.call(repeat_the_round, table.slug, total=401)

    def turn(query, direction):
        page = fetch(any_room, f"/history/{query}", ann).text
        link = re.search(f'rel="{direction}" href="([^"]+)"', page)
        return [int(number) for number in re.findall(r"/rounds/(\d+)/", page)], link and link[1]

    first, older = turn("", "next")
    second, newer = turn(older, "prev")
    assert first + second == list(range(401, 361, -1))
    assert turn(newer, "prev") == (first, None)
    assert turn("?after=0", "next") == (list(range(20, 0, -1)), None)
    assert [int(row["round"]) for row in export(any_room, ann)] == list(range(401, 0, -1))


@pytest.mark.parametrize("cursor", ["x", "-1", "9" * 30])
def test_a_page_that_cannot_exist_is_not_found(room, cursor):
    assert fetch(room, f"/history/?before={cursor}").status_code == 404


def test_a_stranger_is_asked_to_sign_in(room):
    assert "to see your rounds" in fetch(room, "/history/").text
    assert fetch(room, "/history/export.csv").headers["Location"].startswith("/account/sign-in/")
