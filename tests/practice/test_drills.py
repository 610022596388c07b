"""The drills' page, and the progress that it keeps."""

import re

import pytest

from tables.live.models.timestamps import now_ms
from tables.models import DrillProgress
from tests.support.people import Visitor, guest, lobby_table

pytestmark = pytest.mark.django_db
STAND_19 = "hard-19-10-stand"


def report(visitor, *answers, held=(), query="decks=6"):
    given = [dict(zip(("fact", "right", "serial"), each, strict=True)) for each in answers]
    body = {"answers": given, "held": list(held)}
    return visitor.post(f"/drills/cards/?{query}", body, content_type="application/json")


def start(visitor, query=""):
    return visitor.get(f"/drills/?{query}").context["start"]


def mastery(start, fact):
    cells = [cell for section in start["map"] for _, row in section["rows"] for cell in row]
    return next(m for cell, m in zip(cells, start["mastery"], strict=True) if fact in cell["facts"])


@pytest.mark.parametrize(("topic", "kind"), [("hard",) * 2, ("soft",) * 2, ("pairs", "pair")])
def test_the_page_comes_with_its_topics_first_cards(topic, kind):
    facts = [card["fact"] for card in start(Visitor(), f"topic={topic}")["cards"]]
    assert len(set(facts)) == 30
    assert {fact.split("-")[0] for fact in facts} == {kind}


def test_it_drills_the_rules_named_or_a_tables_or_the_practice_tables():
    lobby_table("First", decks=1)
    lobby_table("Second", charlie=5)
    ann = guest()

    def rules(query=""):
        drilled = ann.get(f"/drills/?{query}").context["drill"].rules
        return drilled.decks, drilled.charlie, drilled.surrender

    assert rules() == (1, 0, "none")
    assert rules("table=second") == (6, 5, "none")
    assert rules("surrender=LATE") == (6, 0, "late")
    ann.post("/practice/")
    ann.player.hosted_tables.update(decks=6)
    assert rules() == (6, 0, "none")


def test_rules_with_no_surrender_say_so_and_offer_some_that_have_it():
    page = Visitor().get("/drills/?topic=surrender").text
    assert "These rules have no surrender" in page
    link = re.search(r'href="\?([^"]+)">Drill them with late', page)[1]
    assert start(Visitor(), link.replace("&amp;", "&"))["cards"]


def test_progress_is_the_players_own_and_an_answer_sent_twice_counts_once():
    ann, at = guest(), now_ms()
    for _ in range(2):
        report(ann, (STAND_19, True, at))
    assert mastery(start(ann), STAND_19) == "learning"
    report(ann, (STAND_19, True, at), (STAND_19, True, at + 1))
    report(ann, (STAND_19, False, at - 1))
    assert mastery(start(ann), STAND_19) == "mastered"
    assert mastery(start(ann, "decks=1"), STAND_19) == "mastered"
    assert mastery(start(guest("Bo")), STAND_19) == "new"


def test_a_miss_comes_back_first_and_the_browser_is_only_topped_up():
    ann = guest()
    held = [card["fact"] for card in start(ann, "topic=soft")["cards"][:27]]
    cards = report(ann, (STAND_19, False, now_ms()), held=held).json()["cards"]
    assert (len(cards), cards[0]["fact"]) == (3, STAND_19)


def test_a_mistake_at_a_table_comes_back_and_its_habit_has_a_drill(see, archive, client):
    ann = archive.player("Ann")
    archive.play(ann, "KS 10H 9S 8D 5C", "hit", rules={"decks": 1}, days_ago=1)
    link = re.search(r'href="(/drills/\?habit=[^"]+)"', see("/me/", ann).text)[1]
    assert start(client)["cards"][0]["fact"] == STAND_19
    assert mastery(start(client), STAND_19) == "missed"

    report(client, (STAND_19, True, now_ms()))
    page = see(link)
    facts = [card["fact"] for card in page.context["start"]["cards"]]
    assert mastery(page.context["start"], STAND_19) == "learning"
    assert (facts[0], page.context["drill"].rules.decks) == (STAND_19, 1)
    assert all(fact.startswith("hard-19-") for fact in facts)


def test_a_stranger_can_drill_and_nothing_is_kept():
    assert report(Visitor(), (STAND_19, True, now_ms())).json()["cards"]
    assert not DrillProgress.objects.exists()


def test_what_makes_no_sense_is_refused_with_its_cause():
    ann = guest()
    assert "decks: write a number from 1 to 8" in ann.get("/drills/?decks=9").text.lower()
    for query in ("topic=poker", "habit=x", "table=nowhere", "table=%00x"):
        assert ann.get(f"/drills/?{query}").status_code == 404
    assert "not one of this drill’s cards" in report(ann, ("hard-19-10-hit", True, 1)).text
    assert "serial" in report(ann, (STAND_19, True, -1)).text
    assert ann.post("/drills/cards/", b"\xff", content_type="application/json").status_code == 400
    assert not DrillProgress.objects.exists()
