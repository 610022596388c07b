"""The system's clock steps back an hour under a real server, in the middle of a hand."""

import re
import signal
from pathlib import Path

from playwright.sync_api import expect

from tests.support.room import SOFT17
from tests.support.table_page import Listener, button, open_table

HOUR_MS = 3_600_000


def test_the_pages_countdown_runs_on_and_the_bot_takes_its_turn(make_room, visit):
    room = make_room(program=(SOFT17,), PYTHONPATH=str(Path(__file__).with_name("set_back")))
    table = room.make_table(bots=1, pace="instant")
    ann = room.seat(table, seat=1)
    ann.until(lambda view: len(view["seats"]) == 2)
    page = open_table(visit, room, table, ann.account)
    listener = Listener(page)
    room.stack_shoe(table, "KS 6H 9C QS 5H 9D  9H")
    ann.bet()
    ends = ann.until(lambda view: view["turn"])["clock"]["ends"]

    def is_set_back(view):
        return bool(view and view["clock"]) and view["clock"]["ends"] < ends - HOUR_MS / 2

    with listener.expect(lambda message: is_set_back(message.get("view"))):
        room.server.process.send_signal(signal.SIGUSR1)
    ann.until(is_set_back)
    seconds = page.locator(".dock__seconds")
    expect(seconds).to_have_text(re.compile(r"^[1-9]\d{1,2} s$"))
    expect(seconds).not_to_have_text(seconds.inner_text())

    button(page, "Stand").click()
    mine, bots = ann.until(lambda view: view["last"])["last"]["seats"]
    assert (mine["net"], bots["hands"][0]["cards"]) == (10_00, ["6H", "5H", "9H"])
    assert {event["by"] for event in ann.events("acted")} == {"player"}
