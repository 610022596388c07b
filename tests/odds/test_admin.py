import html

import pytest
from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from tables.engine.blackjack.rules import RULE_TYPES
from tables.models import Table
from tables.odds.worker import AnalysisFailed


@pytest.fixture(autouse=True)
def asked(runtime, monkeypatch, analysed):
    """The rules whose odds were asked for."""
    asked = []

    def analysis(rules):
        asked.append(rules)
        return analysed(**{name: getattr(rules, name) for name in RULE_TYPES})

    monkeypatch.setattr(runtime.analyses, "for_page", analysis)
    monkeypatch.setattr(runtime.analyses, "if_ready", analysis)
    return asked


@pytest.fixture
def url(db):
    return f"/admin/tables/table/{Table.objects.create(name='Reno', slug='reno').pk}/"


def preview(client, url, **changes):
    return " ".join(strip_tags(client.get(f"{url}odds/", changes).json()["html"]).split())


def test_the_form_opens_with_the_odds_of_the_saved_rules(admin_client, url):
    page = " ".join(strip_tags(admin_client.get(f"{url}change/").text).split())
    assert "House edge 0.403% as saved For perfect play from a fresh shoe." in page
    assert "cut card adds about 0.03 points" in page
    assert (
        "with 6 decks: Perfect Pairs 6.11%; 21+3 4.62%; Lucky Lucky 2.66%; Match the Dealer 4.06%."
        in page
    )


def test_rules_that_favour_the_player_get_a_warning(admin_client, url):
    assert "favour" not in preview(admin_client, url)
    text = preview(admin_client, url, decks=1, penetration=0)
    assert "0.585 points below the saved rules’ 0.403% These rules favour the player." in text
    assert "no cut card" in text
    assert "1 deck: Perfect Pairs 47.06%; 21+3 18.21%; Lucky Lucky 2.61%;" in text


def test_a_preview_names_what_keeps_it_from_answering(admin_client, url, runtime, monkeypatch):
    assert "Max hands: Write a number from 1 to 4, not 9." in preview(
        admin_client, url, max_hands=9
    )
    assert "Penetration: '0,5' is unclear" in html.unescape(
        preview(admin_client, url, penetration="0,5")
    )
    assert "as saved" in preview(admin_client, url, penetration="75%")
    assert "<b>" not in admin_client.get(f"{url}odds/", {"decks": "<b>"}).json()["html"]

    def fail(rules):
        raise AnalysisFailed("The analysis was killed by signal 9.")

    monkeypatch.setattr(runtime.analyses, "for_page", fail)
    assert "killed by signal 9" in preview(admin_client, url)


def test_only_someone_who_may_edit_tables_can_have_new_rules_analysed(
    client, url, asked, django_user_model
):
    player = django_user_model.objects.create_user("ann", name="Ann")
    client.force_login(player)
    assert client.get(f"{url}odds/", {"decks": 3}).status_code == 302

    django_user_model.objects.update(is_staff=True)
    player.user_permissions.add(Permission.objects.get(codename="view_table"))
    assert client.get(f"{url}odds/", {"decks": 3}).status_code == 403
    assert asked == []
    assert "0.403%" in preview(client, url)


def test_a_pay_table_that_favours_the_player_gets_a_warning(admin_client, url):
    typed = {"side_pays.perfect_pairs.perfect_pair": "30"}
    answer = admin_client.get(f"{url}odds/", typed).json()
    assert answer["side_edges"]["lucky_lucky"]["words"] == "House edge 2.66%."
    # 5 more on 5 of the 311 other cards
    assert answer["side_edges"]["perfect_pairs"] == {
        "words": "House edge -1.93%. It favours the player.",
        "favours_player": True,
    }
    assert "favour" not in answer["html"]
    offered = preview(admin_client, url, **typed, perfect_pairs="true")
    assert "Side bets that favour the player: Perfect Pairs." in offered
