"""From a real table to the pages, on both databases and in a browser."""

import re

import httpx
from playwright.sync_api import expect

from tables.stats.leaderboard_views import MINIMUM_ROUNDS
from tests.support.browser import LAPTOP, PHONE, assert_accessible
from tests.support.remote.room import begin_a_long_week
from tests.support.remote.rounds import delete_rounds, grade_copies_in_a_race, rounds_and_net
from tests.support.services import wait_until


def play_a_round(room):
    """Ann stands on 12 against a 9 and loses 10, and Bo wins 25. Waits until it is counted."""
    room.call(begin_a_long_week)
    table, accounts = room.make_table(), [room.make_player("Ann"), room.make_player("W" * 24)]
    ann, bo = room.connect(table, accounts[0]), room.connect(table, accounts[1], server=-1)
    ann.do("sit", seat=1)
    bo.do("sit", seat=2)
    room.stack_shoe(table, "KS KH 9C 2S QH 9S")
    ann.bet(10)
    bo.bet(25)
    ann.act("stand")
    bo.act("stand")
    ids = [account["player"] for account in accounts]
    assert wait_until(lambda: room.call(rounds_and_net, ids), timeout=90) == [
        [1, -10_00],
        [1, 25_00],
    ]
    return table, accounts


def test_rounds_are_counted_once_however_many_processes_grade_waiting_rounds(any_room):
    table, accounts = play_a_round(any_room)

    assert any_room.call(grade_copies_in_a_race, table, first_number=1000, copies=199) == 200
    ids = [account["player"] for account in accounts]
    assert any_room.call(rounds_and_net, ids) == [[200, -2000_00], [200, 5000_00]]
    any_room.call(delete_rounds, table, from_number=1000)
    for path, words in {"me/": "200 times", "leaderboard/": "-2,000"}.items():
        cookies = accounts[0]["cookies"]
        assert (
            words
            in httpx.get(
                f"{any_room.url}/{path}", cookies=cookies, trust_env=False, timeout=30
            ).text
        )


def test_the_pages_are_accessible_and_fit_a_phone(room, visit):
    table, (ann, _) = play_a_round(room)
    for path, viewport in [("me", LAPTOP), ("me", PHONE), ("leaderboard", PHONE)]:
        if path == "leaderboard":
            room.call(grade_copies_in_a_race, table, first_number=1000, copies=MINIMUM_ROUNDS - 1)
            room.call(delete_rounds, table, from_number=1000)
        page = visit(f"{room.url}/{path}/", ann, viewport)
        if path == "me":
            expect(page.get_by_role("img", name="From 1,000 to 990 in 1 round")).to_be_visible()
            page.get_by_text("Show the chart as a table").click()
            expect(page.get_by_role("cell", name="990", exact=True)).to_be_visible()
        else:
            expect(page.get_by_role("row", name=re.compile(r"Ann (#\d+ )?You"))).to_contain_text(
                "-200"
            )
        assert_accessible(page)
