"""A host sets their table's name, rules, limits, seats, clocks and pace."""

import pytest
from msgspec.structs import replace

from tables.engine.blackjack.rules import SPECS
from tables.models import SeatApart, Table
from tables.play import settings_views
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import Visitor, admin, guest, lobby_table

pytestmark = pytest.mark.django_db

SETTINGS = "/tables/party/settings/"


class Dialog(OpenPage):
    """As in the browser, a refusal that brings no new form leaves the old one in place."""

    def __init__(self, visitor):
        super().__init__(visitor, SETTINGS)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("type") != "radio" or "checked" in given:
            super().handle_starttag(tag, attributes)

    def save(self, **typed):
        fields = {**self.fields, **typed}
        sent = {name: value for name, value in fields.items() if value is not False}
        response = self.visitor.post(SETTINGS, sent)
        if response.text.startswith("<form"):
            self.feed(response.text)
        return response.status_code, words_of(response)


@pytest.fixture
def host():
    return guest("Hana")


@pytest.fixture(autouse=True)
def party(host):
    return lobby_table("Party", host=host.player, kind="friends", starting_stack=1000)


def saved(*names):
    return Table.objects.values_list(*names).get(slug="party")


def seat(table, *visitors):
    for number, visitor in enumerate(visitors, start=1):
        SeatApart.objects.create(table=table, player=visitor.player, number=number)


def test_the_form_has_every_rule_and_history_names_the_host(host, party):
    dialog = Dialog(host)
    assert {name.partition(".")[0] for name in dialog.fields} >= {
        "name",
        "pace",
        "clocks",
        "bots",
        *SPECS,
    }
    wanted = {"name": "<b>Ours</b>", "blackjack_pays": "2:1", "charlie": 5, "pace": "fast"}
    assert dialog.save(**wanted, max_bet="2,000", bet_seconds="1:30", clocks=False)[0] == 302
    assert saved(*wanted, "max_bet", "bet_seconds", "clocks") == (*wanted.values(), 2000, 90, False)
    assert party.history.latest().history_user == host.player
    for page in (SETTINGS, "/", "/tables/party/"):
        assert "<b>Ours" not in host.get(page).text


def test_sent_twice_it_acts_once_and_a_late_copy_undoes_nothing(host, party):
    first, no_id = Dialog(host), Dialog(host)
    assert [first.save(decks=2)[0] for _ in range(2)] == [302, 302]
    assert no_id.save(decks=2, form_id=False)[0] == 302
    assert party.history.count() == 2
    Dialog(host).save(decks=6)
    first.save(decks=2)
    assert saved("decks") == (6,)


def test_an_old_form_is_refused_and_then_keeps_both_what_was_typed_and_what_is_new(host, party):
    old = Dialog(host)
    Dialog(host).save(decks=2, max_bet=900, insurance=False, resplit_aces="on")
    status, words = old.save(name="Ours", max_bet=700)
    assert status == 409
    assert "Maximum bet, Decks," in words
    assert "changed after you opened this form" in words
    assert saved("name") == ("Party",)
    assert old.save()[0] == 302
    kept = saved("name", "max_bet", "decks", "insurance", "resplit_aces")
    assert kept == ("Ours", 700, 2, False, True)


def test_locking_the_table_does_not_make_a_form_old(host):
    dialog = Dialog(host)
    host.post("/tables/party/lock/", {"locked": "on"})
    assert dialog.save(decks=1)[0] == 302
    assert saved("decks", "locked") == (1, True)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"decks": "9"}, "Decks: Write a number from 1 to 8, not 9."),
        ({"min_bet": ""}, "“Minimum bet” cannot be left empty."),
        ({"max_bet": "1.000"}, "Maximum bet: '1.000' is unclear"),
        ({"min_bet": "600"}, "Maximum bet: 500 is below the minimum bet of 600."),
        ({"min_bet": "1001", "max_bet": "5000"}, "1,000 cannot cover a minimum bet of 1,001."),
        ({"name": "\u200b"}, "“Table name” cannot be left empty."),
        ({"name": "e" + "\u0301" * 4000}, "name can be at most 40 characters."),
    ],
)
def test_a_bad_value_is_named_and_nothing_typed_is_lost(host, party, typed, reason):
    dialog, typed = Dialog(host), typed | {"dealer_rule": "H17"}
    status, words = dialog.save(**typed)
    assert (status, reason in words) == (400, True)
    assert dialog.fields.items() >= typed.items()
    assert party.history.count() == 1


@pytest.mark.parametrize("junk", ["\0", "²", "9" * 30])
def test_junk_in_any_field_is_refused(host, party, junk):
    dialog = Dialog(host)
    fields = dict(dialog.fields)
    for name in ("opened", "pace", "bots", "charlie", "surrender", "penetration"):
        assert dialog.save(**fields | {"decks": 1, name: junk})[0] in (400, 409)
    assert party.history.count() == 1


def test_nobody_loses_a_seat_to_a_smaller_table(host, party):
    seat(party, host, guest("Bo"), guest("Cy"))
    SeatApart.objects.create(table=party, player=guest("Di").player)  # a backer needs no seat
    dialog = Dialog(host)
    assert "3 people are seated." in dialog.save(seat_count=2)[1]
    assert dialog.save(seat_count=3)[0] == 302


def test_only_the_present_host_of_an_open_table_may_save(host, party):
    dialog, bo = Dialog(host), guest("Bo")
    for visitor in (bo, Visitor()):
        assert visitor.get(SETTINGS).status_code == 403
    party.change(by=None, why="Handed over", host=bo.player)
    assert dialog.save(decks=1) == (403, "Only the table’s host can change its settings.")
    dialog = Dialog(bo)
    party.change(by=None, why="Closed", is_open=False)
    assert dialog.save(decks=1) == (409, "This table is closed.")
    assert saved("decks") == (6,)


def test_changes_are_rate_limited(host, monkeypatch):
    monkeypatch.setattr(settings_views, "CHANGES_PER_MINUTE", 2)
    assert [Dialog(host).save(decks=decks)[0] for decks in (1, 2, 3)] == [302, 302, 429]


def test_an_admin_can_turn_it_off(host):
    boss, dialog = admin(), Dialog(host)
    page = boss.get("/admin/tables/roomsettings/").url
    assert "Table settings" in host.get("/tables/party/").text

    OpenPage(boss, page).send(hosts_choose_rules=False)
    assert "Table settings" not in host.get("/tables/party/").text
    status, words = dialog.save(decks=1)
    assert (status, "only an admin" in words) == (403, True)
    assert host.post("/tables/party/host/", {"bots": 2}).status_code == 204


SUITED_21, FLUSH = "side_pays.lucky_lucky.suited_21", "side_pays.twenty_one_plus_three.flush"


def test_a_host_sets_a_pay_table_and_an_old_form_does_not_undo_it(host, party):
    dialog, old = Dialog(host), Dialog(host)
    status, words = dialog.save(**{SUITED_21: "0"})
    assert (status, "Suited 21 (Lucky Lucky): Write a number from 1 to" in words) == (400, True)
    assert dialog.save(**{SUITED_21: "1,000", FLUSH: ""}, max_side_bet="25")[0] == 302
    ours = ({"lucky_lucky": {"suited_21": 1000}}, 25)
    assert saved("side_pays", "max_side_bet") == ours

    assert [old.save(decks=2)[0], old.save()[0]] == [409, 302]
    assert saved("side_pays", "max_side_bet", "decks") == (*ours, 2)
    history = words_of(admin().get(f"/admin/tables/table/{party.pk}/history/"))
    assert "usual → Side bets pay as usual, except for: Suited 21 (Lucky Lucky): 1,000" in history


def test_a_copy_of_a_lobby_table_has_its_pay_tables_and_chips_of_its_own():
    original, bo = (
        lobby_table(side_pays={"lucky_lucky": {"any_19": 1}}, max_side_bet=9),
        guest("Bo"),
    )
    bo.post(f"/tables/{original.slug}/copy/")
    copy = Table.objects.get(host=bo.player)
    for_friends = replace(original.rules, max_spots=3, bet_behind=True)
    assert (copy.rules, copy.mode.chips_apart) == (for_friends, True)


def test_a_form_with_no_pay_tables_leaves_them_alone(host, party):
    party.change(by=None, why="", side_pays={"lucky_lucky": {"any_19": 1}})
    dialog = Dialog(host)
    boxes = [name for name in dialog.fields if name.startswith("side_pays")]
    assert dialog.save(**dict.fromkeys(boxes, False), decks=2)[0] == 302
    assert saved("side_pays", "decks") == ({"lucky_lucky": {"any_19": 1}}, 2)


@pytest.mark.parametrize("left_out", ["max_spots", "max_side_bet", "starting_stack"])
def test_a_form_that_is_not_whole_is_refused_and_changes_nothing(host, party, left_out):
    party.change(by=None, why="", max_spots=3, bet_behind=True, max_side_bet=9)
    status, words = Dialog(host).save(**{left_out: False}, bet_behind=False)
    assert (status, "cannot be left empty" in words) == (400, True)
    assert saved("max_spots", "bet_behind", "max_side_bet") == (3, True, 9)
    assert Dialog(host).save(bet_behind=False)[0] == 302
    assert saved("bet_behind") == (False,)


@pytest.mark.parametrize("typed", [{SUITED_21: 9999}, {"max_side_bet": 1}, {"lucky_lucky": "on"}])
def test_a_host_sets_no_side_bet_where_balances_are_played_for(host, typed):
    Table.objects.update(kind="ordinary")
    status, words = Dialog(host).save(**typed)
    assert (status, "only an admin can change its rules" in words) == (400, True)
    assert saved("side_pays", "max_side_bet", "lucky_lucky") == ({}, 0, False)
