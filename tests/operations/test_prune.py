"""`soft17 prune`, whether or not the room is running."""

from datetime import UTC, datetime, timedelta

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.table import commands
from tables.live.store import trimming
from tables.live.store.ledger import account_totals
from tables.models import Balance, Career, ChatMessage, LedgerEntry, LogEntry, Round
from tables.players.pruning import prune
from tests.support.in_process import LocalTable
from tests.support.remote.players import balance_of
from tests.support.services import wait_until

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def grow_old(slug, players, visitor, active):
    """Age only these players and this table, because the room is shared with other tests.

    `visitor` keeps a recent sign-in, and `active` keeps recent ledger entries. The log and the
    sessions stay young, or the room's own trimming could take them at any moment.
    """
    then = timezone.now() - timedelta(days=91)
    Player.objects.filter(pk__in=players).update(date_joined=then, last_login=then)
    Player.objects.filter(pk=visitor).update(last_login=timezone.now())
    LedgerEntry.objects.filter(player__in=players).exclude(player=active).update(at=then)
    ChatMessage.objects.filter(table__slug=slug).update(at=then)


def what_is_kept(slug, players):
    return {
        "names": list(Player.objects.filter(pk__in=players).order_by("pk")),
        "chat": list(ChatMessage.objects.filter(table__slug=slug).values_list("text", flat=True)),
        "log": "".join(LogEntry.objects.filter(table__slug=slug).values_list("events", flat=True)),
        "sessions": list(Session.objects.values_list("pk", flat=True)),
        "rounds": list(Round.objects.filter(table__slug=slug).values_list("record_json", "seats")),
        "ledger": list(LedgerEntry.objects.filter(player=players[0]).order_by("pk")),
        "careers": list(Career.objects.filter(pk__in=players).values_list("pk", flat=True)),
    }


def test_old_guests_and_chat_go_and_everything_else_stays(any_room):
    room = any_room
    table = room.make_table()
    old, seated = room.seat(table, "Old"), room.seat(table, "Seated")
    room.stack_shoe(table, "10S 10H 9C KD 7H 9S")
    old.bet(10)
    seated.bet(10)
    old.act("stand")
    seated.act("stand")
    old.do("say", text="an old secret")
    old.do("leave")
    host, visitor, active = map(room.make_player, ["Host", "Visitor", "Active"])
    member = room.make_player("Member", is_guest=False)
    room.make_table(host_id=host["player"])
    players = [
        who["player"] for who in (old.account, seated.account, host, visitor, active, member)
    ]

    def kept():
        return room.call(what_is_kept, table, players)

    wait_until(lambda: len(kept()["careers"]) == 2, "the round to be graded", timeout=90)
    room.call(grow_old, table, players, visitor=players[3], active=players[4])
    seated.do("say", text="news")
    before = kept()
    assert "an old secret" in before["log"]

    rehearsal = room.command("prune", "--dry-run").stdout
    assert "guests: 1, holding 1,010 chips" in rehearsal
    assert kept()["chat"] == before["chat"]
    assert room.command("prune").stdout == rehearsal.replace("Would remove", "Removed")

    after = kept()
    assert after["names"] == ["Former guest", "Seated", "Host", "Visitor", "Active", "Member"]
    assert after["ledger"] == [*before["ledger"], "1,010 from balance to issuer"]
    renamed = [[text.replace('"Old"', '"Former guest"'), seat] for text, seat in before["rounds"]]
    assert after["rounds"] == renamed != before["rounds"]
    assert after["careers"] == [seated.player]
    assert after["chat"] == ["news"]
    assert "an old secret" not in after["log"]
    assert "news" in after["log"]
    gone = set(before["sessions"]) - set(after["sessions"])
    assert gone == {old.account["session"]}
    assert room.call(balance_of, old.player) == 0

    cookies = seated.account["cookies"]
    replay = httpx.get(f"{room.url}/tables/{table}/rounds/1/", cookies=cookies, timeout=30).text
    assert ("Former guest" in replay, "Old" in replay) == (True, False)
    assert seated.bet(10)


@pytest.mark.django_db(transaction=True)
def test_a_stopped_rooms_old_log_and_expired_sessions_go_too(runtime, monkeypatch):
    monkeypatch.setattr(trimming, "ROWS_AT_ONCE", 2)
    table = LocalTable(runtime.writer)
    ann = table.seat()
    table.deal(ann, "KS 9C QS 9D")
    table.do(commands.VoidRound("Misdeal"))
    table.do(commands.Say(ann, "an old secret"))
    ChatMessage.objects.update(at=LONG_AGO)
    LogEntry.objects.update(at=LONG_AGO.timestamp() * 1000)
    Session.objects.create(session_key="expired", expire_date=LONG_AGO)
    table.do(commands.Say(ann, "news"))
    before = what_is_kept(table.slug, [ann])

    assert prune(timedelta(days=90), timedelta(days=30), dry_run=True).messages == 1
    assert what_is_kept(table.slug, [ann]) == before
    assert prune(timedelta(days=90), timedelta(days=30)).messages == 1
    after = what_is_kept(table.slug, [ann])
    assert (after["chat"], after["sessions"]) == (["news"], [])
    assert "an old secret" not in after["log"]
    assert "news" in after["log"]
    assert "Misdeal" in after["log"], "A repair reads it, so as not to reuse the round's number."


def test_a_prune_leaves_the_chips_adding_up_however_many_batches_it_takes(db):
    for number in range(45):
        Player.objects.create(username=f"guest:{number}", is_guest=True, date_joined=LONG_AGO)
    LedgerEntry.objects.update(at=LONG_AGO)

    assert prune(timedelta(days=90), timedelta(days=30)) == (45, 45_000_00, 0)
    assert prune(timedelta(days=90), timedelta(days=30)) == (0, 0, 0)
    held = account_totals(LedgerEntry.objects.all())
    assert len(held) == 45
    assert not any(amount for accounts in held.values() for amount in accounts.values())
    assert not Balance.objects.exclude(amount=0).exists()
