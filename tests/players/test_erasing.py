"""Erasing a player leaves none of their names or words, and harms nothing else."""

import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from tables.accounts.models import Erasure, Player
from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.engine import Action
from tables.engine.table import commands
from tables.engine.table.shoe_record import first_mismatch
from tables.forms.models import Submission
from tables.live.models.members import ids_of
from tables.lobby.private_tables import make_copy
from tables.models import (
    ChatMessage,
    LedgerEntry,
    LiveState,
    Member,
    Round,
    Shoe,
    Table,
    Tournament,
)
from tables.players import erasing, hosts
from tables.players.holdings import HOLDINGS
from tables.players.pruning import prune
from tables.players.roles import appoint
from tables.tournaments import changes, hosting
from tests.support.admin_pages import OpenPage, words_of
from tests.support.in_process import LocalTable
from tests.support.local_tournament import LocalTournament, make_tournament
from tests.support.people import PASSWORD, Visitor, admin, guest, member
from tests.support.remote.everything import rows_holding

pytestmark = pytest.mark.django_db(transaction=True)

# Every name that she has, and a word in all that she types.
HERS = "zelda|zelguest|zelly|zelma|xyzzy"


@pytest.fixture(autouse=True)
def the_chips_add_up():
    yield
    assert not audit_chips().differences


@pytest.fixture
def table(runtime):
    return LocalTable(runtime.writer)


def play_round(table, *players):
    for player in players:
        table.do(commands.PlaceBet(player, table.view.round, 10_00))
    while (view := table.view).dealer:
        seat = next(seat for seat in view.seats if seat.actions)
        action = next(each for each in seat.actions if each in ("stand", "decline"))
        table.do(commands.Act(seat.player, view.decision, action))


def as_staff(staff, path, **fields):
    return OpenPage(staff, f"/admin/{path}/").send(**fields)


def erase_myself(browser):
    return OpenPage(browser, "/account/erase/").send(password=PASSWORD)


def grow_old(*players):
    then = timezone.now() - timedelta(days=91)
    Player.objects.filter(pk__in=players).update(date_joined=then, last_login=then)
    for model in (LedgerEntry, ChatMessage):
        model.objects.filter(player__in=players).update(at=then)


def prune_guests():
    return prune(timedelta(days=90), timedelta(days=365))


@pytest.fixture
def zelda(runtime, table):
    """She has done all that leaves a name or a word: as a guest, an account and a moderator."""
    boss, bo = admin(), table.seat("Bo")
    member("zelma@example.org")
    browser = guest("Zelguest")
    table.do(commands.Sit(browser.player.pk))
    table.do(commands.Say(browser.player.pk, "xyzzy, as a guest"))
    play_round(table, bo, browser.player.pk)
    browser.sign_in("zelma@example.org")
    her = browser.player.pk
    OpenPage(browser, "/account/").send(name="Zelda")
    play_round(table, bo, her)
    table.do(commands.Say(her, "xyzzy"))
    table.do(commands.Say(bo, "Well played, ZELDA!"))
    as_staff(boss, f"accounts/player/{her}/grant", amount=5, reason="Zelda’s birthday")
    as_staff(boss, f"accounts/player/{bo}/grant", amount=5, reason="He beat zelda")

    private = make_copy(Table.objects.get(pk=table.id), her, "private")
    Member.objects.create(table=private, player_id=bo)
    runtime.writer.submit(private.pk, commands.Remove(bo, by=her, has_visited=True)).result()
    runtime.writer.submit(private.pk, commands.LetBack(bo, by=her)).result()
    private.change(by=browser.player, why="Set by its host", name="Xyzzy: the den")
    hosts.hand_over(private, bo, "Handed over", by=browser.player)
    as_staff(boss, f"tables/table/{private.pk}/close")

    cup = LocalTournament(runtime.writer, 1, rounds=1, final_rounds=0, name="Beat Zelda")
    changes.join(cup.row, her)
    cup.start().play_stage()
    for name in ("", "Xyzzy cup"):
        hers = make_tournament(browser.player, name=name)
        changes.join(hers, bo)
        changes.hand_over(hers, bo, her)
        as_staff(boss, f"tables/tournament/{hers.pk}/end")
    hosting.play_again(hers, Player.objects.get(pk=bo))

    as_staff(boss, f"accounts/player/{her}/change", name="Zelly", reason="Zelda was taken")
    appoint(browser.player, "moderator")
    as_staff(browser, f"accounts/player/{bo}/grant", amount=5, reason="xyzzy: a gift")
    table.do(commands.Leave(her))
    table.deal(bo, "10S 9C 9D 8H")
    as_staff(browser, f"tables/table/{table.id}/void", reason="xyzzy misdeal")
    table.do(commands.Sit(her))
    full = LocalTable(runtime.writer, "full", seat_count=1)
    full.seat("Cy")
    table.do(commands.Leave(her))
    full.do(commands.Sit(her, wait=True))
    browser.boss, browser.id = boss, her
    return browser


@pytest.mark.parametrize("by", ["herself", "an admin"])
def test_afterwards_no_row_holds_their_names_username_or_words(zelda, table, by):
    places = {row.partition(":")[0].partition("_")[2] for row in rows_holding(HERS)}
    assert places >= {
        *("player", "playedname", "round", "chatmessage", "logentry", "livestate", "notice"),
        *("table", "historicaltable", "tournament", "tournamenttable", "ledgerentry", "admin_log"),
    }
    ids = ids_of(zelda.id)
    if by == "herself":
        assert "You are erased" in erase_myself(zelda)
    else:
        assert "Erased player" in as_staff(zelda.boss, f"accounts/player/{zelda.id}/erase")

    assert rows_holding(HERS) == []
    assert not Submission.objects.filter(cookies__icontains="messages")[1:]  # but for its own
    assert zelda.player is None
    assert "Wrong username" in Visitor().sign_in("zelma@example.org").text
    assert [bankroll_of(each).total for each in ids] == [0, 0]
    assert not Erasure.objects.exists()
    assert not LiveState.objects.filter(waiting__gt=0).exists()
    assert ChatMessage.objects.get().text == "Well played, [erased]!"
    assert set(Tournament.objects.values_list("name", flat=True)) == {
        "Beat [erased]",
        "Former player’s tournament",
    }
    history = words_of(zelda.boss.get(f"/admin/accounts/player/{zelda.id}/history/"))
    assert f"Granted 5 chips to Former player #{zelda.id}: [erased]’s birthday" in history
    assert "Former player" in Visitor().get("/tables/local/rounds/1/").text
    play_round(table, table.view.seats[0].player)
    assert rows_holding(HERS) == []


def test_their_rounds_still_verify_and_a_namesake_keeps_their_name(runtime, table):
    going, staying = guest("Sam"), guest("Sam").player.pk
    players = [going.player.pk, staying]
    for player in players:
        table.do(commands.Sit(player))
    play_round(table, *players)
    theirs = make_copy(Table.objects.get(pk=table.id), staying, "theirs")
    table.do(commands.Leave(players[0]))
    runtime.writer.submit(theirs.pk, commands.Sit(players[0])).result()
    before = Round.objects.get().record_json
    erase_myself(going)
    table.do(commands.Leave(staying))

    assert Round.objects.get().record_json == before.replace('"Sam"', '"Former player"', 1)
    assert first_mismatch(Shoe.objects.get(table=table.id, number=1).reveal()) is None
    assert Table.objects.get(pk=theirs.pk).name == "Sam’s table"


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("the", "The dealer has the ace", "The dealer has the ace"),
        ("21", "I have 21", "I have 21"),
        ("Max", "Max bet? Bet the max, Max", "Max bet? Bet the max, [erased]"),
        ("Don", "don't, don", "don't, [erased]"),
        ("bo", "I am Bo", "I am Bo"),
    ],
)
def test_erasing_spares_everyday_words_and_a_namesakes_mentions(table, name, said, left):
    browser, bo = guest(name), table.seat("Bo Diddley")
    table.do(commands.Sit(browser.player.pk))
    table.do(commands.Say(bo, said))
    as_staff(admin(), f"accounts/player/{bo}/grant", amount=5, reason=said)
    erase_myself(browser)
    assert ChatMessage.objects.get().text == left
    assert any(entry.reason.endswith(f": {left}") for entry in LedgerEntry.objects.all())


def test_a_hand_in_play_is_finished_without_their_name(runtime, table):
    browser, bo = guest("Zelda"), table.seat("Bo")
    her = browser.player.pk
    table.do(commands.Sit(her))
    table.do(commands.PlaceBet(bo, 1, 10_00))
    table.deal(her, "10S 10H 9C 9S 9D 8H")
    erase_myself(browser)
    assert rows_holding(HERS) == []
    table.do(commands.Act(bo, table.view.decision, Action.STAND))
    assert [(s.name, s.net) for s in Round.objects.get().record.result.seats] == [
        ("Bo", 10_00),
        ("Former player", 10_00),
    ]
    Erasure.objects.update(began_at=F("began_at") - timedelta(hours=1))
    erasing.finish_left_over(runtime.writer)
    assert (bankroll_of(her).total, Erasure.objects.count(), rows_holding(HERS)) == (0, 0, [])


def test_a_tournament_goes_on_without_them(runtime):
    browser = guest("Zelda")
    cup = LocalTournament(runtime.writer, 2, rounds=2, final_rounds=0)
    changes.join(cup.row, browser.player.pk)
    cup.start().play_round(cup.tables[0])
    erase_myself(browser)
    cup.play_stage()
    assert [each.status for each in cup.board.standings] == ["done", "done", "left"]
    assert rows_holding(HERS) == []


@pytest.mark.parametrize("step", ["scrub_states", "scrub_records", "sessions_of"])
def test_the_room_finishes_an_erasure_that_was_interrupted(runtime, zelda, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.delattr(erasing, step)
        with pytest.raises(NameError):
            erasing.erase(runtime.writer, zelda.player)
    Erasure.objects.update(began_at=F("began_at") - timedelta(hours=1))
    erasing.finish_left_over(runtime.writer)
    assert rows_holding(HERS) == []


def test_pruning_erases_a_guest_but_leaves_what_others_said(table):
    max_, bo = guest("Max").player.pk, table.seat("Bo")
    table.do(commands.Sit(max_))
    play_round(table, bo, max_)
    table.do(commands.Say(bo, "max bet"))
    table.do(commands.Leave(max_))
    grow_old(max_)
    assert prune_guests().guests == 1
    assert rows_holding(r"['\"]Max['\"]") == []
    assert ChatMessage.objects.get().text == "max bet"


def test_a_guest_who_signed_in_is_pruned_only_with_who_they_became():
    browser, phone = guest("Zelguest"), guest("Zelda")
    first, second = browser.player.pk, phone.player.pk
    page = phone.post("/account/carry/", follow=True)
    browser.post(page.context["link"]["url"])
    grow_old(first)
    assert prune_guests().guests == 0
    grow_old(second)
    assert prune_guests()[:2] == (1, 2000_00)
    assert rows_holding(HERS) == []


def test_nobody_is_erased_by_a_wrong_password_an_old_page_or_a_lower_rank():
    owner, second, ann, browser = admin("owner"), admin("second"), member("ann"), guest()
    assert "not your password" in OpenPage(ann, "/account/erase/").send(password="wrong")
    old_page = {"player": browser.player.pk, "password": PASSWORD}
    assert "Nobody was erased" in ann.post("/account/erase/", old_page, follow=True).text
    path = f"/admin/accounts/player/{owner.player.pk}/erase/"
    assert "Only the room’s owner" in second.post(path, follow=True).text
    appoint(second.player, "moderator")
    assert second.post(f"/admin/accounts/player/{ann.player.pk}/erase/").status_code == 403
    assert "only admin cannot be erased" in erase_myself(owner)
    assert not Player.objects.filter(is_active=False).exists()


def test_every_model_that_points_at_a_player_says_what_erasing_does_to_it():
    links = {
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model is Player
    }
    assert links - {(each.model, each.link) for each in HOLDINGS} == set()


def test_a_download_holds_what_they_did_under_every_name_and_no_secret(zelda):
    text = b"".join(zelda.get("/account/data.json").streaming_content).decode()
    data = json.loads(text)
    assert [each["name"] for each in data["players"]] == ["Zelly", "Zelguest"]
    assert [each["text"] for each in data["chat"]] == ["xyzzy, as a guest", "xyzzy"]
    assert [each["name"] for each in data["rounds"]] == ["Zelguest", "Zelda", "Zelda"]
    assert len(data["ledger"]) == LedgerEntry.objects.filter(player__in=ids_of(zelda.id)).count()
    assert data["tournaments_entered"][0]["standing"]["rounds"] == 1
    assert "birthday" in data["actions_about_you"][0]["change_message"]
    for secret in (zelda.player.password, zelda.session.session_key, "Well played"):
        assert secret not in text
