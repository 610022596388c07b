"""Moderators and the owner, History, taking back a grant, and deleting chat."""

import pytest
from django.contrib.admin.models import LogEntry as AdminLogEntry

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.chips.bankroll import bankroll_of
from tables.chips.grants import grants_to
from tables.engine import Action
from tables.engine.table import commands
from tables.live.store.queries import missed_frame
from tables.models import ChatMessage, LedgerEntry, LogEntry, Table
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import PASSWORD, admin, all_at_once, member
from tests.support.remote.shoes import stack_shoe

pytestmark = pytest.mark.django_db(transaction=True)

PLAYERS, TABLES = "/admin/accounts/player", "/admin/tables/table"


def appointed(boss, visitor, **role):
    OpenPage(boss, f"{PLAYERS}/{visitor.player.pk}/change/").send(**role)
    return visitor


def post(visitor, path, **fields):
    return words_of(visitor.post(path, fields, follow=True))


def wrong_grant(boss, player, amount=500):
    """The address that takes it back."""
    boss.post(f"{PLAYERS}/{player}/grant/", {"amount": amount, "reason": "a prize"})
    return f"{PLAYERS}/{player}/take-back/{grants_to(player).latest('pk').pk}/"


def test_history_shows_what_a_moderator_did_and_why(boss, table):
    mod = appointed(boss, member("mod"), is_moderator="on", reason="trusted")
    table.deal(ann := table.seat(), "KS 9C QS 9D")
    mod.post(f"{TABLES}/{table.id}/void/", {"reason": "misdeal"})
    mod.post(wrong_grant(mod, ann), {"reason": "wrong Ann"})
    mod.post(f"{TABLES}/{table.id}/remove/{ann}/", {"reason": "stalling"})
    mod.post(f"{PLAYERS}/{ann}/ban/", {"reason": "<b>abuse"})
    boss.post(f"{TABLES}/{table.id}/close/")

    removed = f"mod Removed Ann #{ann} from local: stalling"
    of_table = words_of(mod.get(f"{TABLES}/{table.id}/history/"))
    assert removed in of_table
    assert "mod Voided round 1 at local and returned every stake: misdeal" in of_table
    assert of_table.count("boss Closed") == 1
    of_ann = words_of(mod.get(f"{PLAYERS}/{ann}/history/"))
    assert removed in of_ann
    assert f"mod Granted 500 chips to Ann #{ann}: a prize" in of_ann
    assert f"mod Took back 500 chips from Ann #{ann}: wrong Ann" in of_ann
    assert f"mod Banned Ann #{ann}: <b>abuse" in of_ann
    promoted = f"boss Promoted mod #{mod.player.pk} from player to moderator: trusted"
    assert promoted in words_of(boss.get(f"{PLAYERS}/{mod.player.pk}/history/"))


def test_a_hosts_removal_is_in_both_histories(boss, table):
    host, bo = table.seat("Ann"), table.seat("Bo")
    Table.objects.get().change(by=None, why="", host_id=host)
    table.do(commands.Remove(bo, by=host))
    for page in (f"{TABLES}/{table.id}", f"{PLAYERS}/{bo}"):
        assert f"Ann As its host, removed Bo #{bo}" in words_of(boss.get(f"{page}/history/"))


def test_a_moderator_changes_no_settings_and_no_other_admin(boss, table):
    mod, ann = appointed(boss, member("mod"), is_moderator="on"), member("ann").player
    here, theirs = f"{TABLES}/{table.id}", f"{PLAYERS}/{boss.player.pk}"
    for page in ("round", "ledgerentry", "chatmessage", "table", f"table/{table.id}/change"):
        assert mod.get(f"/admin/tables/{page}/").status_code == 200
    assert "Add a table" not in mod.get("/admin/").text
    assert "Grant chips" in mod.get(f"{PLAYERS}/{ann.pk}/change/").text
    assert "Grant chips" not in mod.get(f"{theirs}/change/").text
    for page in (
        *(f"{here}/{each}/" for each in ("change", "close", "delete")),
        f"{TABLES}/add/",
        "/admin/tables/roomsettings/1/change/",
        f"{PLAYERS}/{ann.pk}/change/",
        f"{PLAYERS}/{ann.pk}/password/",
    ):
        assert mod.post(page, {"is_moderator": "on"}).status_code == 403, page
    assert "cannot be banned" in post(mod, f"{theirs}/ban/")
    assert "Only an admin" in post(mod, f"{theirs}/grant/", amount=5, reason="a")
    assert "Grant chips" not in mod.get(f"{PLAYERS}/{mod.player.pk}/change/").text
    assert "themselves" in post(mod, f"{PLAYERS}/{mod.player.pk}/grant/", amount=5, reason="a")

    appointed(boss, mod, is_moderator=False)
    assert mod.get(f"{TABLES}/").status_code == 302


def test_no_other_admin_can_lock_the_owner_out():
    older_account, owner = member("ann"), admin()
    helper = appointed(owner, older_account, is_superuser="on")
    page = f"{PLAYERS}/{owner.player.pk}"
    helper.post(f"{page}/change/", {"name": "boss"})
    helper.post(f"{page}/ban/")
    new = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}
    assert "Only the room’s owner" in post(helper, f"{page}/password/", **new)
    assert (owner.player.is_superuser, owner.player.check_password(PASSWORD)) == (True, True)
    assert not appointed(owner, helper, is_superuser=False).player.is_staff


@pytest.mark.parametrize("seated", [True, False], ids=["stack", "balance"])
def test_a_grant_is_taken_back_once(boss, table, seated):
    ann = table.seat() if seated else member().player.pk
    undo, other = wrong_grant(boss, ann), admin("other")
    listings = (f"{PLAYERS}/{ann}/change/", "/admin/tables/ledgerentry/")
    assert all(undo in boss.get(page).text for page in listings)
    all_at_once(*(lambda each=each: each.post(undo, {"reason": "oops"}) for each in (boss, other)))
    if seated:
        table.do(commands.Leave(ann))
    assert "already been taken back" in post(boss, undo, reason="oops")
    assert not any(undo in boss.get(page).text for page in listings)
    assert (bankroll_of(ann).total, audit_chips().differences) == (1000_00, [])
    starting_chips = LedgerEntry.objects.filter(player=ann).earliest("pk").pk
    assert "Only an admin’s" in post(boss, f"{PLAYERS}/{ann}/take-back/{starting_chips}/")


def test_chips_that_are_gone_or_in_play_are_not_taken_back(boss, table):
    Table.objects.get().change(by=None, why="", min_bet=10, max_bet=5000)
    undo = wrong_grant(boss, ann := table.seat(), amount=5000)
    stack_shoe(table.slug, "KS KC 7S QD")
    table.do(commands.PlaceBet(ann, 1, 5000_00))
    assert "their chips are in a round" in post(boss, undo, reason="oops")
    table.do(commands.Act(ann, table.view.decision, Action.STAND))
    table.do(commands.Leave(ann))
    assert "their chips come to only 1,000" in post(boss, undo, reason="oops")
    assert (bankroll_of(ann).total, audit_chips().differences) == (1000_00, [])


def test_a_deleted_message_leaves_no_copy_and_open_pages_are_told(boss, table):
    mod, ann = appointed(boss, member("mod"), is_moderator="on"), table.seat()
    table.do(commands.Say(ann, "my number is 555"))
    version = table.do(commands.Say(ann, "good luck"))
    page = f"/admin/tables/chatmessage/{ChatMessage.objects.earliest('pk').pk}/delete/"
    assert page in mod.get("/admin/tables/chatmessage/").text
    assert f"Deleted a message from Ann #{ann}" in post(mod, page)
    assert "no longer exists" in post(mod, page)

    assert [message.text for message in ChatMessage.objects.all()] == ["good luck"]
    assert "my number" not in str([*LogEntry.objects.values(), *AdminLogEntry.objects.values()])
    assert "good luck" in str(missed_frame(table.id, 0))
    assert '"unsaid"' in LogEntry.objects.get(version=version + 1).events


def test_a_new_name_reaches_the_table_at_once(boss, table):
    ann = table.seat()
    boss.post(f"{PLAYERS}/{ann}/change/", {"name": "Annie"})
    table.do(commands.Here(ann))
    assert (table.view.seats[0].name, Player.objects.get(pk=ann).name) == ("Annie", "Annie")
