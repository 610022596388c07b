"""Names that the room gave are translated for each reader. Names that were typed never are."""

import json
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from tables.chips import grants
from tables.engine.default_names import hosts_tournament, tournament_table
from tables.engine.table.commands import Configure
from tables.engine.table.stored import STATES
from tables.engine.text import ENGLISH, Language
from tables.language.tags import player_name
from tables.language.words import language_for
from tables.live import encoding
from tables.live.models import ledger_reasons
from tables.live.sockets.parts_feed import Audience
from tables.lobby import cards, messages
from tables.lobby.private_tables import make_friends_table
from tables.models import LedgerEntry, LiveState, Table, Tournament
from tables.players import erasing
from tables.tournaments import hosting
from tables.tournaments.pages.board_cache import BoardCache
from tests.support.people import guest, lobby_table

pytestmark = pytest.mark.django_db(transaction=True)

GERMAN = {
    "%(name)s’s table": "Tisch von %(name)s",
    "%(name)s’s tournament": "Turnier von %(name)s",
    "%(tournament)s, table %(number)s": "%(tournament)s, Tisch %(number)s",
    "Former player": "Ehemalig",
}


def in_german(words):
    return language_for("de").say(words)


@pytest.fixture(autouse=True)
def german(monkeypatch):
    usual = Language._translate

    def translate(self, text):
        return (self is not ENGLISH and GERMAN.get(text.message)) or usual(self, text)

    monkeypatch.setattr(Language, "_translate", translate)
    caches = encoding._words, cards.card_of, messages._own_html
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.fixture
def ann():
    visitor = guest("Ann")
    visitor.post("/language/", {"language": "de"})
    return visitor


@pytest.fixture
def table(ann, runtime):
    table = make_friends_table(lobby_table(), ann.player.pk, "party")
    runtime.writer.submit(table.pk, Configure(table.rules, table.options)).result()
    return table


def titles(table):
    """In German: from its row, and from its state."""
    state = STATES.decode(LiveState.objects.get(pk=table.pk).state)
    return {in_german(Table.objects.get(pk=table.pk).title), in_german(state.options.name)}


def send_settings(visitor, table, **changes):
    form = visitor.get("/tables/party/settings/").context["form"]
    fields = {each.name: each.value() for each in form if each.value() is not None}
    visitor.post("/tables/party/settings/", fields | changes)
    return Table.objects.get(pk=table.pk)


@pytest.mark.parametrize("path", ["/", "/tables/party/", "/tables/party/settings/"])
def test_pages_translate_a_default_name(ann, table, path):
    page = unescape(ann.get(path).text)
    assert "Tisch von Ann" in page
    assert "Ann’s table" not in page


@pytest.mark.parametrize("sent", ["Tisch von Ann", "Ann’s table"])
def test_a_default_name_sent_back_in_any_language_stays_a_default(ann, table, sent):
    saved = send_settings(ann, table, name=sent, bots=2)
    assert (saved.bots, saved.name, in_german(saved.title)) == (2, "Ann’s table", "Tisch von Ann")


def test_a_typed_name_is_never_translated(ann, table):
    send_settings(ann, table, name="Ours")
    assert in_german(send_settings(ann, table, name="Ann’s table").title) == "Ann’s table"


def test_erasing_a_host_leaves_a_default_name_without_theirs(ann, table, runtime):
    erasing.erase(runtime.writer, ann.player)
    assert titles(table) == {"Tisch von Ehemalig"}
    assert set(table.history.values_list("default_name", flat=True)) == {"Former player’s table"}


def test_an_upgrade_finds_the_default_names(ann, table):
    usual = hosting.create(Tournament(), ann.player)
    typed = hosting.create(Tournament(name="Bo’s tournament"), ann.player)
    lookalike = lobby_table("Bo’s table")
    migration = import_module("tables.migrations.0032_default_names")
    migration.store_english(apps, None)
    for model in (Table, Tournament):
        model.objects.update(default_name="")
    assert titles(table) == {"Ann’s table"}
    migration.mark_defaults(apps, None)
    assert titles(table) == {"Tisch von Ann"}
    rows = [type(row).objects.get(pk=row.pk) for row in (usual, typed, lookalike)]
    assert [in_german(row.title) for row in rows] == ["Turnier von Ann", typed.name, lookalike.name]


def test_each_socket_gets_a_tournaments_name_in_its_language(ann):
    class Socket:
        def push(self, message):
            self.name = json.loads(message)["parts"]["about"]["name"]

    audience, english, german = Audience(), Socket(), Socket()
    audience.languages |= {english: "en", german: "de"}
    parts = BoardCache().parts(hosting.create(Tournament(), ann.player).pk)
    audience.show(parts, {english, german})
    assert (english.name, german.name) == ("Ann’s tournament", "Turnier von Ann")


def test_a_long_name_is_cut_and_still_translated():
    name = tournament_table(hosts_tournament("A" * 24), 12, is_final=False)
    assert len(name) == 40
    assert in_german(name) == f"Turnier von {'A' * 16}…, Tisch 12"


def test_only_a_stand_in_for_a_players_name_is_translated():
    with translation.override("de"):
        shown = [player_name(name) for name in ("Former player", "Former player #7", "Ann #7")]
    assert shown == ["Ehemalig", "Ehemalig #7", "Ann #7"]


def test_a_grant_is_stored_as_values_and_an_old_sentence_still_reads(ann, runtime):
    player = ann.player.pk
    grants.issue_chips(player, 100, "granted by boss: a: b")
    grants.grant(runtime.writer, player, 100, ledger_reasons.granted("a: b", "c"))
    old, new = grants.grants_to(player).order_by("pk")
    grants.take_back(runtime.writer, old, "boss", "oops")
    assert grants.taken_back([old, new]) == {old.pk}
    assert LedgerEntry.objects.latest("pk").reason == f"grant {old.pk} taken back by boss: oops"
    with connection.cursor() as cursor:
        cursor.execute("SELECT reason FROM tables_ledgerentry WHERE id >= %s ORDER BY id", [old.pk])
        assert [reason for (reason,) in cursor.fetchall()] == [
            "granted by boss: a: b",
            '["granted","a: b","c"]',
            f'["grant_taken_back",{old.pk},"boss","oops"]',
        ]
