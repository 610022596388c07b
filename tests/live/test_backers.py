"""Betting behind, through the writer and the database."""

import asyncio
import json

import pytest

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.engine import Refusal
from tables.engine.table import commands
from tables.live.broadcast.subscribers import CROWD, Subscriber, Subscribers
from tables.live.encoding import worded
from tables.live.store.batch import Batch, Job
from tables.live.store.snapshots import read_snapshot
from tables.live.store.voiding import void_round
from tables.lobby.listings import lobby_listings
from tables.models import Balance, LiveState, LogEntry, Round, RoundSeat
from tables.players.download import document_of
from tables.players.erasing import erase
from tables.players.moderation import ban
from tests.support.in_process import Inbox, LocalTable

pytestmark = pytest.mark.django_db(transaction=True)

WIN = "KS 8C QH 10D"


def table_for_backers(runtime, slug="local", **fields):
    table = LocalTable(runtime.writer, slug, bet_behind=True, max_spots=3, **fields)
    return table, table.seat()


def newcomer(name="Bea"):
    return Player.objects.create_user(name, name=name).pk


def behind(player, amount=20, **fields):
    return commands.BetBehind(player=player, round=1, seat=1, amount=amount * 100, **fields)


def rows(table):
    return json.loads(worded(bytes(read_snapshot(table.id, None).backers), "en"))


def test_a_bet_behind_is_in_the_snapshot_the_record_and_the_download(runtime):
    (table, ann), bea = table_for_backers(runtime), newcomer()
    table.do(behind(bea))
    table.deal(ann, WIN)
    assert (bankroll_of(bea).total, audit_chips().differences) == (1000_00, [])
    table.do(commands.Act(ann, table.view.decision, "stand"))
    assert [(row["name"], row["stack"], row["net"]) for row in rows(table)] == [
        ("Bea", 1020_00, 20_00)
    ]
    assert set(RoundSeat.objects.values_list("player", "number", "net", "behind")) == {
        (ann, 1, 10_00, False),
        (bea, 1, 20_00, True),
    }
    [own] = json.loads("".join(document_of(bea)))["rounds"]
    assert (own["name"], own["net"], "decisions" in own) == ("Bea", 20_00, False)
    assert audit_chips().differences == []


def test_neither_a_backer_nor_an_extra_spot_takes_a_seat_in_the_lobby(runtime):
    table, ann = table_for_backers(runtime)
    table.do(commands.AddSpot(ann))
    table.do(behind(newcomer()))
    [listing] = [each for each in lobby_listings(runtime.analyses) if each.slug == table.slug]
    assert (listing.people, listing.free) == (1, 6)


def test_the_same_chips_are_never_staked_at_two_tables(runtime):
    (here, ann), (there, cy) = table_for_backers(runtime), table_for_backers(runtime, "there")
    with pytest.raises(Refusal, match="You have a seat at there"):
        here.do(behind(cy))
    bea = newcomer()
    there.do(behind(bea, 500))
    here.do(behind(bea, 500))  # nothing is in play there, so her chips follow her
    assert (rows(there), rows(here)[0]["stack"]) == ([], 500_00)
    here.deal(ann, WIN)
    for command in (behind(bea), commands.Sit(bea, move=True)):
        with pytest.raises(Refusal, match="You are in a round at local"):
            there.do(command)
    here.do(commands.Act(ann, here.view.decision, "stand"))
    there.do(commands.Sit(bea))
    assert (there.view.seats[1].stack, audit_chips().differences) == (1500_00, [])


@pytest.mark.parametrize("kind", ["ordinary", "friends"])
def test_mending_a_table_returns_the_stakes_of_every_spot_and_backer(runtime, kind):
    (table, ann), bea = table_for_backers(runtime, kind=kind), newcomer()
    table.do(behind(bea))
    table.deal(ann, WIN)
    table.do(commands.AddSpot(ann))
    LiveState.objects.update(state="{", revision=99)
    void_round(runtime.writer, table.id, "Damaged")
    assert [each.stack for each in table.view.seats] == [1000_00]
    assert [row["stack"] for row in rows(table)] == [1000_00]
    assert bea not in [each.player for each in table.view.players]
    assert audit_chips().differences == []


@pytest.mark.parametrize("shut_out", [ban, erase])
def test_a_backer_who_is_banned_or_erased_mid_round_is_paid_and_then_gone(runtime, shut_out):
    (table, ann), bea = table_for_backers(runtime), newcomer("Beatrix")
    table.do(behind(bea, repeat=True))
    table.deal(ann, WIN)
    shut_out(runtime.writer, Player.objects.get(pk=bea))
    with pytest.raises(Refusal, match="banned"):
        table.do(commands.StandBehind(player=bea))
    table.do(commands.Act(ann, table.view.decision, "stand"))
    assert (rows(table), Balance.objects.get(player=bea).amount) == ([], 1020_00)
    stored = [LiveState.objects.get(pk=table.id).state, Round.objects.get().record_json]
    stored += LogEntry.objects.values_list("events", flat=True)
    assert ("Beatrix" in "".join(stored)) == (shut_out is ban)
    assert audit_chips().differences == []


def test_a_crowd_gets_bets_behind_joined_and_every_socket_gets_each_event_once(runtime):
    table, ann = table_for_backers(runtime)
    bea, cy, di = map(newcomer, ['B],"view":', "C", "D"])
    asked = [behind(bea), behind(cy), behind(di), commands.Say(ann, "Good luck")]
    batch = Batch({})
    start = batch.commit([Job(table.id, command, print) for command in asked])[0] - 1
    crowd = Subscribers(table.id)
    sockets = [Subscriber(Inbox(), player, "", 0) for player in (ann, cy, *[None] * CROWD)]
    crowd.sockets.update(sockets)
    seated, backer, watcher = (each.outbox for each in sockets[:3])

    async def show():
        first, second, third, chat = batch.frames
        crowd.show(first)
        crowd.show(second)
        crowd.answer(sockets[1], b'{"type": "ack"}')
        crowd.show(third)
        assert (seated, [message["type"] for message in backer]) == ([], ["frame", "ack"])
        crowd.show(chat)
        assert (len(seated), watcher) == (1, [])
        while not watcher:
            await asyncio.sleep(0)

    asyncio.run(show())
    every_event = [e for frame in batch.frames for e in json.loads(frame.message("en"))["events"]]
    for inbox, spans in [(seated, [(0, 4)]), (watcher, [(0, 4)]), (backer, [(0, 2), (2, 4)])]:
        frames = [message for message in inbox if message["type"] == "frame"]
        assert [(each["since"] - start, each["version"] - start) for each in frames] == spans
        assert [event for each in frames for event in each["events"]] == every_event
        assert frames[-1]["view"] == json.loads(batch.frames[-1].message("en"))["view"]
