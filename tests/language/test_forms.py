"""A form prints and reads numbers in its page's language, whatever the reader chooses later."""

import json
import re

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.utils import translation

from tables.models import Table, Tournament
from tests.support.admin_pages import OpenPage, words_of
from tests.support.people import admin, guest, lobby_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def boss(runtime, monkeypatch):
    monkeypatch.setattr(runtime.analyses, "if_ready", lambda rules: None)
    return admin()


@pytest.fixture
def table():
    return lobby_table("Party", penetration=0.725, max_bet=2500)


def choose(visitor, language):
    visitor.post("/language/", {"language": language})


def form_in(language, visitor, table):
    choose(visitor, language)
    return OpenPage(visitor, f"/admin/tables/table/{table.pk}/change/")


def saved(table, *names):
    return Table.objects.values_list(*names).get(pk=table.pk)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_form_reads_back_what_it_printed(boss, table, language):
    form_in(language, boss, table).send(name="Ours")
    assert saved(table, "name", "penetration", "max_bet") == ("Ours", 0.725, 2500)


def test_a_german_form_stays_german_after_another_tab_turns_to_english(boss, table):
    page = form_in("de", boss, table)
    assert page.fields["penetration"] == "0,725"
    choose(boss, "en")
    page.send(max_bet="1.000")
    assert saved(table, "penetration", "max_bet") == (0.725, 1000)


def test_an_english_form_refuses_a_german_thousand_after_another_tab_turns_to_german(boss, table):
    page = form_in("en", boss, table)
    choose(boss, "de")
    assert "'1.000'" in page.send(max_bet="1.000")
    assert saved(table, "max_bet") == (2500,)


def test_a_preset_fills_in_numbers_as_the_form_prints_them(boss, table):
    page = form_in("fr", boss, table)
    presets = json.loads(re.search('id="preset-rules"[^>]*>([^<]*)', boss.get(page.path).text)[1])
    assert presets["Single deck"]["penetration"] == "0,5"


def test_the_live_edge_reads_a_number_as_the_form_does(boss, table):
    page = form_in("de", boss, table)
    typed = {"penetration": "99,5 %"}
    answer = boss.get(page.path.replace("change", "odds"), typed).json()["html"]
    assert "0,85" in answer  # it was read, and found too deep


def test_the_live_edge_keeps_to_its_forms_language_after_another_tab_changes(boss, table):
    choose(boss, "en")
    Table.objects.update(host=boss.player)
    typed = {"penetration": "99,5 %", "numbers_in": "de"}
    for path in (f"/admin/tables/table/{table.pk}/odds/", f"/tables/{table.slug}/odds/preview/"):
        assert "to 0.85" in boss.get(path, typed).json()["html"]


def test_a_german_tournament_form_reads_german_numbers():
    host = guest()
    choose(host, "de")
    page = OpenPage(host, "/tournaments/new/")
    assert "'1,500'" in words_of(host.post(page.path, {"chips": "1,500"}))
    page.send(chips="1.500", max_bet="1.000", penetration="0,6")
    made = Tournament.objects.get()
    assert (made.chips, made.max_bet, made.penetration) == (1500, 1000, 0.6)


def test_what_an_admin_does_in_german_is_recorded_in_english(boss, table):
    form_in("de", boss, table).send(max_bet="600")
    settings_page = boss.get("/admin/tables/roomsettings/", follow=True).request["PATH_INFO"]
    OpenPage(boss, settings_page).send(starting_chips="2000")
    translation.activate("en")
    entries = LogEntry.objects.order_by("pk")
    assert [(row.object_repr, row.get_change_message()) for row in entries] == [
        ("Party", "Changed Maximum bet."),
        ("Room settings", "Changed Starting chips from 1000 to 2000."),
    ]


def test_only_the_admins_translated_forms_leave_english(boss, table):
    page = form_in("ar", boss, table)
    assert 'lang="ar"' in boss.get(page.path).text
    for path in ("/admin/", "/admin/tables/table/", page.path.replace("change", "history")):
        assert '<html lang="en"' in boss.get(path).text
