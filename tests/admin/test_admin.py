"""The admin's forms and lists. What they do to a table in play is in test_admin_live.py."""

import re

import pytest
from django.contrib.admin import site
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts.models import Player
from tables.admin import lists
from tables.models import ChatMessage, LedgerEntry, LiveState, LogEntry, RoomSettings, Shoe, Table
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import Visitor, guest, lobby_table, member

pytestmark = pytest.mark.django_db

LISTS = ["tables/table", "tables/ledgerentry", "tables/chatmessage", "accounts/player"]


def form_for(table, **changes):
    fields = {**model_to_dict(table), **changes}
    return {name: str(value) for name, value in fields.items() if value is not False}


def say(table, player, text):
    said = {"name": player.name, "text": text, "reaction": False, "at": timezone.now()}
    return ChatMessage.objects.create(table=table, player=player, version=1, **said)


def listed(response):
    return list(response.context["cl"].result_list)


def test_an_edit_is_kept_with_who_changed_what(boss):
    table = lobby_table()
    page = f"/admin/tables/table/{table.pk}"
    boss.post(f"{page}/change/", form_for(table, dealer_rule="H17", slug="moved"))
    assert Table.objects.values_list("dealer_rule", "slug").get() == ("H17", "downtown")
    history = boss.get(f"{page}/history/").text
    assert "<bdi>boss</bdi>" in history
    assert "Dealer rule:</strong> S17 &rarr; H17" in history


@pytest.mark.parametrize(
    "bad",
    [
        {"decks": 9},
        {"max_bet": 4},
        {"penetration": "nan"},
        {"penetration": 0.9},
        {"min_bet": ""},
        {"bots": 7},
        {"slug": "a b"},
    ],
)
def test_a_bad_rule_is_refused_at_its_field(boss, bad):
    response = boss.post("/admin/tables/table/add/", form_for(Table(name="A", slug="a"), **bad))
    assert list(response.context["adminform"].errors) == list(bad)
    assert not Table.objects.exists()


def test_history_cannot_be_reverted(boss):
    table = lobby_table()
    old, first = form_for(table), table.history.get().pk
    table.change(by=None, why="", decks=1)
    boss.post(f"/admin/tables/table/{table.pk}/history/{first}/", old)
    assert Table.objects.get().decks == 1


def test_only_a_table_that_was_never_used_can_be_deleted(boss):
    new, used = lobby_table("New"), lobby_table("Used")
    say(used, guest().player, "hello")
    boss.post(f"/admin/tables/table/{new.pk}/delete/", {"post": "yes"})
    refused = boss.post(f"/admin/tables/table/{used.pk}/delete/", {"post": "yes"})
    assert "Close the table instead" in refused.text
    everything = {"action": "delete_selected", "_selected_action": used.pk, "post": "yes"}
    boss.post("/admin/tables/table/", everything)
    assert list(Table.objects.all()) == [used]


def test_players_and_the_ledger_cannot_be_deleted_and_no_record_is_added_or_changed(boss):
    player = guest().player
    message, entry = say(lobby_table(), player, "hello"), player.ledger.get()
    pages = [f"/admin/tables/chatmessage/{message.pk}", f"/admin/tables/ledgerentry/{entry.pk}"]
    for page in pages:
        assert boss.get(f"{page}/change/").status_code == 200
        assert boss.post(f"{page}/change/").status_code == 403
    for page in [pages[1], f"/admin/accounts/player/{player.pk}"]:
        assert boss.post(f"{page}/delete/", {"post": "yes"}).status_code == 403
    for page in [*pages, f"/admin/accounts/player/{player.pk}"]:
        assert boss.post(f"{page.rpartition('/')[0]}/add/").status_code == 403


def test_nothing_that_holds_a_live_shoe_is_in_the_admin():
    assert not any(site.is_registered(model) for model in (LiveState, LogEntry, Shoe))


def test_a_player_cannot_do_what_an_admin_does(boss):
    ann, table = member(), lobby_table()
    confirmations = [f"accounts/player/{ann.player.pk}/grant", f"tables/table/{table.pk}/close"]
    for confirmation in confirmations:
        assert ann.post(f"/admin/{confirmation}/").url.startswith("/admin/login/")
    assert "who is not an admin" in ann.get("/admin/", follow=True).text
    Player.objects.update(is_staff=True)
    for confirmation in confirmations:
        assert ann.post(f"/admin/{confirmation}/").status_code == 403


def test_typed_numbers_are_read_rightly_or_refused_by_their_labels(boss):
    table, player = lobby_table(), guest().player
    page, grant = (
        f"/admin/tables/table/{table.pk}/change/",
        f"/admin/accounts/player/{player.pk}/grant/",
    )
    boss.post(page, form_for(table, max_bet="1,000", penetration="60%", bet_seconds="1:30"))
    assert Table.objects.values_list("max_bet", "penetration", "bet_seconds").get() == (
        1000,
        0.6,
        90,
    )
    refused = boss.post(page, form_for(table, min_bet="2,50", max_hands=9, bots="1.000"))
    for words in (
        "Minimum bet: '2,50' is unclear",
        "Max hands: Write a number from 1 to 4",
        "Bots: '1.000' is unclear",
    ):
        assert words in words_of(refused)
    assert 'value="2,50"' in refused.text
    refused = boss.post(grant, {"amount": "1.000", "reason": "a"})
    assert "Amount: '1.000' is unclear" in words_of(refused)
    boss.post(grant, {"amount": "1,000", "reason": "a"})
    assert Player.objects.get(pk=player.pk).balance.amount == 2000_00
    room = boss.get("/admin/tables/roomsettings/").url
    refused = boss.post(room, {"private_tables_per_player": "1.000"})
    assert "per player: '1.000' is unclear" in words_of(refused)


def test_namesakes_are_told_apart_in_lists_and_always_when_confirming(boss):
    table, (one, other, ann) = lobby_table(), (guest(name).player for name in ("Sam", "sam", "Ann"))
    for player in (one, other, ann):
        say(table, player, "hello")
    for page in ("accounts/player", "tables/chatmessage", "tables/ledgerentry"):
        text = boss.get(f"/admin/{page}/").text
        for label in (f"Sam #{one.pk}", f"sam #{other.pk}", "Ann"):
            assert f"<bdi>{label}</bdi>" in text
    assert listed(boss.get("/admin/accounts/player/", {"q": f"sam #{other.pk}"})) == [other]
    asked = boss.get(f"/admin/accounts/player/{ann.pk}/ban/").context["title"]
    assert asked == f"Ban \u2068Ann\u2069 #{ann.pk}?"


def test_a_grant_needs_a_reason_and_is_in_the_ledger(boss):
    player = guest().player
    page = f"/admin/accounts/player/{player.pk}/grant/"
    for bad in ({"amount": 50, "reason": " "}, {"amount": -5, "reason": "a"}):
        assert boss.post(page, bad).context["confirmation"].form.errors
    boss.post(page, {"amount": 50, "reason": "birthday"})
    assert LedgerEntry.objects.latest("pk").reason == "granted by boss: birthday"
    assert Player.objects.get(pk=player.pk).balance.amount == 1050_00


def test_a_ban_from_chat_shuts_a_player_out_until_it_is_lifted(boss):
    ann = member()
    player = ann.player
    page = f"/admin/accounts/player/{player.pk}"
    say(lobby_table(), player, "<b>rude</b>")
    chat = boss.get("/admin/tables/chatmessage/").text
    assert f"{page}/ban/" in chat
    assert "&lt;b&gt;rude" in chat
    boss.get(f"{page}/ban/")
    assert ann.player == player
    boss.post(f"{page}/ban/")
    assert ann.player is None
    assert "banned" in ann.join("Someone else").text
    assert "banned" in Visitor().sign_in().text
    assert listed(boss.get("/admin/accounts/player/", {"kind": "Banned"})) == [player]
    boss.post(f"{page}/unban/")
    assert ann.player == player


def test_an_admin_can_promote_others_but_cannot_shut_themselves_out(boss):
    ann, me = member(), f"/admin/accounts/player/{boss.player.pk}"
    promotion = {"name": "Ann", "is_superuser": "on"}
    boss.post(f"/admin/accounts/player/{ann.player.pk}/change/", promotion)
    boss.post(f"{me}/change/", {"name": "Boss"})
    boss.post(f"{me}/ban/")
    assert [each.get("/admin/tables/table/").status_code for each in (ann, boss)] == [200, 200]


def test_an_admin_can_set_a_forgotten_password(boss):
    ann = member()
    new = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}
    boss.post(f"/admin/accounts/player/{ann.player.pk}/password/", new)
    assert ann.player is None
    assert ann.sign_in(password="hard sixteen").status_code == 302


def test_the_front_page_says_where_to_start(boss):
    steps = re.search(r'aria-label="Where to start">(.*?)</ul>', boss.get("/admin/").text, re.S)[1]
    pages = [boss.get(url, follow=True) for url in re.findall(r'href="([^"]+)"', steps)]
    assert [page.status_code for page in pages] == [200] * 4


def test_what_is_empty_is_not_shown_as_none(boss):
    ann = guest().player
    Player.objects.filter(pk=ann.pk).update(last_login=None)
    welcome = LedgerEntry.objects.get(player=ann)
    for page in (f"accounts/player/{ann.pk}", f"tables/ledgerentry/{welcome.pk}"):
        words = words_of(boss.get(f"/admin/{page}/change/"))
        assert "Ann" in words
        assert "None" not in words


def test_room_settings_are_one_page(boss):
    page = OpenPage(boss, boss.get("/admin/tables/roomsettings/").url)
    page.send(private_tables=False, private_tables_per_player=1)
    room = RoomSettings.current()
    assert (room.private_tables, room.private_tables_per_player) == (False, 1)


def test_chat_is_searched_by_words_players_tables_and_dates(boss):
    ann, bo = guest("Ann").player, guest("O'Bo").player
    downtown, uptown = lobby_table(), lobby_table("Up Top")
    first, second = say(downtown, ann, "good luck"), say(uptown, bo, "bad luck")
    searches = {
        "luck": [second, first],
        "luck ann": [first],
        "o'bo": [second],
        '"up top"': [second],
        '"good': [first],
        f"{first.at:%Y-%m-%d} downtown": [first],
        "2020-01-01": [],
        "9999-12-31": [],
    }
    for words, found in searches.items():
        assert listed(boss.get("/admin/tables/chatmessage/", {"q": words})) == found, words


@pytest.mark.parametrize("page", LISTS)
def test_a_lists_queries_do_not_grow_with_its_rows(boss, page):
    def queries_after_adding(name):
        player = guest(name).player
        say(lobby_table(name, host=player), player, "hello")
        with CaptureQueriesContext(connection) as queries:
            assert name in boss.get(f"/admin/{page}/").text
        return len(queries)

    boss.get("/admin/")
    assert queries_after_adding("Ann") >= queries_after_adding("Bo") >= queries_after_adding("Cy")


def test_a_long_list_is_paged_newest_first(boss):
    table, player = lobby_table(), guest().player
    said = [say(table, player, str(number)) for number in range(52)][::-1]
    pages = [listed(boss.get("/admin/tables/chatmessage/", {"p": number})) for number in (1, 2)]
    assert pages == [said[:50], said[50:]]


def test_a_long_list_stops_counting_and_says_so(boss, monkeypatch):
    monkeypatch.setattr(lists, "MOST_COUNTED", 2)
    guest(), guest()
    response = boss.get("/admin/tables/ledgerentry/")
    assert response.context["cl"].result_count == 2
    assert "There are more than these" in response.text
