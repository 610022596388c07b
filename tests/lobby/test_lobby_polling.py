"""The lobby costs a process the same however many watch it, and nothing when nobody does."""

import asyncio
import json
import queue

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.lobby import feed
from tables.lobby.cards import TableCard, card_of
from tables.models import Seat
from tests.support.people import Visitor, guest, lobby_table


class Inbox(asyncio.Queue):
    push = asyncio.Queue.put_nowait


def card(slug, people=0):
    return TableCard(slug, slug, people, 0, 7 - people, "<li></li>", version=f"{slug}{people}")


def in_each(languages, cards):
    return {code: [each._replace(html=code) for each in cards] for code in languages}


def heard(runtime, monkeypatch, watchers, lobbies, count):
    """The first `count` messages of each watcher, when polls find these lobbies in turn."""
    polls = queue.Queue()
    monkeypatch.setattr(
        feed, "_cards", lambda _, languages: in_each(languages, polls.get(timeout=20))
    )
    monkeypatch.setattr(feed, "POLL_SECONDS", 0)

    async def watch():
        room, before = feed.LobbyFeed(runtime.reader, runtime.analyses), asyncio.all_tasks()
        inboxes = [Inbox() for _ in watchers]
        for inbox, watcher in zip(inboxes, watchers, strict=True):
            room.join(inbox, watcher)
        (polling,) = asyncio.all_tasks() - before
        for cards in lobbies:
            polls.put(cards)
        messages = [[json.loads(await inbox.get()) for _ in range(count)] for inbox in inboxes]
        for inbox in inboxes:
            room.leave(inbox)
        polls.put(lobbies[-1])  # for a poll that is under way
        await polling
        return messages

    return asyncio.run(asyncio.wait_for(watch(), 30))


def test_one_poll_serves_every_watcher_and_stops_with_the_last(runtime, monkeypatch):
    lobbies = [[card("a"), card("b", people)] for people in (0, 0, 1)]
    for messages in heard(runtime, monkeypatch, [feed.Watcher() for _ in range(50)], lobbies, 2):
        assert [[each["people"] for each in m["tables"]] for m in messages] == [[0, 0], [1]]
        fields = {"slug", "name", "people", "bots", "free", "html", "version"}
        assert set(messages[0]["tables"][0]) == fields


def test_each_watcher_is_sent_the_cards_in_their_own_language_alone(runtime, monkeypatch):
    languages = ["en", "de", "ar", "de"]
    watchers = [feed.Watcher(language=code) for code in languages]
    sent = heard(runtime, monkeypatch, watchers, [[card("a")], [card("a", 1)]], 2)
    for code, messages in zip(languages, sent, strict=True):
        assert [each["html"] for m in messages for each in m["tables"]] == [code, code]


def test_a_watcher_is_sent_only_the_cards_that_it_lacks(runtime, monkeypatch):
    lobbies = [[card("a"), card("b")], [card("a", 1), card("b")], [card("b"), card("c")], []]
    watcher = feed.Watcher(has={"a0", "b5"})
    [messages] = heard(runtime, monkeypatch, [watcher], lobbies, 4)
    assert [([each["version"] for each in m["tables"]], m.get("order")) for m in messages] == [
        (["b0"], ["a", "b"]),
        (["a1"], None),
        (["c0"], ["b", "c"]),
        ([], []),
    ]


def test_the_page_draws_only_the_card_that_changed_and_queries_no_more_for_more_tables(
    db, runtime, monkeypatch
):
    monkeypatch.setattr(runtime.analyses, "edge_if_ready", lambda rules: 0.5)

    def cost():
        drawn = card_of.cache_info().misses
        with CaptureQueriesContext(connection) as queries:
            Visitor().get("/")
        return len(queries), card_of.cache_info().misses - drawn

    first, ann = lobby_table(), guest().player
    few, _ = cost()
    for number in range(10):
        lobby_table(f"Table {number}")
    cost()
    Seat.objects.create(table=first, player=ann, number=1)
    assert cost() == (few, 1)
