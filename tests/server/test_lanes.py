"""The queues in front of Django."""

import asyncio
import threading
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from casino.pages import lanes
from casino.pages.lanes import Busy, Lane


@asynccontextmanager
async def occupied(lane):
    release = threading.Event()
    running = asyncio.create_task(lane.run_however_late(release.wait))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await running


def test_work_is_done_in_order_but_not_past_a_full_queue_or_after_a_hang_up(monkeypatch):
    monkeypatch.setattr(lanes, "MOST_WAITING", 3)
    lane, done = Lane("test", 1, lambda: False), []

    async def crowd():
        async with occupied(lane):
            tasks = [asyncio.create_task(lane.run(partial(done.append, n))) for n in range(4)]
            with pytest.raises(Busy):
                await tasks[3]
            tasks[1].cancel()
        await asyncio.wait(tasks)

    asyncio.run(crowd())
    assert (done, lane.waiting) == ([0, 2], 0)


def test_work_that_waits_too_long_is_refused_and_never_begun():
    lane, done = Lane("test", 1, lambda: False, longest_wait=0.01), []

    async def wait():
        async with occupied(lane):
            with pytest.raises(Busy):
                await lane.run(lambda: done.append("refused"))
        await lane.run_however_late(lambda: done.append("next"))

    asyncio.run(wait())
    assert done == ["next"]


def test_one_stuck_page_does_not_hold_up_the_next():
    lane = Lane("test", 2, lambda: False)

    async def overtake():
        async with occupied(lane):
            return await lane.run(lambda: "page")

    assert asyncio.run(overtake()) == "page"


@pytest.mark.parametrize("in_play", [True, False])
def test_a_lane_rests_after_its_work_only_while_there_is_play(monkeypatch, in_play):
    rests = []

    async def rest(seconds):
        rests.append(seconds)

    a_second_each = SimpleNamespace(monotonic=lambda: 0, thread_time=count().__next__)
    monkeypatch.setattr(lanes, "time", a_second_each)
    monkeypatch.setattr(asyncio, "sleep", rest)
    lane = Lane("test", 1, lambda: in_play)

    async def two_pages():
        await lane.run(str)
        await lane.run(str)

    asyncio.run(two_pages())
    assert rests == ([1 / lanes.SHARE_OF_CPU - lanes.BURST_SECONDS] if in_play else [])
